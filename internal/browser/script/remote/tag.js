// Finds the script tag that says which tools the page has, and makes requests with its query.

/** The tag that loaded this script. It is null in a module script. */
export const firstTag = /** @type {HTMLScriptElement} */ (document.currentScript);

/** @param {HTMLScriptElement} tag */
export const getServerUrl = (tag) => tag.src.split("?")[0];

/** Where requests go, if the tag's own address redirects. */
let redirectTarget = "";

/** @param {string} address */
export const setRedirectTarget = (address) => (redirectTarget = address.split("?")[0]);

/** Returns the document's last tag for this server. */
export const getCurrentTag = () => [...document.scripts].filter((tag) => getServerUrl(tag) === getServerUrl(firstTag)).pop();

/**
 * Makes a request with the query of a tag's src, the visitor's cookies and the page's
 * CSRF token. Unless init says otherwise, a redirect is a response with status 0.
 * @type {(src: string, parameters: Record<string, string>, init: RequestInit) => Promise<Response>}
 */
export const sendRequest = (src, parameters, init) => {
  const url = new URL(redirectTarget || src);
  url.search = new URL(src).search;
  url.searchParams.delete("script");
  for (const name in parameters) url.searchParams.set(name, parameters[name]);
  /** @type {Record<string, string>} */
  const headers = { accept: "application/json", "content-type": "application/json" };
  /** @type {HTMLMetaElement | null} */
  const meta = document.querySelector('meta[name="csrf-token"]');
  if (meta?.content) headers[meta.dataset.header || "X-CSRF-Token"] = meta.content;
  return fetch(url, { headers, credentials: "include", redirect: "manual", ...init });
};

/** @param {Response} response */
export const requiresSignIn = ({ status }) => status === 0 || status === 401 || status === 403;
