// Keeps one part of a prompt, such as a name that a third party chose, from
// reordering the rest, covering it or pushing it out of view.

const directionControls = /\p{Bidi_Control}/gu;
const longWhitespace = /(?:[^\S\n]|[\p{DI}\u2800]){16,}/gu;
const blankLines = /\n[\s\p{DI}\u2800]*\n/gu;
const stackedMarks = /(\p{M}{4})\p{M}+/gu;

/** The Unicode blocks of the scripts that are written from right to left. */
const rightToLeft = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefe\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]";
const rightToLeftBeforeNumber = RegExp(`${rightToLeft}(?=(?:(?!${rightToLeft})\\P{L})*\\d)`, "gu");

/**
 * Returns text as it may be shown in an element whose CSS direction is given.
 * @type {(text: string, direction: string) => string}
 */
export const sanitizeText = (text, direction) => {
  const compact = text
    .replace(directionControls, "")
    .replace(longWhitespace, " ")
    .replace(blankLines, "\n\n")
    .replace(stackedMarks, "$1");
  // Without a left-to-right mark, the numbers after a Hebrew or Arabic name would join it and be reordered.
  return direction === "ltr" ? compact.replace(rightToLeftBeforeNumber, "$&\u200e") : compact;
};
