// Runs a Go module, and detects when it crashes or exits.

import { argumentBuffer, writeArguments } from "./arguments.js";

/** How long Go may run before start-up counts as over, if it never calls Serve. */
export const startupTimeoutMillis = 10000;

export const brokenMessage = "The page's tools have stopped working; reload the page.";

/**
 * Imports the script that wasm_exec.Runtime writes, or Go's stock wasm_exec.js.
 * @type {(url: URL | string) => Promise<Go>}
 */
export const createRuntime = async (url) => {
  // Trusted Types allow import(). It evaluates a URL only once, so the fragment is unique.
  await import(url + "#" + Math.random());
  const Go = self["webmcp:Go"] ?? self.Go;
  delete self["webmcp:Go"];
  return new Go();
};

/** @type {(execute: GoExecute, call: Call) => void} */
export const executeInGo = (execute, call) => {
  try {
    const result = execute(call);
    if (result) return result === true ? undefined : call.settle(result);
  } catch (error) {
    reportError(error);
  }
  call.fail(brokenMessage); // Go exited or crashed
};

/**
 * Runs the program until it exits, and returns its status.
 * @type {(module: WebAssembly.Module, go: Go, bridge: GoBridge) => Promise<number>}
 */
export const runProgram = async (module, go, bridge) => {
  const bridgeName = "__webmcp" + Math.random();
  Object.defineProperty(globalThis, bridgeName, { value: { argumentBuffer, writeArguments, ...bridge } });
  go.env.WEBMCP_LOADER = bridgeName;

  let status = 0;
  go.exit = (code) => {
    status = code;
    go._scheduledTimeouts.forEach((timer) => clearTimeout(timer));
    go._scheduledTimeouts.clear();
  };

  const resume = go._resume.bind(go);
  go._resume = () => {
    try {
      if (!go.exited) resume();
    } catch (error) {
      bridge.failRunningCalls();
      throw error;
    }
  };

  await go.run(await WebAssembly.instantiate(module, go.importObject));
  return status;
};
