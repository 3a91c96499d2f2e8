// The loader, webmcp.js. It lists the tools of tools.json at once, starts the Go
// module, hands the tools over to it, and fails every call that Go cannot settle.

import { addOriginTrialToken } from "../page/api.js";
import { claimApp } from "./claim.js";
import { acceptTag } from "./lifecycle.js";
import { reportFailure, script } from "./report.js";

try {
  if (!script?.src) throw 'load the script with <script src>, without type="module"';
  addOriginTrialToken(script.dataset.originTrial);
  claimApp(CONFIG, script, acceptTag);
} catch (cause) {
  reportFailure(cause);
}
