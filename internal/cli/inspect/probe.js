// Runs before a page's own scripts, in every frame, so that the webmcp command
// can list and call the page's tools, whatever language they are in.

(() => {
  /** @type {() => any} */
  const getModelContext = () => document.modelContext ?? navigator.modelContext;
  /** @type {(name: string) => any} Ignores an element with that ID. */
  const getInterface = (name) => (typeof Reflect.get(globalThis, name) === "function" ? Reflect.get(globalThis, name) : undefined);
  const hasApi = () => Boolean(getModelContext() ?? getInterface("ToolSource"));

  /** @type {(json: string) => void} */
  const binding = Reflect.get(globalThis, "webmcpReport");
  /** @type {(type: string, details: {call?: number, text?: string, byUser?: boolean}) => void} */
  const report = (type, details) => binding(JSON.stringify({ type, ...details }));

  /** @param {number} milliseconds */
  const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
  const loaded = new Promise((resolve) => addEventListener("load", resolve));

  // What our loaders announce; see docs/loader.md.
  /** @type {Map<HTMLScriptElement, PromiseWithResolvers<void>>} */
  const startups = new Map();
  /** @type {string[]} */
  const goTools = [];
  let failure = "";
  /** @type {(type: string, listener: (detail: {script: HTMLScriptElement, tools?: string[], cause: string}) => void) => void} */
  const onLoader = (type, listener) => addEventListener("webmcp:" + type, (event) => listener(/** @type {CustomEvent} */ (event).detail));
  onLoader("loading", ({ script }) => startups.set(script, Promise.withResolvers()));
  onLoader("ready", ({ script, tools = [] }) => {
    goTools.push(...tools);
    startups.get(script)?.resolve();
  });
  onLoader("error", ({ script, cause }) => {
    failure ||= cause;
    startups.get(script)?.resolve();
  });
  const waitForLoaders = () => Promise.all(Array.from(startups.values(), (startup) => startup.promise));

  // Browsers drop parts of a definition, so record what each tool was registered with.
  /** @type {Map<string, object>} */
  const registeredMembers = new Map();
  /** @type {Promise<unknown>[]} */
  const waits = [];

  /** @type {(prototype: any, method: string, onCall: (result: unknown, ...args: any[]) => void) => void} */
  const spyOn = (prototype, method, onCall) => {
    const original = prototype?.[method];
    if (!original || original.isSpy) return;
    /** @type {(this: unknown, ...args: unknown[]) => unknown} */
    const spy = function (...args) {
      const result = original.apply(this, args);
      onCall(result, ...args);
      return result;
    };
    prototype[method] = Object.assign(spy, { isSpy: true, toString: () => String(original) });
  };

  /** @type {(result: unknown, tool: any, options?: {exposedTo?: string[]}) => void} */
  const recordMembers = (result, tool, options) => {
    const { outputSchema, annotations } = tool?.naturalLanguageProperties ?? tool ?? {};
    const exposedTo = tool?.exposedToOrigins ?? options?.exposedTo;
    const members = { outputSchema, annotations, exposedTo, composedUnder: tool?.composedUnderAncestorOrigins };
    Promise.resolve(result).then(
      () => registeredMembers.set(tool.name, members),
      () => {},
    );
  };

  // It is too early to read document.modelContext: see Inject in package browser.
  const spyOnInterfaces = () => {
    for (const name of ["ModelContext", "ToolManager"]) {
      spyOn(getInterface(name)?.prototype, "registerTool", recordMembers);
      spyOn(getInterface(name)?.prototype, "waitForToolsUntil", (_, ready) => waits.push(ready));
    }
  };
  spyOnInterfaces();
  new MutationObserver(spyOnInterfaces).observe(document, { subtree: true, childList: true }); // for a polyfill's

  // Listing

  /** @typedef {Record<string, any>} Entry A tool as getTools or a ToolSource lists it. */

  /** @type {(entry: Entry) => Window} */
  const getOwner = (entry) => entry.source ?? entry.window ?? window;
  /** @param {Entry} entry */
  const isOwn = (entry) => getOwner(entry) === window;

  // A ToolSource starts empty, and fires no event for an empty frame.
  /** @type {WeakMap<Window, Promise<{tools: Entry[]}>>} */
  const toolSources = new WeakMap();
  /** @param {Window} frame */
  const openToolSource = async (frame) => {
    const source = new (getInterface("ToolSource"))(frame);
    const changed = new Promise((resolve) => source.addEventListener("change", resolve));
    for (let tick = 0; tick < 5; tick++) await Promise.race([changed, sleep(100)]);
    return source;
  };

  /** @type {(root: Document | ShadowRoot | null) => Window[]} Lists the same-origin frames, those in open shadow trees too. */
  const listFrames = (root) =>
    [...(root?.querySelectorAll("*") ?? [])].flatMap((/** @type {any} */ element) =>
      element.contentDocument ? [element.contentWindow, ...listFrames(element.contentDocument)] : listFrames(element.shadowRoot),
    );

  /** @param {Window} frame */
  const readToolSource = async (frame) => {
    if (!toolSources.has(frame)) toolSources.set(frame, openToolSource(frame));
    return (await toolSources.get(frame))?.tools ?? [];
  };

  /**
   * Lists both APIs, since a polyfill of one may run beside the browser's other.
   * The page's own tools come first, so that a name means them before a frame's.
   */
  const listEntries = async () => {
    const sourceEntries = getInterface("ToolSource") ? (await Promise.all([window, ...listFrames(document)].map(readToolSource))).flat() : [];
    /** @param {Entry} entry */
    const isNew = (entry) => !sourceEntries.some((other) => other.name === entry.name && getOwner(other) === getOwner(entry));
    // A tool without naturalLanguageProperties has no schemas, and agents do not see it.
    const all = [...sourceEntries.filter((entry) => entry.inputSchema), ...((await getModelContext()?.getTools?.()) ?? []).filter(isNew)];
    return [...all.filter(isOwn), ...all.filter((entry) => !isOwn(entry))];
  };

  /** @param {unknown} schema */
  const parseSchema = (schema) => (typeof schema === "string" ? JSON.parse(schema) : schema);

  /** @param {Entry} entry */
  const serializeDefinition = (entry) => {
    const listed = { name: entry.name, title: entry.title, description: entry.description, annotations: entry.annotations };
    try {
      Object.assign(listed, { inputSchema: parseSchema(entry.inputSchema), outputSchema: parseSchema(entry.outputSchema) });
      return JSON.stringify({ ...listed, ...(isOwn(entry) && registeredMembers.get(entry.name)) });
    } catch {
      return JSON.stringify(listed); // a part that the browser dropped need not be JSON
    }
  };

  const listTools = async () =>
    (await listEntries()).map((entry) => ({
      name: entry.name,
      description: entry.description.toWellFormed(),
      json: serializeDefinition(entry),
      inMainFrame: isOwn(entry),
      inGo: isOwn(entry) && goTools.includes(entry.name),
    }));

  /** @param {number} timeout How long to wait for a first tool, in milliseconds. */
  const waitForStableList = async (timeout) => {
    const start = Date.now();
    let previous = "";
    let changedAt = start;
    while (Date.now() - start <= timeout) {
      const current = JSON.stringify(await listTools().catch(() => "denied"));
      if (current !== previous) {
        previous = current;
        changedAt = Date.now();
      }
      if (current !== "[]" && Date.now() - changedAt > 500) return;
      await sleep(50);
    }
  };

  // Our loader says when start-up is over. Any other page, and a lazy one, is done when its list is stable.
  /** @param {number} timeout */
  const waitForStartup = async (timeout) => {
    await loaded;
    await Promise.allSettled([...waits, waitForLoaders()]);
    if (!startups.size && !failure) await waitForStableList(timeout);
    await waitForLoaders(); // one that a script has added meanwhile
    if (failure) throw failure;
    if (!hasApi() && !isSecureContext) throw "the page is not a secure context; serve it over HTTPS or from localhost";
    if (!hasApi()) throw "this Chrome has no WebMCP; use version 150 or later";
    return startups.size > 0;
  };

  // Calling

  /** @type {Map<number, AbortController>} */
  const calls = new Map();

  /** @param {Entry} entry */
  const findForm = (entry) => getOwner(entry).document.querySelector(`form[toolname="${CSS.escape(entry.name)}"]`);

  /** @type {(call: number, entry: Entry, signal: AbortSignal) => void} */
  const watchForm = (call, entry, signal) => {
    const form = findForm(entry);
    if (!form) return;
    report("form", { call });
    if (form.hasAttribute("toolautosubmit")) return;
    /** @param {Event} event */
    const onFilled = async (event) => {
      if (Reflect.get(event, "toolName") !== entry.name) return;
      await listEntries(); // a round trip to the browser, which a rejection of the arguments overtakes
      if (!signal.aborted) report("formWaits", { call });
    };
    // The event was the window's before it was the model context's.
    const owner = getOwner(entry);
    for (const target of [owner, /** @type {any} */ (owner.document.modelContext)]) {
      target?.addEventListener?.("toolactivated", onFilled, { signal });
    }
  };

  /** @type {(entry: Entry, text: string, signal: AbortSignal) => Promise<string>} Returns a result or a failure object, as JSON. */
  const executeTool = async (entry, text, signal) => {
    try {
      return JSON.stringify(await entry.execute(JSON.parse(text), { signal }));
    } catch (/** @type {any} */ error) {
      if (error?.name !== "ToolExecutionError") throw error;
      const failure = error.cause?.isError === true && error.cause.content ? { ...error.cause, message: undefined } : undefined;
      return JSON.stringify(failure ?? { isError: true, code: "tool_error", content: [{ type: "text", text: error.message }] });
    }
  };

  /** @type {typeof executeTool} */
  const executeOnModelContext = async (entry, text, signal) => {
    // Both an object and its text, since hosts differ on which they expect.
    const input = Object.defineProperty(JSON.parse(text), Symbol.toPrimitive, { value: () => text });
    const result = await getModelContext().executeTool(entry, input, { signal });
    if (result === null) throw "the tool gave no result";
    return result;
  };

  /** @type {HTMLInputElement | undefined} */
  let fileInput;
  const createFileInput = () => (fileInput = Object.assign(document.createElement("input"), { type: "file", multiple: true }));

  /** @type {(text: string, files: ArrayLike<unknown>) => object} Parses arguments, and replaces each reference by its file. */
  const insertFiles = (text, files) =>
    JSON.parse(text, (_, value) => (typeof value === "string" && files[Number(/^data:;attachment=(\d+),$/.exec(value)?.[1])]) || value);

  /** @param {File} file */
  const toDataUrl = async (file) => {
    const base64 = /** @type {any} */ (new Uint8Array(await file.arrayBuffer())).toBase64();
    return `data:${file.type};name=${encodeURIComponent(file.name)};base64,${base64}`;
  };

  /** @type {typeof executeTool} Passes files as Blobs, which have a far higher size limit than data URLs. */
  const callWithBlobs = async ({ name }, text, signal) => {
    try {
      const result = await window.webmcpGo.callTool(name, insertFiles(text, fileInput?.files ?? []), { signal });
      return JSON.stringify(result, (_, value) => (value instanceof File ? { name: value.name, type: value.type, size: value.size } : value));
    } catch (/** @type {any} */ error) {
      return JSON.stringify({ isError: true, code: error.code, outcome: error.outcome, content: [{ type: "text", text: error.message }] });
    }
  };

  /** @type {(call: number, name: string, text: string, acceptsBlobs: boolean, signal: AbortSignal) => Promise<void>} */
  const runCall = async (call, name, text, acceptsBlobs, signal) => {
    const entry = (await listEntries()).find((entry) => entry.name === name);
    if (!entry) return report("gone", { call });
    if (fileInput && text.includes('"data:;attachment=')) {
      if (acceptsBlobs && window.webmcpGo) return report("result", { call, text: await callWithBlobs(entry, text, signal) });
      text = JSON.stringify(insertFiles(text, await Promise.all(Array.from(fileInput.files ?? [], toDataUrl))));
    }
    const watching = new AbortController();
    try {
      watchForm(call, entry, watching.signal);
      const result = await (entry.execute ? executeTool(entry, text, signal) : executeOnModelContext(entry, text, signal));
      report("result", { call, text: result });
    } finally {
      watching.abort();
    }
  };

  /** @type {(call: number, name: string, text: string, acceptsBlobs: boolean) => void} */
  const startCall = (call, name, text, acceptsBlobs) => {
    const controller = new AbortController();
    calls.set(call, controller);
    runCall(call, name, text, acceptsBlobs, controller.signal)
      .catch((error) => report("thrown", { call, text: String(error).replace(/\.$/, "") }))
      .finally(() => calls.delete(call));
  };

  // Dialogs and navigation

  const findOpenDialog = () => /** @type {HTMLDialogElement | null} */ (document.querySelector("dialog.webmcp-confirm[open]"));

  const reported = new WeakSet();
  const reportDialog = () => {
    const dialog = findOpenDialog();
    if (!dialog || reported.has(dialog)) return;
    reported.add(dialog);
    const parts = Array.from(dialog.querySelectorAll(".webmcp-confirm-title, .webmcp-confirm-message"), (part) => part.textContent);
    report("dialog", { text: parts.filter(Boolean).join("\n") });
  };
  new MutationObserver(reportDialog).observe(document, { subtree: true, attributeFilter: ["open"] });

  let reloadingForBuild = false;
  addEventListener("webmcp:rebuilt", () => (reloadingForBuild = true));

  if (window === top) {
    Reflect.get(globalThis, "navigation")?.addEventListener("navigate", (/** @type {any} */ event) => {
      if (event.destination.sameDocument) return;
      // While a dialog is open, the tool waits for an answer, and cannot be the one that leaves.
      report("navigate", { byUser: event.userInitiated || reloadingForBuild || findOpenDialog() !== null });
    });
  }

  // What decides whether a visitor gets tools.
  const describeVisit = async () => {
    await loaded;
    if (!hasApi()) await waitForLoaders();
    const metas = /** @type {NodeListOf<HTMLMetaElement>} */ (document.querySelectorAll('meta[http-equiv="origin-trial" i]'));
    // A polyfill's tools are out of sight of the browser's own agent.
    const native = [getModelContext()?.getTools, getInterface("ToolSource")].some((fn) => String(fn).includes("[native code]"));
    const policy = Reflect.get(document, "featurePolicy");
    const deniesComposition = Boolean(policy?.features().includes("tool-composition") && !policy.allowsFeature("tool-composition"));
    return { origin, native, deniesComposition, tokens: Array.from(metas, (meta) => meta.content) };
  };

  /** @param {number} call */
  const cancelCall = (call) => calls.get(call)?.abort();
  const declineDialog = () => findOpenDialog()?.close();

  const probe = { waitForStartup, listTools, createFileInput, startCall, cancelCall, declineDialog, sleep, describeVisit };
  Object.defineProperty(globalThis, "webmcpProbe", { value: probe });
})();
