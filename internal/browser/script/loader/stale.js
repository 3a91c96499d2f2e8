// Warns the developer when tools.json and the program disagree.

import { isEqual } from "../page/equal.js";

/**
 * The tools of tools.json, by name.
 * @type {Map<string, Tool>}
 */
let expected = new Map();

/**
 * The names that Go has registered exactly as tools.json defines them.
 * @type {Set<string>}
 */
const confirmed = new Set();

/** @param {Tool[]} tools */
export const setExpectedTools = (tools) => {
  expected = new Map(tools.map((tool) => [tool.name, tool]));
};

/** @param {Tool} tool */
export const recordRegistration = (tool) => {
  if (isEqual(tool, expected.get(tool.name))) confirmed.add(tool.name);
};

/**
 * A tool of tools.json that Go lacks, or defines otherwise, proves the file stale. One
 * that only Go has proves nothing, as it may be this visitor's, but is named with the rest.
 * @param {string[]} names All tool names when start-up ends.
 */
export const warnIfStale = (names) => {
  const unconfirmed = names.filter((name) => !confirmed.has(name));
  if (!unconfirmed.some((name) => expected.has(name))) return;
  for (const name of unconfirmed) console.warn(`webmcp: tools.json is stale for "${name}"; run "webmcp check --update"`);
};
