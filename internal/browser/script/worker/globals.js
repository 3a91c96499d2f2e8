// The worker's globals: a copy of what the library reads of the document, and diagnostics for the rest.

/** @import {DocumentState} from "./messages.js" */

/** @type {DocumentState} */
let state;

/** Go's jsbridge.Document returns it. It answers only the library's own two queries. */
const documentCopy = Object.assign(new EventTarget(), {
  baseURI: "",
  hidden: false,
  querySelector: () => state.csrfMeta,
  querySelectorAll: () => state.tokenMetas,
});

/** @type {(update: DocumentState, eventType?: string) => void} eventType names the page's event that caused the update. */
export const updateDocument = (update, eventType) => {
  state = { ...state, ...update };
  documentCopy.baseURI = state.baseURI;
  documentCopy.hidden = state.hidden;
  if (eventType) documentCopy.dispatchEvent(new Event(eventType));
};

/** @param {DocumentState} initialState */
export const installDocument = (initialState) => {
  updateDocument(initialState);
  Reflect.set(self, "webmcp:document", documentCopy);

  // net/http's relative URLs mean what they mean in the page.
  const { fetch } = self;
  self.fetch = (input, init) => fetch((typeof input === "string" && URL.parse(input, state.baseURI)) || input, init);

  // A getter that throws would unwind through Go. On undefined, syscall/js panics, and the call fails.
  for (const name of ["document", "window", "localStorage", "sessionStorage"]) {
    const message =
      `webmcp: Go read "${name}", which does not exist in a worker (data-worker); ` +
      "use webmcp.CallPageFunction and webmcpGo.exposeFunction to reach the page";
    Object.defineProperty(self, name, { get: () => console.error(message), configurable: true });
  }
};

/**
 * Passes text on to the page's console, where error monitoring and the webmcp command read it.
 * @param {(level: string, args: string[]) => void} forward
 */
export const forwardConsole = (forward) => {
  for (const level of /** @type {const} */ (["log", "warn", "error"])) {
    const original = console[level];
    console[level] = (...args) => (args.every((arg) => typeof arg === "string") ? forward(level, args) : original(...args));
  }
};
