// Fetches a build's files. It throws messages for the developer.

import { createRuntime, runProgram } from "./program.js";

/**
 * Returns a function that runs the program until it exits, and returns its status.
 * @param {Config} config
 * @param {string} loaderUrl
 * @param {string | undefined} workerMode The value of data-worker.
 * @returns {Promise<(bridge: Bridge) => Promise<number>>}
 */
export const download = async (config, loaderUrl, workerMode) => {
  const loadRuntime = loadFile(config.runtime, loaderUrl, importRuntime);
  if (workerMode === undefined) {
    const [module, { go }] = await Promise.all([loadFile(config.wasm, loaderUrl, compileModule), loadRuntime]);
    return (bridge) => runProgram(module, go, bridge);
  }
  const [{ compileInWorker }, runtime] = await Promise.all([loadFile(config.worker, loaderUrl, importWorkerScript), loadRuntime]);
  const runInWorker = await loadFile(config.wasm, loaderUrl, compileInWorker);
  return (bridge) => runInWorker(runtime.url, bridge, workerMode === "restart");
};

/**
 * Makes up to three attempts. The second replaces a bad response in the HTTP cache, and the third bypasses every cache.
 * @type {<T>(file: string, loaderUrl: string, get: (url: URL, cache?: RequestCache) => Promise<T>) => Promise<T>}
 */
const loadFile = (file, loaderUrl, get) => {
  const url = new URL(file, loaderUrl);
  return get(url)
    .catch(() => get(url, "reload"))
    .catch(() => get(addRetryQuery(url)))
    .catch((error) => Promise.reject(`cannot load ${file}: ${error}`));
};

/**
 * Reads the configuration of the loader that the server has now, since a
 * deploy deletes the previous build's files. It returns undefined on failure.
 * @type {(loaderUrl: string) => Promise<Config | undefined>}
 */
export const fetchLatestConfig = async (loaderUrl) => {
  try {
    const response = await fetchFile(addRetryQuery(new URL(loaderUrl)));
    const [, literal] = (await response.text()).match(/CONFIG = JSON.parse\((.*)\)/) ?? [];
    return JSON.parse(JSON.parse(literal));
  } catch {
    // The caller reports the original failure.
  }
};

/** Distinguishes a page that forbids WebAssembly from a failed download. */
export const canCompile = () => {
  try {
    const emptyModule = Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0);
    return !!new WebAssembly.Module(emptyModule);
  } catch {
    return false;
  }
};

/**
 * Returns url with a unique query. That misses the HTTP cache and a service worker's
 * cache, and makes the server send a whole module, not a dictionary patch.
 * @param {URL} url
 */
const addRetryQuery = (url) => {
  const unique = new URL(url);
  unique.search += (url.search && "&") + "retry=" + Math.random();
  return unique;
};

/** @type {(url: URL, cache?: RequestCache) => Promise<Response>} */
const fetchFile = async (url, cache) => {
  const response = await fetch(url, { cache });
  if (!response.ok) throw "the server answered " + response.status;
  return response;
};

/** @type {(url: URL, cache?: RequestCache) => Promise<WebAssembly.Module>} */
export const compileModule = async (url, cache) => {
  const response = await fetchFile(url, cache);
  const type = response.headers.get("content-type");
  if (type?.includes("html")) throw "the server sent an HTML page in its place";
  // Streaming requires the right type, which not every server sends.
  const headers = { "content-type": "application/wasm" };
  const typed = type === headers["content-type"] ? response : new Response(response.body, { headers });
  return WebAssembly.compileStreaming(typed).catch((error) => Promise.reject("it is cut short or damaged: " + error));
};

/** @type {(url: URL, cache?: RequestCache) => Promise<{go: Go, url: string}>} */
const importRuntime = async (url, cache) => {
  if (cache) await (await fetchFile(url, cache)).text();
  return { go: await createRuntime(url), url: url.href };
};

/** @type {(url: URL, cache?: RequestCache) => Promise<{compileInWorker: CompileInWorker}>} */
const importWorkerScript = async (url, cache) => {
  if (cache) await (await fetchFile(url, cache)).text();
  return import(url + (cache ? "#" + Math.random() : "")); // import() remembers a URL's failure
};
