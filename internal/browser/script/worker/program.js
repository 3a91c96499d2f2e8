// The worker's side. It runs the program against a Bridge that forwards to the page.

import { compileModule } from "../loader/download.js";
import { createRuntime, executeInGo, runProgram } from "../loader/program.js";
import { goneMessage } from "../page/gone.js";
import { forwardConsole, installDocument, updateDocument } from "./globals.js";
import { handleMessages } from "./messages.js";

/** A call that is older than this has waited behind a computation, and its cancellation may be in the queue too. */
const queueDelayMillis = 10;

/** @type {(...message: unknown[]) => void} */
const send = (...message) => postMessage(message);

/** @param {unknown} error */
const sendFailure = (error) => send("fail", String(error));

/** @type {Map<string, GoExecute>} */
const tools = new Map();

/** @type {Map<number, WorkerCall>} */
const calls = new Map();

/** @type {Map<number, PromiseWithResolvers<any>>} */
const requests = new Map();
let lastRequestId = 0;

/** @type {WorkerCall[]} The calls that wait for the message queue to drain. */
let delayedCalls = [];

/** Whether the page needs to know when a handler begins. */
let reportsBegin = false;

/** The part of the page script's Call that Go uses. */
class WorkerCall {
  /** @type {AbortController | undefined} It is created on first use, since most handlers never read the signal. */
  controller;
  started = false;

  /**
   * @param {number} id
   * @param {string} name
   * @param {string} json
   * @param {Blob[]} blobs
   */
  constructor(id, name, json, blobs) {
    this.id = id;
    this.name = name;
    this.json = json;
    this.blobs = blobs;
    this.execute = tools.get(name);
  }

  get signal() {
    return (this.controller ??= new AbortController()).signal;
  }

  abort() {
    (this.controller ??= new AbortController()).abort();
  }

  /** @param {string} result Sending JSON is faster than cloning an object. */
  settle(result) {
    if (calls.delete(this.id)) send("settleCall", this.id, result);
  }

  /** @type {Call["fail"]} */
  fail(message, code) {
    if (calls.delete(this.id)) send("failCall", this.id, message, code, this.started);
    setTimeout(() => this.abort()); // in a later task, since Go may be on the stack
  }

  /** @type {Call["attachFile"]} */
  attachFile(path, data) {
    send("attachFile", this.id, path, data);
  }

  /** @type {Call["reportProgress"]} */
  reportProgress(done, total, message) {
    send("reportProgress", this.id, done, total, message);
  }
}

export const serveProgram = () =>
  handleMessages(/** @type {any} */ (self), {
    compile: (url, cache) => compileModule(url, cache).then((module) => send("compiled", module), sendFailure),
    start: (module, runtimeUrl, options, documentState) =>
      startProgram(module, runtimeUrl, options, documentState).then((status) => send("exit", status), sendFailure),
    updateDocument,
    startCall(id, name, json, sentAt, blobs = []) {
      const call = new WorkerCall(id, name, json, blobs);
      calls.set(id, call);
      if (!delayedCalls.length && Date.now() - sentAt < queueDelayMillis) return runCall(call);
      if (delayedCalls.push(call) === 1) setTimeout(runDelayedCall);
    },
    abortCall: (id) => calls.get(id)?.abort(),
    resolveRequest: (id, value) => requests.get(id)?.resolve(value),
    rejectRequest: (id, error) => requests.get(id)?.reject(error),
  });

/** @type {(module: WebAssembly.Module, runtimeUrl: string, options: {isHidden: boolean, reportsBegin: boolean}, documentState: any) => Promise<number>} */
const startProgram = async (module, runtimeUrl, options, documentState) => {
  reportsBegin = options.reportsBegin;
  installDocument(documentState);
  forwardConsole((level, args) => send("log", level, args));
  return runProgram(module, await createRuntime(runtimeUrl), createBridge(options.isHidden));
};

/** @type {(isHidden: boolean) => GoBridge} */
const createBridge = (isHidden) => ({
  isHidden,
  registerTool(tool, execute, signal) {
    tools.set(tool.name, execute);
    signal.addEventListener("abort", () => {
      tools.delete(tool.name);
      send("unregisterTool", tool.name);
    });
    return sendRequest("registerTool", [tool]);
  },
  finishStartup: () => send("finishStartup"),
  failRunningCalls() {
    for (const call of calls.values()) {
      if (call.started) call.fail("The tool crashed.");
    }
  },
  confirm: (prompt, signal, call, key) => sendRequest("confirm", [prompt, getCallId(call), key], signal),
  navigate: (url, call) => send("navigate", url, getCallId(call)),
  callFunction: (name, json) => sendRequest("callFunction", [name, json]),
  waitForToolsUntil(promise) {
    const controller = new AbortController();
    promise.then(() => controller.abort());
    sendRequest("waitForTools", [], controller.signal);
  },
});

/** @param {unknown} call */
const getCallId = (call) => /** @type {WorkerCall | undefined} */ (call)?.id;

/** @type {(name: string, args: unknown[], signal?: AbortSignal) => Promise<any>} */
const sendRequest = (name, args, signal) => {
  const id = ++lastRequestId;
  const response = Promise.withResolvers();
  requests.set(id, response);
  signal?.addEventListener("abort", () => send("abortRequest", id));
  send("request", id, name, ...args);
  return response.promise.finally(() => requests.delete(id));
};

/** Runs one call in each task, since a call may compute for long. */
const runDelayedCall = () => {
  const [call, ...rest] = delayedCalls;
  delayedCalls = rest;
  runCall(call);
  if (rest.length) setTimeout(runDelayedCall);
};

/** @param {WorkerCall} call */
const runCall = (call) => {
  if (call.controller?.signal.aborted) return call.fail("The call was canceled.", "canceled");
  if (!call.execute || call.execute !== tools.get(call.name)) return call.fail(goneMessage);
  call.started = true;
  if (reportsBegin) send("beginCall", call.id);
  executeInGo(call.execute, /** @type {any} */ (call));
};
