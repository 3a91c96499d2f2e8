// The globals and types that the loader uses.

/** A build's files, by URLs relative to the loader's, and its tools.json. */
interface Config {
  wasm: string;
  runtime: string;
  worker: string;
  tools: Tool[];
}

/** wasm_exec.Loader defines it. */
declare const CONFIG: Config;

/**
 * Runs a call in Go. It returns the result as JSON, true if Go will settle the call later,
 * or undefined if Go has exited.
 */
type GoExecute = (call: Call) => string | true | undefined;

/** What Go's package host calls. A loader and its module come from one build, so it has no version. */
interface GoBridge extends Pick<PageScript, "callFunction" | "confirm" | "navigate" | "waitForToolsUntil"> {
  /** The tag has data-tools="off". */
  isHidden: boolean;
  /** Offers tool until signal aborts; see Provider.offer. */
  registerTool(tool: Tool, execute: GoExecute, signal: AbortSignal): Promise<boolean>;
  finishStartup(): void;
  failRunningCalls(): void;
}

interface Bridge extends GoBridge {
  dispatchLoaderEvent(type: "loading" | "ready", detail: object): void;
}

/** The export of the worker script. It starts a worker, which fetches and compiles the module. */
type CompileInWorker = (url: URL, cache?: RequestCache) => Promise<RunInWorker>;

/** Runs the program in that worker until it exits, and returns its status. */
type RunInWorker = (runtimeUrl: string, bridge: Bridge, canRestart: boolean) => Promise<number>;

/** The class of Go's wasm_exec.js. */
interface Go {
  env: Record<string, string>;
  exit: (code: number) => void;
  exited?: boolean;
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
  _resume(): void;
  _scheduledTimeouts: Map<number, number>;
}

interface Window {
  /** Where the stock wasm_exec.js puts the class. */
  Go: new () => Go;
  /** Where runtime.js leaves it, until the loader takes it. */
  "webmcp:Go"?: new () => Go;
  /** The document's loaders; see claim.js. Loaders of different versions share it. */
  "webmcp:loaders"?: Map<string, (config: Config, script: HTMLScriptElement) => boolean>;
}
