// A host like ChatGPT's: a plain object with no events and no signal for
// execute, which lists schemas as text and rejects with an empty object.
{
  const native = Object.getOwnPropertyDescriptor(Document.prototype, "modelContext").get.bind(document);
  const blank = () => Promise.reject({});
  const own = async () => (await native().getTools()).filter((tool) => tool.window === window);
  const context = {
    registerTool: (tool, options) =>
      native().registerTool({ ...tool, execute: (input) => tool.execute(input) }, { signal: options?.signal }).catch(blank),
    getTools: async () =>
      (await own().catch(blank)).map(({ name, title, description, annotations, inputSchema }) => ({
        name, title, description, annotations, inputSchema: JSON.stringify(inputSchema),
      })),
    executeTool: async ({ name }, input) =>
      native().executeTool((await own()).find((tool) => tool.name === name), structuredClone(input)).catch(blank),
  };
  Object.defineProperty(Document.prototype, "modelContext", { get: () => context, configurable: true });
}
