// window.webmcpGo, the API for the page's own code.

import { PageCall } from "./call.js";
import { serializeInput } from "./files.js";
import { dispatchPageCall } from "./tools.js";

/** @type {Map<string, Function>} */
const functions = new Map();

/** @type {WebmcpGo} */
export const webmcpGo = {
  callTool: (name, input, options) =>
    new Promise((resolve, reject) => {
      const call = new PageCall({ name }, input, options, (result) => {
        const { isError, code, outcome, content } = result;
        if (isError) reject(Object.assign(new Error(content?.[0].text), { code, outcome }));
        else resolve(result);
      });
      try {
        call.json = serializeInput(input, call.blobs);
      } catch (error) {
        return call.fail(`The arguments are not JSON: ${error}.`, "invalid_input");
      }
      dispatchPageCall(call);
    }),

  exposeFunction(name, fn) {
    functions.set(name, fn);
  },
};

/** @type {PageScript["callFunction"]} */
export const callFunction = async (name, json) => {
  const fn = functions.get(name);
  if (!fn) throw "the page has not passed this name to webmcpGo.exposeFunction";
  return JSON.stringify(await fn(...JSON.parse(json))) ?? "null";
};
