// Keeps the browser's list in step with the server's, through swaps, sign-ins and deploys.

import { firstTag, getCurrentTag, requiresSignIn, sendRequest, setRedirectTarget } from "./tag.js";

/** How long a result waits for the new list. */
const relistTimeoutMillis = 5000;

/** Identifies the memory store of the instance that served the latest list. */
export let epoch = "";

/** @type {Provider} */
let provider;

/** @type {(call: Call) => void} */
let receive;

/**
 * Lists the tools that came with the script, and from then on those of whichever tag the page has.
 * @param {PageScript} page
 * @param {(call: Call) => void} receiver
 */
export const syncTools = (page, receiver) => {
  provider = page.createProvider(() => relist(false));
  receive = receiver;
  /** @type {HTMLScriptElement | undefined} */
  let known = firstTag;
  let knownSrc = firstTag.src;
  const checkTag = () => {
    const tag = getCurrentTag();
    provider.setHidden(tag?.dataset.tools === "off");
    if (tag === known && (!tag || tag.src === knownSrc)) return;
    // Turbo keeps old tags in the head, and would not run this one again on the way back.
    if (tag !== known && tag?.parentNode === document.head && known?.parentNode === document.head) known.remove();
    known = tag;
    knownSrc = tag?.src ?? "";
    page.waitForToolsUntil(relist());
  };
  provider.setHidden(firstTag.dataset.tools === "off");
  if (getCurrentTag() === firstTag) page.waitForToolsUntil(hasServiceWorker() ? relistOrUse(CONFIG) : offerTools(CONFIG));
  checkTag();
  new MutationObserver(checkTag).observe(document, { subtree: true, childList: true, attributeFilter: ["src", "data-tools"] });
  document.addEventListener("turbo:morph", () => relist()); // a new page, as after a sign-in, that keeps the old tag
  // The person may have signed in or out in another tab. If the session has just
  // expired, the tools stay, so that a call tells the agent what to do.
  // Without WebMCP no agent reads the list, so those visitors save the request.
  page.whenApiAppears(() => document.addEventListener("visibilitychange", () => document.hidden || relist(false)));
};

/** A service worker may cache this script, with the list of an earlier session, whatever its headers say. */
const hasServiceWorker = () => {
  try {
    return !!navigator.serviceWorker?.controller;
  } catch {
    return false; // a sandboxed frame may not read the property
  }
};

/** @param {ToolList} fallback The list to offer if the server cannot be reached. */
const relistOrUse = (fallback) => {
  fallbackList = fallback;
  return relist();
};

/** @type {ToolList | undefined} */
let fallbackList;

/** @param {ToolList} list */
const offerTools = ({ tools, epoch: listEpoch = "" }) => {
  epoch = listEpoch;
  for (const name of provider.getToolNames()) {
    if (!tools.some((tool) => tool.name === name)) provider.withdraw(name);
  }
  return Promise.all(tools.map((tool) => provider.offer(tool, receive).catch((error) => console.error(`webmcp: ${tool.name}: ${error}`))));
};

/** @type {Promise<unknown>} */
let lastRelist = Promise.resolve();

/** @type {Promise<unknown> | undefined} */
let queuedRelist;

let rejectionEmptiesList = false;

/**
 * Lists what the server offers now. Requests go one at a time, and callers share the next. It never rejects.
 * @param {boolean} emptyIfRejected Whether a visitor who is asked to sign in loses the tools.
 */
export const relist = (emptyIfRejected = true) => {
  rejectionEmptiesList ||= emptyIfRejected;
  if (queuedRelist) return queuedRelist;
  lastRelist = lastRelist.then(fetchAndOffer);
  queuedRelist = lastRelist;
  return lastRelist;
};

const fetchAndOffer = async () => {
  const emptyList = { tools: [] };
  const listIfRejected = rejectionEmptiesList ? emptyList : undefined;
  rejectionEmptiesList = false;
  queuedRelist = undefined;
  const src = getCurrentTag()?.src;
  // If the request fails, the old list stays, and the server authorizes every call.
  const list = src ? await fetchList(src).then((fetched) => fetched ?? listIfRejected, () => fallbackList) : emptyList;
  fallbackList = undefined;
  if (list && getCurrentTag()?.src === src) await offerTools(list);
};

/** @type {(src: string) => Promise<ToolList | undefined>} It returns nothing if the visitor is asked to sign in. */
const fetchList = async (src) => {
  const response = await requestList(src, "manual");
  return requiresSignIn(response) ? followRedirect(src, response) : readList(response);
};

/** @type {(src: string, redirect: RequestRedirect) => Promise<Response>} */
const requestList = (src, redirect) => {
  const cacheKey = hasServiceWorker() ? `${Math.random()}` : "";
  return sendRequest(src, { "webmcp-list": cacheKey }, { redirect, signal: AbortSignal.timeout(relistTimeoutMillis) });
};

/** @type {(response: Response) => Promise<ToolList>} It rejects for a body that is not a list. */
const readList = async (response) => {
  const list = await response.json();
  return { ...list, tools: [...list.tools] };
};

/**
 * Distinguishes a redirect to the Handler, as from /tools to /tools/, from one to a sign-in page.
 * For the first it returns the list, and later requests go straight there.
 * @type {(src: string, response: Response) => Promise<ToolList | undefined>}
 */
export const followRedirect = async (src, response) => {
  if (response.status) return;
  try {
    const followed = await requestList(src, "follow");
    const list = await readList(followed);
    if (!followed.redirected) return;
    setRedirectTarget(followed.url);
    return list;
  } catch {
    // It leads to a page, or to another site.
  }
};
