// Confirm's modal dialog, and the queue of prompts that wait for it.

import { absorbTrailingInput } from "./gesture.js";
import { listenForAnswer } from "./input.js";
import { createView } from "./view.js";

/**
 * The text of a dialog.
 * @typedef {{title: string, message?: string, approve: string, decline: string}} Prompt
 */

/**
 * Only the user's own input gives "approved" or "declined". A dialog that times out,
 * is aborted, or is closed or removed by the page is "unanswered".
 * @typedef {"approved" | "declined" | "unanswered"} Answer
 */

const timeoutMillis = 120000;
const removalPollMillis = 250;

/** @type {Promise<unknown>} */
let queueTail = Promise.resolve();

/**
 * Shows prompt after all earlier prompts have closed. It settles as soon as signal aborts, even in the queue.
 * @type {(prompt: Prompt, signal: AbortSignal) => Promise<Answer>}
 */
export const showDialog = (prompt, signal) =>
  new Promise((resolve, reject) => {
    const abort = () => resolve("unanswered");
    if (signal.aborted) return abort();
    signal.addEventListener("abort", abort);
    queueTail = queueTail.then(() => (signal.aborted ? "unanswered" : openDialog(prompt, signal))).then(resolve, reject);
  });

/** @type {(prompt: Prompt, signal: AbortSignal) => Promise<Answer>} */
const openDialog = (prompt, signal) =>
  new Promise((resolve) => {
    const previousFocus = document.activeElement;
    const view = createView(prompt);
    const { dialog } = view;
    const listeners = new AbortController();
    /** @param {Answer} answer */
    const close = (answer) => {
      listeners.abort();
      clearTimeout(timeout);
      clearInterval(removalPoll);
      absorbTrailingInput([view.approve, view.decline], previousFocus);
      dialog.close(); // restores the focus
      dialog.remove();
      resolve(answer);
    };
    const closeUnanswered = () => close("unanswered");
    const timeout = setTimeout(closeUnanswered, timeoutMillis);
    const removalPoll = setInterval(() => dialog.matches(":modal") || closeUnanswered(), removalPollMillis); // removal fires no event
    signal.addEventListener("abort", closeUnanswered, { signal: listeners.signal });
    listenForAnswer(view, close, listeners.signal);

    dialog.showModal();
    // A user who was at a control may be about to press Enter, which must not press a button.
    const initialFocus = previousFocus === document.body ? view.decline : dialog;
    initialFocus.focus({ preventScroll: true });
    dialog.scrollTop = 0;
  });
