// Keeps the rest of a gesture, such as the second half of a double click or a held
// key, from reaching what is under a dialog that has just closed.

/** Input that follows other input within this interval belongs to the same gesture. */
export const gestureMillis = 500;

/** How far from a button a repeated click or tap may land. */
const driftPixels = 48;

/** The keys that answer a dialog, and that also activate or dismiss a page's controls. */
export const answerKeys = [" ", "Enter", "Escape"];

/** The events of a key press, a click or a tap. */
export const inputEventTypes = [
  ...["keydown", "keypress", "keyup", "click", "dblclick"],
  ...["pointerdown", "pointerup", "mousedown", "mouseup", "touchstart", "touchend"],
];

/**
 * Listens to events before the page's elements do, until signal aborts.
 * @type {(types: string[], listener: (event: any) => unknown, signal: AbortSignal) => void}
 */
export const captureEvents = (types, listener, signal) => {
  for (const type of types) addEventListener(type, listener, { capture: true, passive: false, signal });
};

/** Ends the absorption that the previous dialog started. */
let stopAbsorbing = () => {};

/**
 * Discards input until the user starts a new gesture. The buttons must still be displayed.
 * @type {(buttons: Element[], previousFocus: Element | null) => void}
 */
export const absorbTrailingInput = (buttons, previousFocus) => {
  stopAbsorbing();
  const rectangles = buttons.map((button) => button.getBoundingClientRect());
  const listeners = new AbortController();
  const enableFrames = disableFrames(previousFocus);
  let deadline = performance.now() + gestureMillis;
  let frameTimer = setTimeout(enableFrames, gestureMillis);
  stopAbsorbing = () => {
    listeners.abort();
    enableFrames();
  };

  /** @param {KeyboardEvent & PointerEvent} event */
  const startsNewGesture = (event) => {
    const isLate = event.timeStamp >= deadline;
    if (event.type === "keydown") return !answerKeys.includes(event.key) || (isLate && !event.repeat);
    if (event.type === "pointerdown") return isLate || !rectangles.some((rectangle) => isNear(event, rectangle));
    return event.type === "click" && isLate; // assistive technology may click without a press
  };

  /** @param {KeyboardEvent & PointerEvent} event */
  const onInput = (event) => {
    if (!event.isTrusted) return;
    if (startsNewGesture(event)) return stopAbsorbing();
    if (event.key && !answerKeys.includes(event.key)) return; // the page must see a modifier's release
    event.preventDefault();
    event.stopImmediatePropagation();
    deadline = Math.max(deadline, event.timeStamp + gestureMillis);
    clearTimeout(frameTimer);
    frameTimer = setTimeout(enableFrames, gestureMillis);
  };
  captureEvents(inputEventTypes, onInput, listeners.signal);
};

/** @type {(event: PointerEvent, rectangle: DOMRect) => boolean} */
const isNear = ({ clientX, clientY }, { left, right, top, bottom }) =>
  Math.max(left - clientX, clientX - right, top - clientY, clientY - bottom) <= driftPixels;

/**
 * Makes the document's frames inert, since input to a frame bypasses this window's listeners.
 * @type {(previousFocus: Element | null) => () => void} The result undoes it, and may be called again.
 */
const disableFrames = (previousFocus) => {
  const frames = [...document.querySelectorAll("iframe")].filter((frame) => !frame.inert);
  for (const frame of frames) frame.inert = true;
  return () => {
    for (const frame of frames.splice(0)) {
      frame.inert = false;
      if (frame === previousFocus && document.activeElement === document.body) frame.focus();
    }
  };
};
