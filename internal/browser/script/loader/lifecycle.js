// Takes one program from its script tag through download and start-up to its end.

import { installPageScript } from "../page/install.js";
import { canCompile, download, fetchLatestConfig } from "./download.js";
import { failRunningCalls, failWaitingCalls, finishHandover, listEarly, registerTool, setProvider, withdrawAllTools } from "./handover.js";
import { startupTimeoutMillis } from "./program.js";
import { dispatchLoaderEvent, reportFailure } from "./report.js";

/** How often a download is attempted when no call can trigger it. */
const maxAttempts = 5;

/**
 * "loading" lasts until start-up is over. A failed download leads back to "idle".
 * @type {"idle" | "loading" | "running" | "ended"}
 */
let phase = "idle";
let failureCount = 0;

/** @type {PageScript} */
let page;
/** @type {Provider} */
let provider;
/** @type {Config} */
let config;
let loaderUrl = "";
let isHidden = false;
/** @type {string | undefined} */
let workerMode;

/** @type {PromiseWithResolvers<void>} It resolves when start-up is over, or an attempt has failed. */
let startup = Promise.withResolvers();

/** Aborts when the program ends, which closes its dialogs. */
const lifetime = new AbortController();

/**
 * Takes a script tag of this app. Until the program starts to load, the latest tag
 * decides; after that the program stays, with its state. It returns false once the program has ended.
 * @type {(config: Config, script: HTMLScriptElement) => boolean}
 */
export const acceptTag = (tagConfig, script) => {
  if (phase === "idle") {
    page ??= installPageScript();
    provider ??= setProvider(page.createProvider(load));
    config = tagConfig;
    loaderUrl = script.src; // a relative src changes its meaning at each pushState
    isHidden = script.dataset.tools === "off";
    workerMode = script.dataset.worker;
    provider.setHidden(isHidden);
    if (script.dataset.load !== "lazy" || !config.tools.length) load();
    listTools();
  }
  return phase !== "ended";
};

const listTools = () => {
  if (phase === "running" || phase === "ended") return;
  const listed = listEarly(config.tools, load);
  if (!isHidden) page.whenApiAppears(() => page.waitForToolsUntil(config.tools.length ? listed : startup.promise));
};

const load = () => {
  if (phase !== "idle") return startup.promise;
  phase = "loading";
  startup = Promise.withResolvers();
  dispatchLoaderEvent("loading");
  download(config, loaderUrl, workerMode).catch(downloadLatestBuild).then(startProgram, onDownloadFailed);
  return startup.promise;
};

/** @param {unknown} cause Why the build that the page knows did not load. */
const downloadLatestBuild = async (cause) => {
  const latest = await fetchLatestConfig(loaderUrl);
  if (!latest || latest.wasm === config.wasm) throw cause;
  config = latest;
  listTools();
  return download(config, loaderUrl, workerMode);
};

/** @param {unknown} cause */
const onDownloadFailed = (cause) => {
  if (!canCompile()) return endProgram("WebAssembly is off, or the page's CSP lacks 'wasm-unsafe-eval'");
  phase = "idle";
  failureCount++;
  failWaitingCalls();
  // A call triggers the next attempt. Without a tool, no call can come.
  if (!provider.getToolNames().length && failureCount < maxAttempts) setTimeout(load, 1000 * 2 ** failureCount);
  startup.resolve();
  reportFailure(cause);
};

/** @param {(bridge: Bridge) => Promise<number>} run */
const startProgram = (run) => {
  setTimeout(finishStartup, startupTimeoutMillis);
  /** @type {Bridge} */
  const bridge = {
    ...page,
    isHidden,
    registerTool,
    finishStartup,
    failRunningCalls,
    dispatchLoaderEvent,
    confirm: (prompt, signal, call, key) => page.confirm(prompt, AbortSignal.any([signal, lifetime.signal]), call, key),
  };
  run(bridge).then((status) => endProgram("the Go program exited with status " + status), endProgram);
};

const finishStartup = () => {
  if (phase !== "loading") return;
  phase = "running";
  finishHandover();
  // Go is on the stack, and may be about to exit.
  setTimeout(() => {
    startup.resolve();
    if (phase === "running") dispatchLoaderEvent("ready", { tools: provider.getToolNames() });
  });
};

/** @param {unknown} cause */
const endProgram = (cause) => {
  phase = "ended";
  withdrawAllTools();
  lifetime.abort();
  startup.resolve();
  reportFailure(cause);
};
