// Keeps the page consistent with the server.
(() => {
  const timeoutMillis = 10000;

  // Renders the page again. If the session has ended, the response is the sign-in page, which says so.
  const refreshPage = async () => {
    const response = await fetch(location.href, { signal: AbortSignal.timeout(timeoutMillis) });
    if (!response.ok) throw new Error(`status ${response.status}`);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const parts = page.querySelectorAll("body > nav, body > main");
    if (parts.length !== 2) throw new Error("the response is not a page of this site");
    for (const part of parts) document.querySelector(part.localName)?.replaceWith(part);
    document.title = page.title;
  };

  const showRefreshError = () => {
    document.querySelector("[role=alert]")?.replaceChildren("This page could not be updated, and may be out of date. Reload it.");
  };

  // A failed call may have run, or may mean that the session has ended.
  document.addEventListener("webmcp:result", (event) => {
    const { tool, result } = /** @type {CustomEvent} */ (event).detail;
    const needsSession = ["buy_product", "list_orders"].includes(tool);
    if (tool === "cancel_order" || (needsSession && result.isError)) refreshPage().catch(showRefreshError);
  });

  // The back/forward cache may keep a page despite no-store, and it may be another user's.
  addEventListener("pageshow", (event) => {
    if (!event.persisted) return;
    document.body.replaceChildren();
    location.reload();
  });
})();
