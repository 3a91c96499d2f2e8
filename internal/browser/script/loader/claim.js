// Keeps to one program for each app in a document. Turbo and htmx run a script in
// the body again at each swap, and after a deploy it may be a later build.

/**
 * Passes a tag to the document's loader for the same app. If there is none, or it
 * returns false because its program has ended, accept gets this tag and later ones.
 *
 * An app is known by its script's path and, since a deploy may rename the
 * script, by the names in its tools.json.
 * @type {(config: Config, script: HTMLScriptElement, accept: (config: Config, script: HTMLScriptElement) => boolean) => void}
 */
export const claimApp = (config, script, accept) => {
  const loaders = (window["webmcp:loaders"] ??= new Map());
  const path = script.src.split(/[?#]/)[0];
  const names = config.tools.map((tool) => tool.name).join() || path;
  if (loaders.get(path)?.(config, script) || loaders.get(names)?.(config, script)) return;
  loaders.set(path, accept).set(names, accept);
  accept(config, script);
};
