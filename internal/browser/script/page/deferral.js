// Deferred unregistration, for hosts that fail a tool's running calls when it is unregistered.

import { isEqual } from "./equal.js";

/** @typedef {{tool: Tool & {execute: Execute}, options: Parameters<Registrar["registerTool"]>[1]}} Request */

/**
 * One tool name. requested and registered differ only while callCount is positive.
 * @typedef {object} Slot
 * @property {number} callCount The calls whose results have not reached the host.
 * @property {Request} [requested] What the provider has registered.
 * @property {Request} [registered] What the host lists.
 * @property {AbortController} [controller] Unregisters it from the host.
 */

/** @type {Map<string, Slot>} */
const slots = new Map();

/**
 * Wraps api so that a change to a tool name waits until that name's results are delivered.
 * Meanwhile, new calls go to the tool's successor or to the unregistered execute function.
 * @type {(api: Registrar) => Registrar}
 */
export const deferUnregistration = (api) => ({
  registerTool(tool, options) {
    const slot = slots.get(tool.name) ?? { callCount: 0 };
    slots.set(tool.name, slot);
    slot.requested = { tool, options };
    options.signal.addEventListener("abort", () => {
      slot.requested = undefined;
      updateHost(api, tool.name, slot);
    });
    return updateHost(api, tool.name, slot);
  },
});

/**
 * Waits until the results so far have reached the host. That takes a task and a
 * round trip: in Chromium 150, an unregistration can overtake a result.
 * @param {Registrar | undefined} api
 */
export const waitForDelivery = async (api) => {
  await new Promise((resolve) => setTimeout(resolve));
  await Promise.allSettled([api?.getTools?.()]);
};

/** @type {(api: Registrar, name: string, slot: Slot) => Promise<void>} */
const updateHost = async (api, name, slot) => {
  const request = slot.requested;
  if (slot.callCount || (request && isEqual(getDefinition(request), getDefinition(slot.registered)))) return;
  slot.controller?.abort();
  slot.registered = request;
  if (!request) return void slots.delete(name);

  /** @type {Execute} */
  const execute = (input, options) => {
    slot.callCount++;
    const target = slot.requested && canReplace(slot.requested.tool, request.tool) ? slot.requested : request;
    return target.tool.execute(input, options).finally(() => void releaseSlot(api, name, slot));
  };
  const controller = new AbortController();
  slot.controller = controller;
  try {
    await api.registerTool({ ...request.tool, execute }, { ...request.options, signal: controller.signal });
  } catch (error) {
    if (controller.signal.aborted) return; // a later change has superseded this one
    // In Chromium 150, the signal of a rejected tool would unregister whichever tool has its name.
    slot.registered = slot.controller = undefined;
    throw error;
  }
};

/** @param {Request | undefined} request */
const getDefinition = (request) => request && { ...request.tool, execute: undefined, signal: undefined };

/** @type {(api: Registrar, name: string, slot: Slot) => Promise<void>} */
const releaseSlot = async (api, name, slot) => {
  await waitForDelivery(api);
  slot.callCount--;
  await updateHost(api, name, slot).catch((error) => console.error(`webmcp: cannot list the changed tool "${name}": ${error}`));
};

/**
 * Reports whether successor may take a call to listed. The caller agreed to the
 * hints and the origins. Another schema is safe, since arguments are validated.
 * @type {(successor: Tool, listed: Tool) => boolean}
 */
const canReplace = (successor, listed) =>
  /** @type {const} */ (["annotations", "exposedTo", "composedUnder", "definition"]).every((key) => isEqual(successor[key], listed[key]));
