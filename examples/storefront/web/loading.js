// What the page does without Go. It comes before the loader, so that it misses no event.
(() => {
  const root = document.documentElement;

  /** @typedef {{title: string, description: string, symbol: string, variants: Record<string, [color: string, price: string]>}} Preview */
  /** @type {Promise<Preview[]> | undefined} */
  let previews;
  const parsed = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));

  /** @type {(id: string) => Promise<void>} Paints a product or a variant, unless Go has started. */
  const showPreview = async (id) => {
    previews ??= fetch("previews.json").then((response) => response.json()).catch(() => []); // Go shows it later in any case
    const product = (await previews).find(({ variants }) => Object.hasOwn(variants, id));
    await parsed;
    const article = document.querySelector("[data-loading] .product");
    if (!product || !article || location.hash !== `#/product/${id}`) return;
    const [color, price] = product.variants[id];
    const [svg, use, heading, priceText, description] = article.querySelectorAll("svg, use, h1, p");
    svg.setAttribute("class", `art ${color}`);
    use.setAttribute("href", `art.svg#${product.symbol}`);
    heading.textContent = product.title;
    priceText.textContent = price;
    description.textContent = product.description;
    root.dataset.preview = "product";
  };

  // index.html has the first screen of the home page, and an empty one for a product.
  const showRoute = () => {
    const isHome = ["", "#/", "#/browse"].includes(location.hash);
    root.dataset.preview = isHome ? "home" : "none";
    const [, view, id] = location.hash.split("/");
    const hasGoStarted = document.readyState !== "loading" && !document.querySelector("[data-loading]");
    if (view === "product" && !hasGoStarted) showPreview(id);
  };
  showRoute();
  addEventListener("hashchange", showRoute);

  // A search only changes the route, so it works before Go has started, too.
  addEventListener("submit", (event) => {
    const input = /** @type {HTMLFormElement} */ (event.target).search;
    if (!input) return;
    event.preventDefault();
    input.defaultValue = input.value.trim(); // as Go would render it, so that Go keeps any further typing
    location.hash = `#/search/${encodeURIComponent(input.defaultValue.toWellFormed())}`;
  });

  addEventListener("webmcp:error", () => root.classList.add("failed"));
  addEventListener("webmcp:ready", () => root.classList.remove("failed"));
  addEventListener("error", (event) => {
    if (event.target instanceof HTMLScriptElement && event.target.src.endsWith("/webmcp.js")) root.classList.add("failed");
  }, { capture: true });
  addEventListener("click", (event) => {
    if (event.target === document.getElementById("reload")) location.reload();
  });
})();
