// The script of a remote.Handler. It lists the visitor's tools, and forwards their calls.

import { addOriginTrialToken } from "../page/api.js";
import { installPageScript } from "../page/install.js";
import { forwardCall } from "./call.js";
import { syncTools } from "./list.js";
import { firstTag, getServerUrl } from "./tag.js";

try {
  if (!firstTag) throw 'load the script without type="module"';
  addOriginTrialToken(firstTag.dataset.originTrial);
  // Turbo and htmx run a tag in the body again at each swap. The first script handles them all.
  const servers = (window["webmcp:servers"] ??= new Set());
  const server = getServerUrl(firstTag);
  if (!servers.has(server)) {
    const page = installPageScript();
    syncTools(page, (call) => forwardCall(page, call));
  }
  servers.add(server);
} catch (cause) {
  console.error("webmcp: " + cause);
}
