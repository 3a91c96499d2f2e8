// Passes a call's arguments to Go without creating an object that Go must track.

const encoder = new TextEncoder();

export const argumentBuffer = new Uint8Array(12288);

/**
 * Writes the input of call to argumentBuffer as JSON, and returns its size. Input that may not fit is returned as a new array.
 * @type {(call: Call) => number | Uint8Array}
 */
export const writeArguments = ({ json, input }) => {
  const text = json ?? JSON.stringify(input) ?? "";
  const maxSize = 3 * text.length;
  return maxSize > argumentBuffer.length ? encoder.encode(text) : encoder.encodeInto(text, argumentBuffer).written;
};
