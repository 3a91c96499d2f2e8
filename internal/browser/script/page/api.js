// The adapter over the browser's WebMCP API. With deferral.js, it is the only JavaScript
// that knows the API's names and quirks. Package host has the same rules for a module
// that runs without the page script.

import { deferUnregistration } from "./deferral.js";

/**
 * Returns the object to register tools with. It is undefined without WebMCP, and until
 * a token or a polyfill arrives. The browser's own object wins over a polyfill's.
 * @returns {Registrar | undefined}
 */
export const findApi = () => {
  const modelContext = document.modelContext ?? navigator.modelContext;
  const toolManager = findToolManager();
  if (!toolManager) return modelContext;
  // A wrapper may replace a method. An agent's own browser may supply a plain object.
  const isBuiltIn = modelContext?.getTools && isNative(modelContext.constructor);
  return isBuiltIn && !isNative(toolManager.registerTool) && !isNative(toolManager.waitForToolsUntil) ? modelContext : toolManager;
};

/** Ignores a site's own global named toolManager, and an element with that ID. */
const findToolManager = () => {
  try {
    const { toolManager } = window;
    if (typeof toolManager?.registerTool === "function" && typeof toolManager.waitForToolsUntil === "function") return toolManager;
  } catch {
    // It is a cross-origin frame with that name.
  }
};

/** @param {unknown} fn */
const isNative = (fn) => String(fn).includes("[native code]");

/**
 * Adds an origin-trial token. Chrome rejects a token with white space, which files and templates add.
 * @param {string | undefined} token
 */
export const addOriginTrialToken = (token) => {
  if (!token) return;
  const meta = document.createElement("meta");
  meta.httpEquiv = "origin-trial";
  meta.content = token.replace(/\s/g, "");
  document.head.append(meta);
};

/** @type {PageScript["whenApiAppears"]} */
export const whenApiAppears = (callback) => {
  let isFound = false;
  const checkApi = () => {
    if (isFound || !findApi()) return;
    isFound = true;
    callback();
  };
  checkApi();
  if (isFound) return;
  new MutationObserver(checkApi).observe(document.head, { childList: true });
  document.addEventListener("load", checkApi, true);
  addEventListener("load", checkApi);
};

/** @type {PageScript["waitForToolsUntil"]} */
export const waitForToolsUntil = (promise) => {
  try {
    findApi()?.waitForToolsUntil?.(promise);
  } catch {
    // A permissions policy denies tools, which registering them reports.
  }
};

/**
 * Registers tool until signal aborts. WebIDL ignores unknown members, so one
 * dictionary carries the forms of both modelContext and toolManager.
 * @type {(api: Registrar, tool: Tool, execute: Execute, signal: AbortSignal) => Promise<void>}
 */
export const registerTool = async (api, tool, execute, signal) => {
  const { title, description, inputSchema = { type: "object" }, outputSchema = {}, exposedTo } = tool;
  const annotations = tool.annotations && addEnumHints(tool.annotations);
  const dictionary = {
    ...tool,
    naturalLanguageProperties: { title, description, inputSchema, outputSchema, annotations },
    exposedToOrigins: exposedTo,
    composedUnderAncestorOrigins: tool.composedUnder,
    execute,
    signal,
  };
  const registrar = failsRunningCalls(api) ? deferUnregistration(api) : api;
  await registrar.registerTool(dictionary, { signal, exposedTo });
};

/** @param {Record<string, unknown>} hints */
const addEnumHints = (hints) => {
  const enums = { ...hints };
  if (hints.modifiesHint) enums.effectHint = "modifies";
  if (hints.readOnlyHint) enums.effectHint = "none";
  if (hints.consequentialHint) enums.effectHint = "consequential";
  if (hints.trustedContentHint) enums.outputTrustHint = "trusted";
  if (hints.untrustedContentHint) enums.outputTrustHint = "untrusted";
  if (hints.debugging) enums.audienceHint = "developer";
  return enums;
};

/**
 * Reports whether unregistering a tool fails its running calls, as in Chromium 150 and MCP-B's
 * polyfill. Such hosts predate both ontoolcancel and waitForToolsUntil, which outlived it.
 * @param {Registrar} api
 */
const failsRunningCalls = (api) => !("ontoolcancel" in api) && !api.waitForToolsUntil;

/**
 * Returns what a tool's execute function resolves to. Where api has ToolExecutionError, a failure
 * is a rejection. The reason is a plain object, since cloning an Error drops its other members.
 * @type {(api: Registrar | undefined, result: Result) => object}
 */
export const encodeResult = (api, result) => {
  if (!result.isError) return result;
  if ("ToolExecutionError" in window && api === findToolManager()) return Promise.reject({ message: result.content?.[0].text, ...result });
  return escapeFailure(result);
};

/**
 * Makes a failure's JSON text ASCII. Chromium's DevTools protocol sends a Latin-1
 * text as one string, which hides isError. Only JSON.stringify sees the escapes.
 * @type {(failure: Result) => Result}
 */
const escapeFailure = (failure) => {
  /** @param {string} text */
  const escapeText = (text) => JSON.stringify(text).replace(/[^ -~]/g, (char) => "\\u" + char.charCodeAt(0).toString(16).padStart(4, "0"));
  const escaped = JSON.parse(JSON.stringify(failure), (_, value) => (typeof value === "string" && JSON.rawJSON?.(escapeText(value))) || value);
  return Object.defineProperty({ ...failure }, "toJSON", { value: () => escaped });
};
