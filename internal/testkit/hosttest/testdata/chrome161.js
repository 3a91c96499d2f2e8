// A test double of Chrome 161, over the browser's own modelContext. Its toolManager
// takes naturalLanguageProperties with boolean hints, and a second argument
// {signal, exposedTo}. It has no ToolSource and no ToolExecutionError, and both
// objects share one list of tools.
if ("modelContext" in Document.prototype) {
  const getModelContext = Object.getOwnPropertyDescriptor(Document.prototype, "modelContext").get.bind(document);
  const registerNatively = ModelContext.prototype.registerTool;

  class ToolManager {}
  const methods = {
    async registerTool({ name, execute, naturalLanguageProperties }, { signal, exposedTo } = {}) {
      const { title, description, inputSchema, outputSchema, annotations } = naturalLanguageProperties;
      if (!inputSchema || !outputSchema) throw new TypeError("inputSchema and outputSchema are required.");
      const tool = { name, title, description, inputSchema, outputSchema, annotations, execute };
      await registerNatively.call(getModelContext(), tool, { signal, exposedTo });
    },
    waitForToolsUntil(promise) {
      Promise.resolve(promise).catch(() => {});
    },
  };
  // A bound function prints as native code.
  ToolManager.prototype.registerTool = methods.registerTool.bind(null);
  ToolManager.prototype.waitForToolsUntil = methods.waitForToolsUntil.bind(null);
  ModelContext.prototype.waitForToolsUntil ??= ToolManager.prototype.waitForToolsUntil;

  const toolManager = new ToolManager();
  Object.defineProperty(window, "toolManager", { get: () => toolManager, configurable: true, enumerable: true });
  window.ToolManager = ToolManager;
}
