// Navigation that loses no result: new calls fail, open calls finish, and then the page leaves.

import { findApi } from "./api.js";
import { openCalls } from "./call.js";
import { waitForDelivery } from "./deferral.js";

/** How long open calls get to finish. */
const drainTimeoutMillis = 5000;

/** How long calls fail if the document stays. After a download or a 204, a browser gives no sign that it does. */
const leavingTimeoutMillis = 20000;

export const leavingMessage = "The page is changing; wait, then list the tools again.";

let leavingUntil = 0;

export const isLeaving = () => Date.now() < leavingUntil;

/**
 * Starts to navigate, or returns the reason why it cannot.
 * @param {string} destination An https URL, or a URL relative to the page's address, whatever <base> says.
 */
export const startNavigation = (destination) => {
  if (isLeaving()) return "Another call is already navigating, so this call's page did not open; wait, then list the tools again.";
  const url = URL.parse(destination, location.href);
  if (!url || !(url.origin === location.origin || /^https:/i.test(destination))) return "The page cannot open this call's URL.";
  drainAndNavigate(url);
};

/** @param {URL} url */
const drainAndNavigate = async (url) => {
  const deadline = Date.now() + drainTimeoutMillis;
  leavingUntil = deadline + leavingTimeoutMillis;
  while (openCalls.size && Date.now() < deadline) await waitForDelivery(findApi());
  for (const call of openCalls) call.fail(leavingMessage);
  await waitForDelivery(findApi());
  leavingUntil = Date.now() + leavingTimeoutMillis;
  assignLocation(url);
};

/**
 * Calls are accepted again if the navigation stays within the document or is
 * stopped, and when the user returns to the page in the back-forward cache.
 * @param {URL} url
 */
const assignLocation = (url) => {
  const { navigation } = window;
  const listeners = new AbortController();
  const acceptCalls = () => {
    listeners.abort();
    leavingUntil = 0;
  };
  /** @type {(target: EventTarget | undefined, type: string, listener: (event: any) => unknown) => void} */
  const listen = (target, type, listener) => target?.addEventListener(type, listener, { signal: listeners.signal });
  listen(window, "pageshow", (event) => event.persisted && acceptCalls());

  // navigateerror also fires when another navigation begins: this one ends an earlier one
  // that got a 204, and history.replaceState seems to end this one, though the page still
  // leaves. So it was stopped only if no other has begun by the next task.
  /** @type {AbortSignal | undefined} */
  let latestSignal;
  listen(navigation, "navigate", (event) => (latestSignal = event.signal));
  listen(navigation, "navigateerror", () => setTimeout(() => latestSignal?.aborted && acceptCalls()));

  const entry = navigation?.currentEntry;
  const href = location.href;
  location.assign(url);
  if (navigation?.currentEntry !== entry || navigation?.transition) listen(navigation, "navigatesuccess", acceptCalls);
  if (!navigation && url.hash && href.split("#")[0] === url.href.split("#")[0]) acceptCalls();
};
