// The search tool in plain JavaScript, with no checks.
{
  /** @type {object[]} */
  const products = [];
  const tool = {
    name: "search",
    description: "Find products by keyword.",
    inputSchema: {
      type: "object",
      properties: {
        query: { type: "string", minLength: 1, description: "Words to look for." },
        category: { type: "string", enum: ["mugs", "tea"] },
        max_price: { type: "number", minimum: 0 },
        limit: { type: "integer", minimum: 1, maximum: 1000 },
      },
      required: ["query"],
    },
    /** @param {any} input */
    async execute({ query, limit }) {
      for (let i = products.length; i < limit; i++) {
        const description = "A stoneware mug with a wide handle.";
        const rating = (30 + (i % 20)) / 10;
        const tags = ["mugs", "gifts"];
        products.push({ id: "p" + i, title: "Mug " + i, description, price: 1200 + i, rating, in_stock: i % 3 > 0, tags });
      }
      return { query, products: products.slice(0, limit) };
    },
  };
  document.modelContext?.registerTool(tool);
}
