// Confirm, and the detection of duplicate calls. An agent may time out on a call
// that waits for the user, without canceling it, and send the call again.

import { showDialog } from "../dialog/dialog.js";
import { isEqual } from "./equal.js";

/**
 * The calls that have shown a prompt. A call stays after its answer, since its handler
 * may prompt again, or may be carrying out what was approved.
 * @type {Map<Call, {key?: string, isWaiting: boolean}>}
 */
const promptingCalls = new Map();

/** @type {PageScript["confirm"]} */
export const confirm = async (prompt, signal, call, key) => {
  if (!call?.isOpen) return showDialog(prompt, signal);
  if (call.blobs.length) key = undefined; // it describes only the references to them
  if (!promptingCalls.has(call) && failIfDuplicate(call, key)) return "duplicate";
  const state = { key, isWaiting: true };
  promptingCalls.set(call, state);
  const answer = await showDialog(prompt, AbortSignal.any([signal, call.signal]));
  state.isWaiting = false;
  return answer;
};

/**
 * Fails call if an open call with the same tool and arguments has shown a prompt, and reports whether it did.
 * @type {(call: Call, key?: string) => boolean}
 */
export const failIfDuplicate = (call, key) => {
  for (const [first, state] of promptingCalls) {
    if (!first.isOpen) {
      promptingCalls.delete(first);
    } else if (first.tool.name === call.tool.name && ((key && key === state.key) || isEqual(first.input ?? {}, call.input ?? {}))) {
      call.started = !state.isWaiting; // the outcome describes the action, which the first call may be performing
      const status = state.isWaiting ? "waiting for the person to answer a dialog on the page" : "running";
      call.fail(`The same call is still ${status}, so this repeat did not run. Do not send it again; wait, then check the result.`, "pending");
      return true;
    }
  }
  return false;
};
