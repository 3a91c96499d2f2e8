// The page's side of a worker. It connects the loader's Bridge to the program, and restarts the worker.

import { startupTimeoutMillis } from "../loader/program.js";
import { isEqual } from "../page/equal.js";
import { goneMessage } from "../page/gone.js";
import { describeError, handleMessages } from "./messages.js";
import { spawnWorker } from "./spawn.js";

/** With data-worker="restart", how long a handler may run after its cancellation. */
const cancellationTimeoutMillis = 1000;

/**
 * Receiving a large module is itself a long task, so the worker fetches it. The page keeps it for restarts.
 * @type {CompileInWorker}
 */
export const compileInWorker = (url, cache) =>
  new Promise((resolve, reject) => {
    /** @param {string} cause */
    const fail = (cause) => {
      worker.terminate();
      reject(cause);
    };
    const worker = spawnWorker(fail);
    handleMessages(worker, {
      compiled: (module) =>
        resolve((runtimeUrl, bridge, canRestart) => {
          const relay = new Relay(worker, module, runtimeUrl, bridge, canRestart);
          return relay.exit.promise.finally(() => relay.stopWorker());
        }),
      fail,
    });
    worker.postMessage(["compile", url.href, cache]);
  });

class Relay {
  /** @type {PromiseWithResolvers<number>} */
  exit = Promise.withResolvers();

  /** @type {Worker} */
  #worker;
  /** Aborts when the current worker stops. */
  #lifetime = new AbortController();
  /** @type {Map<number, {call: Call, isRunning: boolean}>} The calls that the worker has not settled, by ID. */
  #calls = new Map();
  #lastCallId = 0;
  /** @type {object | undefined} What the worker last received. */
  #documentState;
  /** @type {Map<string, AbortController>} The registered tools, by name. */
  #tools = new Map();
  /** @type {Map<number, AbortController>} The worker's requests that have no response yet, by ID. */
  #requests = new Map();

  /**
   * Set from a restart until the new program's start-up is over. Tools stay listed meanwhile.
   * @type {{staleNames: Set<string>, waitingCalls: Call[]} | undefined}
   */
  #restart;

  /**
   * @param {Worker} worker
   * @param {WebAssembly.Module} module
   * @param {string} runtimeUrl
   * @param {Bridge} bridge
   * @param {boolean} canRestart
   */
  constructor(worker, module, runtimeUrl, bridge, canRestart) {
    this.module = module;
    this.runtimeUrl = runtimeUrl;
    this.bridge = bridge;
    this.canRestart = canRestart;
    this.#worker = this.#startProgram(worker);
  }

  stopWorker() {
    this.#worker.terminate();
    this.#worker.onmessage = null;
    this.#lifetime.abort();
    for (const request of this.#requests.values()) request.abort();
    this.#requests.clear();
  }

  /** @param {unknown[]} message */
  #send(...message) {
    this.#worker.postMessage(message);
  }

  /** @param {string} [eventType] The page's event that Go is to receive. Without one, only a changed state is sent. */
  #sendDocumentState(eventType) {
    const state = readDocumentState();
    if (eventType || !isEqual(state, this.#documentState)) this.#send("updateDocument", state, eventType);
    this.#documentState = state;
  }

  /** @param {Worker} worker */
  #startProgram(worker) {
    const { bridge } = this;
    this.#documentState = undefined;
    handleMessages(worker, {
      request: (id, name, ...args) => this.#handleRequest(id, name, args),
      abortRequest: (id) => this.#requests.get(id)?.abort(),
      unregisterTool: (name) => this.#unregisterTool(name),
      finishStartup: () => this.#finishStartup(),
      beginCall: (id) => this.#beginCall(id),
      settleCall: (id, result) => this.#takeCall(id)?.settle(result),
      failCall: (id, message, code, hasStarted) => this.#failCall(id, message, code, hasStarted),
      attachFile: (id, path, data) => this.#calls.get(id)?.call.attachFile(path, data),
      reportProgress: (id, done, total, message) => this.#calls.get(id)?.call.reportProgress(done, total, message),
      navigate: (url, id) => bridge.navigate(url, this.#calls.get(id)?.call),
      log: (/** @type {"log"} */ level, args) => console[level](...args),
      exit: this.exit.resolve,
      fail: this.exit.reject,
    });
    const options = { isHidden: bridge.isHidden, reportsBegin: this.canRestart };
    worker.postMessage(["start", this.module, this.runtimeUrl, options, { ...readDocumentState(), tokenMetas: readTokenMetas() }]);

    const listenerOptions = { signal: this.#lifetime.signal };
    const sendState = (/** @type {Event} */ event) => this.#sendDocumentState(event.type);
    document.addEventListener("visibilitychange", sendState, listenerOptions);
    window.navigation?.addEventListener("currententrychange", sendState, listenerOptions);
    return worker;
  }

  /** @type {(id: number, name: string, args: any[]) => Promise<void>} */
  async #handleRequest(id, name, args) {
    const worker = this.#worker;
    const controller = new AbortController();
    this.#requests.set(id, controller);
    try {
      worker.postMessage(["resolveRequest", id, await this.#runRequest(name, args, controller.signal)]);
    } catch (error) {
      worker.postMessage(["rejectRequest", id, describeError(error)]);
    }
    if (worker === this.#worker) this.#requests.delete(id);
  }

  /** @type {(name: string, args: any[], signal: AbortSignal) => Promise<unknown> | undefined} */
  #runRequest(name, [first, second, third], signal) {
    switch (name) {
      case "registerTool":
        return this.#registerTool(first);
      case "confirm":
        return this.bridge.confirm(first, signal, this.#calls.get(second)?.call, third);
      case "callFunction":
        return this.bridge.callFunction(first, second);
      case "waitForTools": {
        const aborted = new Promise((resolve) => signal.addEventListener("abort", resolve)).then(() => {});
        this.bridge.waitForToolsUntil(aborted);
        return aborted;
      }
    }
  }

  /** @param {Tool} tool */
  #registerTool(tool) {
    this.#restart?.staleNames.delete(tool.name);
    const controller = new AbortController();
    this.#tools.set(tool.name, controller);
    return this.bridge.registerTool(tool, (call) => this.#execute(call), controller.signal);
  }

  /** @param {string} name */
  #unregisterTool(name) {
    this.#tools.get(name)?.abort();
    this.#tools.delete(name);
  }

  /** @type {GoExecute} */
  #execute(call) {
    if (this.#restart?.staleNames.has(call.tool.name)) {
      call.started = false; // the loader runs it again when Go registers the tool
      this.#restart.waitingCalls.push(call);
      return true;
    }
    const id = ++this.#lastCallId;
    this.#calls.set(id, { call, isRunning: false });
    call.onAbort = () => {
      if (!this.#calls.has(id)) return;
      this.#send("abortCall", id);
      this.#watchCanceledCall(id);
    };
    this.#sendDocumentState();
    this.#send("startCall", id, call.tool.name, call.json ?? JSON.stringify(call.input), Date.now(), call.blobs.length ? call.blobs : undefined);
    return true;
  }

  /** @param {number} id */
  #takeCall(id) {
    const call = this.#calls.get(id)?.call;
    this.#calls.delete(id);
    return call;
  }

  /** @type {(id: number, message: string, code: string | undefined, hasStarted: boolean) => void} */
  #failCall(id, message, code, hasStarted) {
    const call = this.#takeCall(id);
    if (!call) return;
    call.started = hasStarted;
    call.fail(message, code);
  }

  /** @param {number} id */
  #beginCall(id) {
    const entry = this.#calls.get(id);
    if (!entry) return;
    entry.isRunning = true;
    if (entry.call.signal.aborted) this.#watchCanceledCall(id);
  }

  /**
   * A call that only waits in the worker's queue is no reason to restart.
   * @param {number} id
   */
  #watchCanceledCall(id) {
    if (!this.#calls.get(id)?.isRunning) return;
    setTimeout(() => this.#calls.has(id) && !this.#lifetime.signal.aborted && this.#restartWorker(), cancellationTimeoutMillis);
  }

  #restartWorker() {
    this.stopWorker();
    for (const id of this.#calls.keys()) this.#failCall(id, "The page's tools were restarted to stop a canceled call.", undefined, true);
    const restart = { staleNames: new Set(this.#tools.keys()), waitingCalls: this.#restart?.waitingCalls ?? [] };
    this.#restart = restart;
    this.#lifetime = new AbortController();
    this.#worker = this.#startProgram(spawnWorker(this.exit.reject));
    this.bridge.dispatchLoaderEvent("loading", { restart: true });
    setTimeout(() => this.#restart === restart && !this.#lifetime.signal.aborted && this.#finishStartup(), startupTimeoutMillis);
  }

  #finishStartup() {
    const restart = this.#restart;
    if (!restart) return this.bridge.finishStartup();
    this.#restart = undefined;
    for (const name of restart.staleNames) this.#unregisterTool(name);
    for (const call of restart.waitingCalls) {
      if (restart.staleNames.has(call.tool.name)) call.fail(goneMessage);
    }
    this.bridge.dispatchLoaderEvent("ready", { tools: [...this.#tools.keys()], restart: true });
  }
}

/** @returns {import("./messages.js").DocumentState} */
const readDocumentState = () => {
  const meta = /** @type {HTMLMetaElement | undefined} */ (document.getElementsByName("csrf-token")[0]);
  return { baseURI: document.baseURI, hidden: document.hidden, csrfMeta: meta && { content: meta.content, dataset: { header: meta.dataset.header } } };
};

const readTokenMetas = () => [...document.querySelectorAll('meta[http-equiv="origin-trial" i]')].map((meta) => ({ content: meta.getAttribute("content") }));
