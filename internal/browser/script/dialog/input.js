// Distinguishes the user's answer from clicks and keys that were meant for the page.

import { answerKeys, captureEvents, gestureMillis, inputEventTypes } from "./gesture.js";

/** @import {Answer} from "./dialog.js" */
/** @import {View} from "./view.js" */

/** The page's own modal components would close, or block scrolling, if they saw these on the dialog. */
const isolatedEventTypes = [...inputEventTypes, "focusin", "wheel", "touchmove", "cancel", "close"];

/**
 * Calls close with the answer, unless signal aborts first. Only a trusted click approves, and only
 * after an interval with no other input: a script can cause trusted submit and close events, but no trusted click.
 * @type {(view: View, close: (answer: Answer) => void, signal: AbortSignal) => void}
 */
export const listenForAnswer = ({ dialog, approve, decline }, close, signal) => {
  let armedAt = Infinity;
  queueMicrotask(() => (armedAt = performance.now() + gestureMillis)); // after the caller has opened the dialog, which takes a layout
  let wasPressEarly = false;

  /** @param {Event} event */
  const isEarly = (event) => event.timeStamp < armedAt;

  /** @param {Event} event */
  const restartGuard = (event) => {
    armedAt = Math.max(armedAt, event.timeStamp + gestureMillis);
  };

  /** @param {Event} event */
  const onPress = (event) => {
    wasPressEarly = isEarly(event);
    if (wasPressEarly) restartGuard(event);
  };

  /** @param {KeyboardEvent} event */
  const onKeyDown = (event) => {
    const isAnswerKey = answerKeys.includes(event.key);
    const isTyping = !event.ctrlKey && !event.metaKey && /^(\S|Backspace)$/u.test(event.key);
    const isEarlyControlKey = isEarly(event) && (isAnswerKey || event.key === "Tab");
    if (isTyping || isEarlyControlKey) {
      if (isEarlyControlKey) event.preventDefault();
      restartGuard(event);
      dialog.focus({ preventScroll: true }); // so that a later space or Enter presses no button
    } else if (isAnswerKey && event.repeat) {
      event.preventDefault();
    } else if (event.key === "Escape") {
      event.preventDefault(); // or the browser would close the page's own dialog, once this one is gone
      close("declined");
    } else {
      onPress(event);
    }
  };

  /** @param {MouseEvent} event */
  const onClick = (event) => {
    const target = /** @type {Node} */ (event.target);
    const endsDoubleClick = isEarly(event) && event.detail > 1;
    const isDeliberate = event.isTrusted && !wasPressEarly && !isEarly(event);
    if (event.isTrusted) wasPressEarly = false;
    if (decline.contains(target) && !endsDoubleClick) close("declined");
    if (approve.contains(target) && isDeliberate) close("approved");
  };

  /** @param {KeyboardEvent & MouseEvent} event */
  const onEvent = (event) => {
    const isTrustedPress = event.isTrusted && (event.type === "keydown" || event.type === "pointerdown");
    if (!event.composedPath().includes(dialog)) {
      if (isTrustedPress) restartGuard(event); // it may be half of a double click on a dialog that covers this one
      return;
    }
    event.stopPropagation();
    if (event.type === "click") onClick(event);
    else if (event.type === "cancel") close("declined"); // a phone's back gesture
    else if (event.type === "close") close("unanswered");
    else if (isTrustedPress && event.type === "keydown") onKeyDown(event);
    else if (isTrustedPress) onPress(event);
  };
  captureEvents(isolatedEventTypes, onEvent, signal);
};
