// The browser's WebMCP API, as far as this project's scripts use it.

/** An entry of tools.json. */
interface Tool {
  name: string;
  title?: string;
  description?: string;
  inputSchema?: object;
  outputSchema?: object;
  annotations?: Record<string, unknown>;
  exposedTo?: string[];
  composedUnder?: string[];
  /** The digest by which a server identifies this version of the tool. */
  definition?: string;
}

/** A tool's result object, or a failure object. */
interface Result {
  isError?: boolean;
  code?: string;
  outcome?: string;
  content?: { type: string; text: string }[];
}

type Execute = (input: unknown, options?: { signal?: AbortSignal }) => Promise<object>;

/** The part that window.toolManager and document.modelContext have in common. */
interface Registrar {
  registerTool(tool: Tool & { execute: Execute }, options: { signal: AbortSignal; exposedTo?: string[] }): Promise<void> | undefined;
  waitForToolsUntil?(ready: Promise<unknown>): void;
  getTools?: ModelContext["getTools"];
}

interface ModelContext extends Registrar {
  registerTool(tool: Tool & { execute: (...args: any[]) => any }, options?: { signal?: AbortSignal; exposedTo?: string[] }): Promise<void> | undefined;
  getTools(options?: { fromOrigins?: string[] }): Promise<Record<string, any>[]>;
  executeTool(tool: object, input: unknown, options?: { signal?: AbortSignal }): Promise<string | null>;
}

interface Document {
  modelContext?: ModelContext;
}

interface Navigator {
  modelContext?: ModelContext;
}

interface Window {
  toolManager?: Registrar;
}

interface JSON {
  /** A polyfill's browser may lack it. */
  rawJSON?(text: string): object;
}
