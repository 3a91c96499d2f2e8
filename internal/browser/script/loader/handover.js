// Lists the tools of tools.json before Go runs, and hands them and their calls over to Go.

import { isEqual } from "../page/equal.js";
import { goneMessage } from "../page/gone.js";
import { brokenMessage, executeInGo } from "./program.js";
import { recordRegistration, setExpectedTools, warnIfStale } from "./stale.js";

/** Chrome's own agent times out on a call after 30 s, and would miss a later response. The page's own calls have no timeout. */
const loadTimeoutMillis = 25000;

/** @type {Provider} */
let provider;

/**
 * The tools that Go has registered, by name.
 * @type {Map<string, {tool: Tool, execute: GoExecute}>}
 */
const goTools = new Map();

/** @param {Provider} value */
export const setProvider = (value) => (provider = value);

/**
 * Makes tools the early list. A call to one of them calls load, and waits for Go.
 * @type {(tools: Tool[], load: () => void) => Promise<unknown>} It resolves once the tools are listed.
 */
export const listEarly = (tools, load) => {
  /** @param {Call} call */
  const waitForGo = (call) => {
    if (!call.json) setTimeout(() => call.started || call.fail("The page's tools are still loading; try again shortly."), loadTimeoutMillis);
    load();
  };
  setExpectedTools(tools);
  withdrawEarlyTools(tools);
  return Promise.allSettled(tools.filter((tool) => !goTools.has(tool.name)).map((tool) => provider.offer(tool, waitForGo)));
};

/** @type {Bridge["registerTool"]} */
export const registerTool = (tool, execute, signal) => {
  recordRegistration(tool);
  goTools.set(tool.name, { tool, execute });
  signal.addEventListener("abort", () => {
    goTools.delete(tool.name);
    provider.withdraw(tool.name);
  });
  const runWaitingCalls = () => {
    for (const call of provider.getOpenCalls()) {
      if (call.tool.name === tool.name) runCall(call);
    }
  };
  const registration = provider.offer(tool, runCall);
  registration.then(runWaitingCalls, runWaitingCalls);
  return registration;
};

/** Ends start-up: an early tool that Go has not registered will never run. */
export const finishHandover = () => {
  warnIfStale(provider.getToolNames());
  withdrawEarlyTools([]);
  provider.getOpenCalls().forEach(runCall);
};

/** Fails the calls that wait for a failed download. The tools stay listed. */
export const failWaitingCalls = () => {
  for (const call of provider.getOpenCalls()) call.fail("The page's tools could not be loaded; try again, or reload the page.");
};

/** An exception that unwinds through Go loses whichever call was running, so all running calls fail. */
export const failRunningCalls = () => {
  for (const call of provider.getOpenCalls()) {
    if (call.started) call.fail("The tool crashed.");
  }
};

/** Withdraws every tool and fails every call, after the program has ended. */
export const withdrawAllTools = () => {
  goTools.clear();
  withdrawEarlyTools([]);
  for (const call of provider.getOpenCalls()) call.fail(brokenMessage);
};

/** @param {Tool[]} except */
const withdrawEarlyTools = (except) => {
  for (const name of provider.getToolNames()) {
    if (!goTools.has(name) && !except.some((tool) => tool.name === name)) provider.withdraw(name);
  }
};

/** @param {Call} call */
const runCall = (call) => {
  if (call.started || !call.isOpen) return;
  const goTool = goTools.get(call.tool.name);
  if (!goTool) return call.fail(goneMessage);
  // Even a changed description can change what an agent's arguments mean.
  if (!call.json && !isEqual(call.tool, goTool.tool)) return call.fail("This tool has changed since it was listed; list the tools again.");
  call.started = true;
  executeInGo(goTool.execute, call);
};
