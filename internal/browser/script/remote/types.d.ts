// The protocol between the script and a remote.Handler; see webmcp/remote/protocol.go.
// The Handler defines the constant CONFIG, as a ToolList.

interface ToolList {
  tools: Tool[];
  epoch?: string;
}

interface Reply {
  tool: string;
  result: Result & { outcome?: string };
  confirm?: PromptText & { state: string };
  navigate?: string;
  files?: { path?: string[]; url: string }[];
  relist?: boolean;
  retry?: boolean;
}

interface Uint8Array {
  toBase64(): string;
}

interface Uint8ArrayConstructor {
  fromBase64(text: string): Uint8Array<ArrayBuffer>;
}

interface Window {
  /** The addresses, without query, of the Handlers whose tools a script in the document keeps listed. */
  "webmcp:servers"?: Set<string>;
}
