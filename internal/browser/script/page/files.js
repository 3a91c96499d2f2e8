// Files in a call's arguments and result; see Go's package attachment.

/**
 * Returns input as JSON. Each Blob is appended to blobs, and replaced by a reference to its index.
 * @type {(input: unknown, blobs: Blob[]) => string}
 */
export const serializeInput = (input, blobs) =>
  JSON.stringify(input ?? {}, (_, value) => (value instanceof Blob ? `data:;attachment=${blobs.push(value) - 1},` : value));

/**
 * Returns a copy of result with a File in place of the descriptor at each path.
 * @type {(result: Result, files: [path: string[], data: BlobPart][]) => Result}
 */
export const insertFiles = (result, files) => {
  /** @type {Record<string, any>} */
  const root = { result: structuredClone(result) };
  for (const [path, data] of files) {
    const keys = ["result", ...path];
    const key = /** @type {string} */ (keys.pop());
    const parent = keys.reduce((value, name) => value[name], root);
    parent[key] = new File([data], parent[key].name, { type: parent[key].type });
  }
  return root.result;
};
