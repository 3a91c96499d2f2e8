// Builds the dialog's elements.

import { sanitizeText } from "./text.js";

/** @import {Prompt} from "./dialog.js" */

/** @typedef {{dialog: HTMLDialogElement, approve: HTMLElement, decline: HTMLElement}} View */

const className = "webmcp-confirm";

// The rules have no specificity, so any rule of the page wins. Each part scrolls by itself, which
// keeps the title and the buttons visible. A dialog that is not modal is a copy that Turbo or htmx
// restored. Modal components such as Radix's set pointer-events:none on the body, which is inherited.
const styles =
  ":where(.webmcp-confirm){display:none;flex-direction:column;box-sizing:border-box;width:min(28rem,100vw - 2rem);margin:auto;" +
  "padding:1.5rem;border:1px solid #8884;border-radius:.75rem;outline:0;font:1rem/1.45 system-ui,sans-serif;" +
  "overflow-wrap:anywhere;pointer-events:auto}" +
  ":where(.webmcp-confirm:modal){display:flex}" +
  ":where(.webmcp-confirm)::backdrop{background:#0008}" +
  ":where(.webmcp-confirm-title){flex:none;max-height:25vh;overflow:auto;margin:0 0 .5rem;font-size:1.2rem}" +
  ":where(.webmcp-confirm-message){overflow:auto;margin:0;white-space:pre-line}" +
  ":where(.webmcp-confirm-message:not(:empty)){min-height:1.45em}" +
  ":where(.webmcp-confirm-buttons){display:flex;flex-wrap:wrap;justify-content:end;gap:.75rem;margin-top:1.25rem}" +
  ":where(.webmcp-confirm-buttons button){min-height:2.75rem;max-height:20vh;overflow:auto;padding:0 1rem;font:inherit}";

/** @type {CSSStyleSheet | undefined} */
let styleSheet;

/**
 * Adds a closed dialog for prompt to the document.
 * @type {(prompt: Prompt) => View}
 */
export const createView = (prompt) => {
  adoptStyles();
  for (const staleCopy of document.querySelectorAll(`dialog.${className}:not(:modal)`)) staleCopy.remove();
  const dialog = /** @type {HTMLDialogElement} */ (appendPart(document.body ?? document.documentElement, "dialog", ""));
  const title = appendPart(dialog, "h2", "-title", prompt.title);
  const message = appendPart(dialog, "p", "-message", prompt.message);
  const buttons = appendPart(dialog, "div", "-buttons");
  const decline = appendPart(buttons, "button", "-decline", prompt.decline);
  const approve = appendPart(buttons, "button", "-approve", prompt.approve);
  title.id = title.className;
  message.id = message.className;
  dialog.setAttribute("role", "alertdialog");
  dialog.setAttribute("aria-labelledby", title.id);
  dialog.setAttribute("aria-describedby", message.id);
  dialog.tabIndex = -1;
  return { dialog, approve, decline };
};

/** Uses a constructed style sheet, which a CSP allows where it forbids <style>. */
const adoptStyles = () => {
  if (styleSheet && document.adoptedStyleSheets.includes(styleSheet)) return;
  styleSheet = new CSSStyleSheet();
  styleSheet.replaceSync(styles);
  document.adoptedStyleSheets.unshift(styleSheet);
};

/** @type {(parent: Element, tagName: string, classSuffix: string, text?: string) => HTMLElement} */
const appendPart = (parent, tagName, classSuffix, text = "") => {
  const element = parent.appendChild(document.createElement(tagName));
  element.className = className + classSuffix;
  element.textContent = sanitizeText(text, getComputedStyle(element).direction);
  return element;
};
