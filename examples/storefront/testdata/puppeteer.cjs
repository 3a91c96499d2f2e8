// Shops with Puppeteer, and prints what it saw. Arguments: Chrome, URL, Chrome's flags.
const puppeteer = require("puppeteer-core");

(async () => {
  const [executablePath, url, ...args] = process.argv.slice(2);
  const browser = await puppeteer.launch({ executablePath, args });
  try {
    const page = await browser.newPage();
    await page.goto(url);
    const call = async (name, input) => (await page.webmcp.tools().find((tool) => tool.name === name).execute(input)).output;
    console.log(JSON.stringify({
      tools: page.webmcp.tools().length,
      found: (await call("search_catalog", { query: "mug" })).products[0].id,
      subtotal: (await call("update_cart", { lines: [{ variant_id: "everyday-mug-moss", quantity: 2 }] })).subtotal,
      rejected: (await call("search_catalog", { limit: 0 })).code,
      badge: await page.$eval(".badge", (badge) => badge.textContent),
    }));
  } finally {
    await browser.close();
  }
})();
