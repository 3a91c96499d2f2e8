// The protocol between the page script and providers: loaders, servers' tags and Go modules.
// A provider may come from another deploy than the page script, so increment
// protocolVersion, in install.js and in package host, for any incompatible change.

interface PageScript {
  version: number;
  /** Adds a source of tools. When the page calls a tool that nobody offers yet, it waits for each provider's load. */
  createProvider(load: () => Promise<unknown>): Provider;
  /** Calls back once, as soon as the document has a WebMCP API. */
  whenApiAppears(callback: () => void): void;
  /** Asks the browser's agent to wait for promise before it lists tools, where the API supports that. */
  waitForToolsUntil(promise: Promise<unknown>): void;
  /**
   * Shows prompt. If call is given, duplicates of it fail from now until it settles.
   * A duplicate has equal input or, if key is given, an equal key.
   */
  confirm(prompt: PromptText, signal: AbortSignal, call?: Call, key?: string): Promise<Answer | "duplicate">;
  /** Navigates to url: when call succeeds, or now if there is no call. */
  navigate(url: string, call?: Call): void;
  /** Calls a function of webmcpGo.exposeFunction. The arguments are a JSON array, and the result is JSON. */
  callFunction(name: string, json: string): Promise<string>;
  /** Tracks a call that the browser made directly to a module, and passes its result to resolve. */
  adoptCall(name: string, input: unknown, options: CallOptions | undefined, resolve: (result: object) => void, hasStarted: boolean): Call;
}

interface Provider {
  /**
   * Lists tool, replacing this provider's tool of that name, and passes its calls to receive.
   * An equal tool stays registered. The promise tells whether the browser has the tool, and
   * rejects if the browser or another provider rejects it. The rejection is already handled.
   */
  offer(tool: Tool, receive: (call: Call) => void): Promise<boolean>;
  /** Removes a tool. Its open calls can still settle. */
  withdraw(name: string): void;
  /** Hides all of this provider's tools from agents, or lists them again. */
  setHidden(isHidden: boolean): void;
  getToolNames(): string[];
  getOpenCalls(): Call[];
}

interface CallOptions {
  signal?: AbortSignal;
  onProgress?: (progress: { done: number; total: number; message: string }) => void;
}

/** One request to run a tool. It is open until settle or fail. */
interface Call {
  /** The definition that the caller saw. */
  readonly tool: Tool;
  readonly input: unknown;
  /** Set only for a call from the page: the input as JSON, with "data:;attachment=N," in place of blobs[N]. */
  readonly json?: string;
  readonly blobs: Blob[];
  /** Aborts when the caller cancels, and after fail. */
  readonly signal: AbortSignal;
  /** Called when signal aborts. It saves the cost of creating the signal. */
  onAbort?: () => void;
  readonly isOpen: boolean;
  /** The provider sets it while the action may have taken place. It decides the outcome of fail. */
  started: boolean;
  /** Supplies the bytes of the file whose descriptor is at path in the result. Only the page receives them. */
  attachFile(path: string[], data: BlobPart): void;
  reportProgress(done: number, total: number, message: string): void;
  /** Ends the call with a result or a failure, as an object or as JSON. It does nothing if the call has ended. */
  settle(result: Result | string): void;
  /** Ends the call with a failure. The default code is "unavailable". */
  fail(message: string, code?: string): void;
}

interface PromptText {
  title: string;
  message?: string;
  approve: string;
  decline: string;
}

type Answer = "approved" | "declined" | "unanswered";

interface WebmcpGo {
  callTool(name: string, input?: unknown, options?: CallOptions): Promise<any>;
  exposeFunction(name: string, fn: Function): void;
}

interface Window {
  webmcpGo: WebmcpGo;
  "webmcp:script"?: PageScript;
}
