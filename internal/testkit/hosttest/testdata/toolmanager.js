// A test double of the current specification: window.toolManager and ToolSource,
// and no modelContext. Documents exchange postMessage messages, even within one
// window, so every step is asynchronous. A ToolSource's list deliberately lags
// behind a registerTool that has resolved, and behind an abort.
if (isSecureContext) {
  delete Document.prototype.modelContext;
  delete Navigator.prototype.modelContext;

  const { parse, stringify } = JSON;
  const fail = (name, message = name) => new DOMException(message, name);
  const createId = crypto.randomUUID.bind(crypto);
  const send = (target, message) => target.postMessage({ webmcpDouble: message }, "*");

  const definitions = new Map(); // by tool ID: this document's tools
  const observers = new Map(); // by source ID: {source, origin, fromOrigins}
  const executions = new Map(); // by call ID: {controller, caller}
  const toolSources = new Map(); // by source ID: {target, source, fromOrigins, tools, toolIds}
  const pendingCalls = new Map(); // by call ID: {resolve, reject, owner}
  const pendingRegistrations = new Map(); // by tool ID: resolve

  const parseOrigins = (origins = []) =>
    [...origins].map((origin) => {
      const url = URL.parse(origin);
      const isLoopback = /^(127\.[\d.]+|\[::1\]|(.+\.)?localhost)$/.test(url?.hostname);
      if (url?.protocol !== "https:" && !isLoopback) throw fail("SecurityError");
      return url.origin;
    });

  const serializeObject = (value) => {
    const text = stringify(value);
    if (!/^[{[]/.test(text ?? "")) throw new TypeError("The value is not a JSON object.");
    return text;
  };

  const readEnum = (value = "unknown", ...allowed) => {
    if (value !== "unknown" && !allowed.includes(value)) throw new TypeError(`${value} is not a valid enum value.`);
    return value;
  };

  const readProperties = ({ title = "", description, inputSchema, outputSchema, annotations }) => {
    if (description === undefined) throw new TypeError("description is required.");
    if (description === "") throw fail("InvalidStateError");
    // The specification does not require this, but Chromium and the W3C polyfill do.
    if (inputSchema?.type !== "object") throw new TypeError('inputSchema must have "type": "object".');
    return {
      title,
      description,
      inputSchema: serializeObject(inputSchema),
      outputSchema: serializeObject(outputSchema),
      annotations: annotations && {
        audienceHint: readEnum(annotations.audienceHint, "user", "developer"),
        effectHint: readEnum(annotations.effectHint, "none", "modifies", "consequential"),
        outputTrustHint: readEnum(annotations.outputTrustHint, "trusted", "untrusted"),
      },
    };
  };

  const isExposed = (definition, callerOrigin) => callerOrigin === origin || definition.exposedTo.includes(callerOrigin);

  const updateObserver = (observer, sourceId) => {
    const isListed = observer.origin === origin || observer.fromOrigins.includes(origin);
    const tools = [...definitions.values()]
      .filter((definition) => isListed && isExposed(definition, observer.origin))
      .map(({ id, name, properties }) => ({ id, name, properties }));
    send(observer.source, { type: "list", sourceId, tools });
  };

  const subscribe = ({ source, fromOrigins }, sourceId) => send(source, { type: "subscribe", sourceId, fromOrigins });

  class ToolExecutionError extends DOMException {
    constructor({ message, cause }) {
      super(message, "ToolExecutionError");
      this.cause = cause;
    }
  }

  class ToolManager {
    registerTool(tool) {
      return new Promise((resolve, reject) => {
        const { name, execute, signal, naturalLanguageProperties, composedUnderAncestorOrigins = [] } = tool;
        if (name === undefined || typeof execute !== "function") throw new TypeError("name and execute are required.");
        const isTaken = [...definitions.values()].some((definition) => definition.name === name);
        if (isTaken || !/^[\w.-]{1,128}$/.test(name)) throw fail("InvalidStateError");
        const properties = naturalLanguageProperties && readProperties(naturalLanguageProperties);
        signal?.throwIfAborted();
        const exposedTo = parseOrigins(tool.exposedToOrigins);
        if (String(composedUnderAncestorOrigins) !== "*") parseOrigins(composedUnderAncestorOrigins);

        const id = createId();
        definitions.set(id, { id, name, properties, execute, exposedTo });
        pendingRegistrations.set(id, resolve);
        send(window, { type: "changed", toolId: id });
        signal?.addEventListener("abort", () => {
          definitions.delete(id);
          send(window, { type: "changed" });
          reject(signal.reason);
        });
      });
    }

    waitForToolsUntil(promise) {
      Promise.resolve(promise).catch(() => {});
    }
  }

  class Tool {
    #listed;
    #owner;
    #origin;
    #schemas;

    constructor(listed, owner, ownerOrigin) {
      this.#listed = listed;
      this.#owner = owner;
      this.#origin = ownerOrigin;
      this.#schemas = [listed.properties?.inputSchema, listed.properties?.outputSchema].map((text) => parse(text ?? "null"));
    }

    get name() { return this.#listed.name; }
    get title() { return this.#listed.properties?.title ?? ""; }
    get description() { return this.#listed.properties?.description ?? ""; }
    get inputSchema() { return this.#schemas[0]; }
    get outputSchema() { return this.#schemas[1]; }
    get annotations() { return this.#listed.properties?.annotations ?? null; }
    get source() { return this.#owner.closed ? null : this.#owner; }
    get origin() { return this.#origin; }

    execute(input = {}, { signal } = {}) {
      return new Promise((resolve, reject) => {
        const serialized = this.#listed.properties ? serializeObject(input) : structuredClone(input);
        const owner = this.source;
        if (!owner) throw fail("InvalidStateError");
        signal?.throwIfAborted();
        const callId = createId();
        pendingCalls.set(callId, { resolve, reject, owner });
        send(owner, { type: "execute", callId, toolId: this.#listed.id, input: serialized });
        signal?.addEventListener("abort", () => {
          reject(signal.reason);
          if (pendingCalls.delete(callId)) send(owner, { type: "cancel", callId });
        });
      });
    }
  }

  class ToolSource extends EventTarget {
    #state;
    onchange = null;

    constructor(source, { fromOrigins, signal } = {}) {
      super();
      if (source.closed) throw fail("InvalidStateError");
      const state = { target: this, source, fromOrigins: parseOrigins(fromOrigins), tools: Object.freeze([]), toolIds: "" };
      this.#state = state;
      this.addEventListener("change", (event) => this.onchange?.(event));
      if (signal?.aborted) return;

      const sourceId = createId();
      toolSources.set(sourceId, state);
      subscribe(state, sourceId);
      signal?.addEventListener("abort", () => {
        toolSources.delete(sourceId);
        send(source, { type: "unsubscribe", sourceId });
        if (state.tools.length > 0) setTimeout(() => this.dispatchEvent(new Event("change")));
        state.tools = Object.freeze([]);
      });
    }

    get source() { return this.#state.source; }
    get tools() { return this.#state.tools; }
  }

  const captureRejection = (reason) => {
    const rejection = { message: String(reason?.message ?? reason) };
    try {
      rejection.cause = structuredClone(reason);
    } catch {
      // The caller gets the message alone.
    }
    return rejection;
  };

  const runTool = async ({ execute, properties }, input, signal) => {
    let value;
    try {
      value = await execute(properties ? parse(input) : input, { signal });
    } catch (reason) {
      return { rejection: captureRejection(reason) };
    }
    try {
      return properties ? { value: parse(stringify(value ?? null)) } : { value: structuredClone(value) };
    } catch {
      return { exception: "OperationError" };
    }
  };

  const messageHandlers = {
    changed({ toolId }) {
      observers.forEach(updateObserver);
      pendingRegistrations.get(toolId)?.();
      pendingRegistrations.delete(toolId);
    },
    subscribe({ sourceId, fromOrigins }, event) {
      observers.set(sourceId, { source: event.source, origin: event.origin, fromOrigins });
      updateObserver(observers.get(sourceId), sourceId);
    },
    unsubscribe({ sourceId }) {
      observers.delete(sourceId);
    },
    loaded(_, event) {
      toolSources.forEach((state, sourceId) => state.source === event.source && subscribe(state, sourceId));
    },
    list({ sourceId, tools }, event) {
      const state = toolSources.get(sourceId);
      tools.sort((a, b) => (a.name < b.name ? -1 : 1));
      const toolIds = tools.map((tool) => tool.id).join();
      if (!state || state.toolIds === toolIds) return;
      state.toolIds = toolIds;
      state.tools = Object.freeze(tools.map((tool) => new Tool(tool, state.source, event.origin)));
      state.target.dispatchEvent(new Event("change"));
    },
    async execute({ callId, toolId, input }, { source: caller, origin: callerOrigin }) {
      const definition = definitions.get(toolId);
      if (!definition || !isExposed(definition, callerOrigin)) return send(caller, { type: "result", callId, exception: "NotFoundError" });
      const controller = new AbortController();
      executions.set(callId, { controller, caller });
      const outcome = await runTool(definition, input, controller.signal);
      if (executions.delete(callId)) send(caller, { type: "result", callId, ...outcome });
    },
    cancel({ callId }) {
      const execution = executions.get(callId);
      executions.delete(callId);
      execution?.controller.abort();
    },
    result({ callId, value, rejection, exception }) {
      const call = pendingCalls.get(callId);
      pendingCalls.delete(callId);
      if (rejection) call?.reject(new ToolExecutionError(rejection));
      else if (exception) call?.reject(fail(exception));
      else call?.resolve(value);
    },
  };

  addEventListener("message", (event) => {
    const message = event.data?.webmcpDouble;
    if (!message) return;
    event.stopImmediatePropagation();
    messageHandlers[message.type](message, event);
  }, { capture: true });

  addEventListener("pagehide", (event) => {
    if (event.persisted) return;
    definitions.clear();
    observers.forEach(updateObserver);
    executions.forEach(({ caller }, callId) => send(caller, { type: "result", callId, exception: "AbortError" }));
    pendingCalls.forEach(({ owner }, callId) => send(owner, { type: "cancel", callId }));
  });

  // A ToolSource follows its frame across navigations, so each new document announces itself.
  const announceTo = (frame) => {
    if (frame !== window) send(frame, { type: "loaded" });
    for (let i = 0; i < frame.length; i++) announceTo(frame[i]);
  };
  announceTo(top);

  const toolManager = new ToolManager();
  Object.defineProperty(window, "toolManager", { get: () => toolManager, configurable: true, enumerable: true });
  Object.assign(window, { Tool, ToolExecutionError, ToolManager, ToolSource });
}
