// Helpers that give tests an outside caller's view of any host.
{
  const getModelContext = () => document.modelContext ?? navigator.modelContext;
  const usesToolSource = () => globalThis.ToolSource && !getModelContext()?.getTools;

  // api returns the object that tools are registered with.
  globalThis.api = () => (globalThis.ToolManager && globalThis.toolManager) ?? getModelContext();
  globalThis.task = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  globalThis.until = async (test) => {
    while (!(await test())) await task(5);
  };

  // registerTool takes a tool in modelContext's form.
  globalThis.registerTool = (tool, options) => {
    const { title, description, inputSchema = { type: "object" }, outputSchema = {}, annotations: hints } = tool;
    const annotations = hints && {
      ...hints,
      effectHint: hints.consequentialHint ? "consequential" : hints.readOnlyHint ? "none" : hints.effectHint,
      outputTrustHint: hints.untrustedContentHint ? "untrusted" : hints.outputTrustHint,
    };
    const naturalLanguageProperties = { title, description, inputSchema, outputSchema, annotations };
    return api().registerTool({ ...tool, naturalLanguageProperties, signal: options?.signal, exposedToOrigins: options?.exposedTo }, options);
  };

  // An empty frame fires no event, so it counts as empty after several tasks.
  const readToolSource = async (frame) => {
    const controller = new AbortController();
    const source = new ToolSource(frame, { signal: controller.signal });
    const changed = new Promise((resolve) => source.addEventListener("change", resolve));
    for (let i = 0; i < 5 && source.tools.length === 0; i++) await Promise.race([changed, task(5)]);
    const { tools } = source;
    controller.abort();
    return tools;
  };
  const listFrames = (frame) => [frame, ...[...Array(frame.length).keys()].flatMap((i) => listFrames(frame[i]))];

  // listTools returns the host's own objects for the tools of all same-origin frames.
  globalThis.listTools = async () => {
    if (!usesToolSource()) return getModelContext().getTools();
    return (await Promise.all(listFrames(top).map(readToolSource))).flat();
  };
  globalThis.names = async () => (await listTools()).map((tool) => tool.name).sort();

  // onToolChange calls listener after each later change of this document's tools.
  globalThis.onToolChange = async (listener) => {
    if (!usesToolSource()) return getModelContext().addEventListener?.("toolchange", listener);
    const source = new ToolSource(window);
    await readToolSource(window);
    source.addEventListener("change", listener);
  };

  // executeTool returns the JSON of a listed tool's result or failure object. On a
  // host with ToolExecutionError it also checks that a failure is a rejection.
  globalThis.executeTool = async (tool, text = "{}", options) => {
    if (!usesToolSource()) {
      const objectOrText = Object.defineProperty(JSON.parse(text), Symbol.toPrimitive, { value: () => text });
      return getModelContext().executeTool(tool, objectOrText, options);
    }
    let result;
    try {
      result = await tool.execute(JSON.parse(text), options);
    } catch (error) {
      if (error.name !== "ToolExecutionError" || !error.cause?.isError) throw error;
      const { message, ...failure } = error.cause;
      if (message !== failure.content[0].text) throw new Error(`the rejection's message is not the failure's text: ${message}`);
      return JSON.stringify(failure);
    }
    if (result?.isError && result.code) throw new Error(`a failure resolved, and must reject: ${JSON.stringify(result)}`);
    return JSON.stringify(result);
  };
  globalThis.run = async (name, text, options) => executeTool((await listTools()).find((tool) => tool.name === name), text, options);
}
