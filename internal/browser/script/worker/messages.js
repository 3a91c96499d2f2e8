// Messages between the page and the worker. A message is the name of a handler on the other
// side, followed by its arguments. Both sides run this file, so the protocol has no version.

/** @typedef {{postMessage(message: unknown, options?: StructuredSerializeOptions): void, onmessage: ((event: MessageEvent) => void) | null}} Port */

/**
 * What Go reads of the page. A worker has no access to the document, so the page sends copies.
 * @typedef {object} DocumentState
 * @property {string} baseURI
 * @property {boolean} hidden
 * @property {{content: string, dataset: {header?: string}} | undefined} csrfMeta
 * @property {{content: string}[]} [tokenMetas] The origin-trial tokens.
 */

/** @type {(port: Port, handlers: Record<string, (...args: any[]) => unknown>) => void} */
export const handleMessages = (port, handlers) => {
  port.onmessage = ({ data: [name, ...args] }) => handlers[name](...args);
};

/**
 * Returns the members of a thrown value that Go reads. Not every value can be cloned.
 * @param {any} error
 */
export const describeError = (error) => (error instanceof Object ? { name: String(error.name ?? ""), message: String(error.message ?? "") } : String(error));
