/**
 * Compares JSON values, ignoring key order. A Blob equals only itself.
 * @type {(a: any, b: any) => boolean}
 */
export const isEqual = (a, b) => {
  if (a === b) return true;
  return isContainer(a) && isContainer(b) && Object.keys({ ...a, ...b }).every((key) => isEqual(a[key], b[key]));
};

/** @param {unknown} value */
const isContainer = (value) => typeof value === "object" && value !== null && !(value instanceof Blob);
