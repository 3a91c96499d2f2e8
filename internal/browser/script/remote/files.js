// Files to and from a server, which takes and returns data URLs.

/** The Handler accepts 4 MiB of arguments, and base64 adds a third. */
const maxFileBytes = 3 << 20;

/**
 * Returns the call's arguments as JSON, with a data URL for each Blob. It throws a message for the caller.
 * @param {Call} call
 */
export const encodeArguments = async ({ json, input, blobs }) => {
  if (blobs.reduce((sum, blob) => sum + blob.size, 0) > maxFileBytes) throw "a server's tool accepts at most 3 MiB of files";
  const urls = await Promise.all(blobs.map(toDataUrl));
  return json?.replace(/"data:;attachment=(\d+),"/g, (reference, index) => JSON.stringify(urls[index]) ?? reference) ?? JSON.stringify(input ?? {});
};

/** @param {Blob & {name?: string}} blob */
const toDataUrl = async (blob) => {
  const type = encodeURI(blob.type).replaceAll(",", "%2C");
  return `data:${type};name=${encodeURIComponent(blob.name ?? "")};base64,${new Uint8Array(await blob.arrayBuffer()).toBase64()}`;
};

/** @type {(call: Call, reply: Reply) => void} */
export const attachFiles = (call, { files = [] }) => {
  for (const { path, url } of files) call.attachFile(path ?? [], Uint8Array.fromBase64(url.slice(url.indexOf(",") + 1)));
};
