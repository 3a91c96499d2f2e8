// Open calls. Each call gets exactly one response, whatever happens to its provider.

import { failIfDuplicate } from "./confirm.js";
import { insertFiles } from "./files.js";
import { isLeaving, leavingMessage, startNavigation } from "./navigate.js";

/** @type {Set<PageCall>} */
export const openCalls = new Set();

/** @implements {Call} */
export class PageCall {
  started = false;
  /** @type {Provider | undefined} */
  provider;
  /** The URL to navigate to if the call succeeds. */
  destination = "";
  /** @type {string | undefined} */
  json;
  /** @type {Blob[]} */
  blobs = [];
  /** @type {Call["onAbort"]} */
  onAbort;

  /** @type {((result: Result) => void) | undefined} It is undefined once the caller has its response. */
  #respond;
  #callerSignal;
  #isListening = false;
  /** @type {[string[], BlobPart][]} */
  #outputFiles = [];
  #onProgress;
  /** @type {AbortController | undefined} It is created on first use, since most handlers never read the signal. */
  #controller;

  /**
   * @param {Tool} tool
   * @param {unknown} input
   * @param {CallOptions | undefined} options Some hosts omit it.
   * @param {(result: Result) => void} respond
   */
  constructor(tool, input, options, respond) {
    this.tool = tool;
    this.input = input;
    this.#respond = respond;
    this.#onProgress = options?.onProgress;
    this.#callerSignal = options?.signal;
    openCalls.add(this);
  }

  get isOpen() {
    return openCalls.has(this);
  }

  get signal() {
    return (this.#controller ??= new AbortController()).signal;
  }

  /** Fails the call if it must not start, and reports whether it may. */
  admit() {
    if (this.#callerSignal?.aborted) this.handleEvent();
    else if (isLeaving()) this.fail(leavingMessage);
    else failIfDuplicate(this);
    return this.isOpen;
  }

  /** Starts to listen to the caller's signal. Most calls settle synchronously, and save that cost. */
  listenForCancel() {
    if (!this.#respond) return;
    this.#isListening = true;
    if (this.#callerSignal?.aborted) this.handleEvent();
    else this.#callerSignal?.addEventListener("abort", this);
  }

  /** Handles the caller's abort event. The caller gets its response at once; a started call stays open until its provider settles it. */
  handleEvent() {
    this.#sendResponse(createFailure("The call was canceled.", "canceled", this.started));
    if (!this.started) openCalls.delete(this);
    this.#abort();
  }

  /** @type {Call["reportProgress"]} */
  reportProgress(done, total, message) {
    if (!this.#respond) return;
    queueMicrotask(() => {
      dispatchPageEvent("progress", { tool: this.tool.name, done, total, message });
      this.#onProgress?.({ done, total, message });
    });
  }

  /** @type {Call["attachFile"]} */
  attachFile(path, data) {
    this.#outputFiles.push([path, data]);
  }

  /** @type {Call["settle"]} */
  settle(value) {
    /** @type {Result} */
    const result = typeof value === "string" ? JSON.parse(value) : value;
    if (!openCalls.delete(this)) return;
    const problem = this.destination && this.#respond && !result.isError && startNavigation(this.destination);
    this.#sendResponse(problem ? createFailure(problem, "unavailable", true) : result);
  }

  /** @type {Call["fail"]} */
  fail(message, code = "unavailable") {
    if (!this.isOpen) return;
    this.settle(createFailure(message, code, this.started));
    setTimeout(() => this.#abort()); // in a later task, since Go may be on the stack
  }

  #abort() {
    (this.#controller ??= new AbortController()).abort();
    this.onAbort?.();
  }

  /** @param {Result} result */
  #sendResponse(result) {
    const respond = this.#respond;
    if (!respond) return;
    this.#respond = undefined;
    if (this.#isListening) this.#callerSignal?.removeEventListener("abort", this);
    const pageResult = this.#outputFiles.length && !result.isError ? insertFiles(result, this.#outputFiles) : result;
    // Listeners run once Go is off the stack, and before the caller sees the result.
    queueMicrotask(() => dispatchPageEvent("result", { tool: this.tool.name, result: pageResult }));
    respond(this.json ? pageResult : result);
  }
}

/** @type {(type: string, detail: object) => void} */
export const dispatchPageEvent = (type, detail) => {
  document.dispatchEvent(new CustomEvent("webmcp:" + type, { bubbles: true, detail }));
};

/** @type {(message: string, code: string, mayHaveRun: boolean) => Result} */
const createFailure = (message, code, mayHaveRun) => {
  const text = message + (mayHaveRun ? " The action may have taken place; check before repeating it." : " Nothing ran.");
  return { isError: true, code, outcome: mayHaveRun ? "unknown" : "not_run", content: [{ type: "text", text }] };
};
