// Reports the loader's progress to the page and to its developer.

import { dispatchPageEvent } from "../page/call.js";

/** The loader's element. It is null in a module script. */
export const script = /** @type {HTMLScriptElement | null} */ (document.currentScript);

/** @type {(type: "loading" | "ready" | "error", detail?: object) => void} */
export const dispatchLoaderEvent = (type, detail) => dispatchPageEvent(type, { ...detail, script });

/** @param {unknown} cause */
export const reportFailure = (cause) => {
  console.error("webmcp: " + cause);
  dispatchLoaderEvent("error", { cause: String(cause) });
};
