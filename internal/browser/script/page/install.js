// The page script's entry point. Every bundle contains the script, and the first to run installs it.

import { encodeResult, findApi, waitForToolsUntil, whenApiAppears } from "./api.js";
import { PageCall } from "./call.js";
import { confirm } from "./confirm.js";
import { startNavigation } from "./navigate.js";
import { callFunction, webmcpGo } from "./public.js";
import { createProvider, registerAllEntries } from "./tools.js";

const protocolVersion = 1;

/**
 * Returns the document's page script. It throws if that script has another protocol version.
 * @returns {PageScript}
 */
export const installPageScript = () => {
  const page = (window["webmcp:script"] ??= createPageScript());
  if (page.version !== protocolVersion) {
    throw `the page runs another release of webmcp-go (protocol ${page.version}, expected ${protocolVersion}); reload it, and build all its scripts with one release`;
  }
  return page;
};

/** @returns {PageScript} */
const createPageScript = () => {
  window.webmcpGo = webmcpGo;
  whenApiAppears(registerAllEntries);
  return {
    version: protocolVersion,
    createProvider,
    whenApiAppears,
    waitForToolsUntil,
    confirm,
    callFunction,
    navigate(url, call) {
      if (call) /** @type {PageCall} */ (call).destination = url;
      else startNavigation(url);
    },
    adoptCall(name, input, options, resolve, hasStarted) {
      const call = new PageCall({ name }, input, options, (result) => resolve(encodeResult(findApi(), result)));
      if (hasStarted || call.admit()) call.started = true;
      call.listenForCancel();
      return call;
    },
  };
};
