// Starts the worker, under Trusted Types too.

/** @type {{createScriptURL(url: string): string} | undefined} */
let policy;

/**
 * Returns a worker that runs this file. It throws a message for the developer.
 * @param {(cause: string) => void} onLoadFailure
 */
export const spawnWorker = (onLoadFailure) => {
  const { url } = import.meta;
  try {
    policy ??= Reflect.get(window, "trustedTypes")?.createPolicy("webmcp", { createScriptURL: () => url });
  } catch {
    // The CSP does not list this policy. It may not require Trusted Types, or may have a default policy.
  }
  try {
    const worker = new Worker(policy?.createScriptURL(url) ?? url, { type: "module", name: "webmcp" });
    // An uncaught exception has a message, and reaches the page's console by itself.
    worker.onerror = (event) => void (event.message || onLoadFailure("the worker's script did not load; the CSP's worker-src must allow it"));
    return worker;
  } catch (error) {
    throw `cannot start the worker (${error}); serve the build from the page's origin, and add webmcp to any trusted-types directive of the CSP`;
  }
};
