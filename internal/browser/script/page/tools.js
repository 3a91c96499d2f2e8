// The document's tools: which provider owns each name, and its registration with the browser.

import { encodeResult, findApi, registerTool } from "./api.js";
import { openCalls, PageCall } from "./call.js";
import { isEqual } from "./equal.js";
import { goneMessage } from "./gone.js";

/**
 * @typedef {object} Entry
 * @property {Provider} provider
 * @property {Tool} tool
 * @property {(call: Call) => void} receive
 * @property {boolean} isHidden
 * @property {{controller: AbortController, promise: Promise<boolean>}} [registration] Absent unless the browser has the tool or is being asked.
 */

/** @type {Map<string, Entry>} */
const entries = new Map();

/** @type {(() => Promise<unknown>)[]} */
const providerLoaders = [];

/** @type {PageScript["createProvider"]} */
export const createProvider = (load) => {
  providerLoaders.push(load);
  let isHidden = false;
  const getEntries = () => [...entries.values()].filter((entry) => entry.provider === provider);
  /** @type {Provider} */
  const provider = {
    offer(tool, receive) {
      if (!isEqual(entries.get(tool.name)?.tool, tool)) provider.withdraw(tool.name);
      const entry = entries.get(tool.name) ?? { provider, tool, receive, isHidden };
      if (entry.provider !== provider) return markHandled(Promise.reject(new DOMException("Duplicate tool name", "InvalidStateError")));
      entries.set(tool.name, Object.assign(entry, { tool, receive }));
      return registerEntry(entry);
    },
    withdraw(name) {
      const entry = entries.get(name);
      if (entry?.provider !== provider) return;
      entries.delete(name);
      unregisterEntry(entry);
    },
    setHidden(value) {
      if (value === isHidden) return;
      isHidden = value;
      for (const entry of getEntries()) {
        entry.isHidden = value;
        unregisterEntry(entry);
        registerEntry(entry);
      }
    },
    getToolNames: () => getEntries().map((entry) => entry.tool.name),
    getOpenCalls: () => [...openCalls].filter((call) => call.provider === provider),
  };
  return provider;
};

/** Registers the tools that were offered before the document had an API. */
export const registerAllEntries = () => entries.forEach(registerEntry);

/** @type {(entry: Entry) => Promise<boolean>} */
const registerEntry = (entry) => {
  if (entry.registration) return entry.registration.promise;
  const api = findApi();
  if (!api || entry.isHidden) return Promise.resolve(false);
  /** @type {Execute} */
  const execute = (input, options) =>
    new Promise((resolve) => dispatchCall(new PageCall(entry.tool, input, options, (result) => resolve(encodeResult(api, result))), entry));
  const controller = new AbortController();
  const promise = registerTool(api, entry.tool, execute, controller.signal).then(() => true);
  entry.registration = { controller, promise };
  promise.catch(() => {
    if (entry.registration?.promise === promise) unregisterEntry(entry); // so that the next offer tries again
  });
  return promise;
};

/** @param {Entry} entry */
const unregisterEntry = (entry) => {
  entry.registration?.controller.abort();
  entry.registration = undefined;
};

/**
 * Dispatches a call from the page's own code, to a tool that may still be loading.
 * @param {PageCall} call
 */
export const dispatchPageCall = async (call) => {
  const { name } = call.tool;
  call.listenForCancel();
  // Stop waiting as soon as one provider has loaded the tool.
  if (!entries.has(name)) await Promise.any(providerLoaders.map((load) => load().then(() => entries.has(name) || Promise.reject()))).catch(() => {});
  const entry = entries.get(name);
  if (!entry) return call.fail(`The page has no tool "${name}", or its module did not load.`);
  call.tool = entry.tool;
  dispatchCall(call, entry);
};

/** @type {(call: PageCall, entry: Entry) => void} */
const dispatchCall = (call, entry) => {
  if (entries.get(call.tool.name) !== entry) return call.fail(goneMessage);
  call.provider = entry.provider;
  if (call.admit()) entry.receive(call);
  call.listenForCancel();
};

/** @type {<T>(promise: Promise<T>) => Promise<T>} */
const markHandled = (promise) => {
  promise.catch(() => {});
  return promise;
};
