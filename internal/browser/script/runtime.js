// Go's wasm_exec.js, kept from the page's globals when the webmcp loader imports it.
// As a classic script it defines the global Go, as usual.
"use strict";
((/** @type {any} */ page, isImported) => {
  // These declarations take the place of the page's for the code below.
  const { crypto, performance, TextEncoder, TextDecoder } = page;
  let globalThis = isImported ? { crypto, performance, TextEncoder, TextDecoder } : page;
  let Reflect = page.Reflect;
  var fs;

  // WASM_EXEC

  const own = globalThis;
  fs = own.fs;
  globalThis = page;
  if (!isImported) return;
  page["webmcp:Go"] = own.Go;

  // Package syscall reads each of these once, at start. All later reads find the page's.
  const unread = new Set(["fs", "process", "path"]);
  Reflect = Object.create(page.Reflect);
  Reflect.get = (/** @type {object} */ target, /** @type {string} */ name) => {
    const isOwn = target === page && unread.delete(name);
    if (!unread.size) Reflect = page.Reflect;
    return isOwn ? own[name] : page.Reflect.get(target, name);
  };
})(globalThis, this === undefined);
