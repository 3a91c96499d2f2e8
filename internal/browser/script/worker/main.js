// The script for data-worker, an ES module that only such pages download. The loader
// imports it for compileInWorker, which starts the same file as the worker's script.

import { serveProgram } from "./program.js";

export { compileInWorker } from "./relay.js";

if (!globalThis.document) serveProgram();
