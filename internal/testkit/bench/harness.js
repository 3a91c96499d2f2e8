// Runs before each contestant's page, and times it from inside.

(() => {
  const context = /** @type {ModelContext} */ (document.modelContext);
  const { registerTool } = context;
  /** @type {Record<string, Execute>} */
  const executes = {};
  let registered = 0;
  context.registerTool = (tool, options) => {
    executes[tool.name] = tool.execute;
    registered = performance.now();
    return registerTool.call(context, tool, options);
  };

  let instantiated = 0;
  /** @type {WebAssembly.Memory} */
  let memory;
  for (const method of /** @type {const} */ (["instantiate", "instantiateStreaming"])) {
    /** @type {any} */
    const original = WebAssembly[method];
    /** @type {(...args: unknown[]) => Promise<any>} */
    WebAssembly[method] = async (...args) => {
      const made = await original(...args);
      instantiated = performance.now();
      memory = (made.instance ?? made).exports.mem;
      return made;
    };
  }

  /** @type {(count: number) => Promise<Record<string, any>[]>} */
  const listed = async (count) => {
    for (;;) {
      const changed = new Promise((resolve) => /** @type {any} */ (context).addEventListener("toolchange", resolve, { once: true }));
      if (Object.keys(executes).length >= count) {
        const tools = await context.getTools();
        if (tools.length >= count) return tools;
      }
      await changed;
    }
  };

  const bench = {
    executes,
    listed,
    /** @param {number} limit */
    query: (limit) => ({ query: "mug", category: "mugs", max_price: 50.5, limit }),

    // When the first tool is listed, and when a call made at that moment is answered.
    /** @type {(name: string, input: object) => Promise<object>} */
    async start(name, input) {
      const tools = await listed(1);
      const listedAt = performance.now();
      const result = await context.executeTool(tools.find((tool) => tool.name === name) ?? tools[0], input);
      return { listed: listedAt, first: performance.now(), result, memory: memory?.buffer.byteLength };
    },

    // How long Go took from its first instruction to its last registerTool.
    /** @param {number} count */
    defined: (count) => listed(count).then(() => registered - instantiated),

    // The registered function, given a signal, until its result is JSON text.
    /** @type {(name: string, input: object) => () => Promise<string>} */
    direct(name, input) {
      const options = { signal: new AbortController().signal };
      return async () => JSON.stringify(await executes[name](input, options));
    },

    /** @type {(input: object) => Promise<() => Promise<unknown>>} */
    roundTrip: (input) => listed(1).then(([tool]) => () => context.executeTool(tool, input)),

    // The bytes by which Go's memory grows over some calls in a row, and the last result.
    /** @type {(call: () => Promise<string>, times: number) => Promise<object>} */
    async growth(call, times) {
      const before = memory.buffer.byteLength;
      let result;
      for (let i = 0; i < times; i++) result = await call();
      return { growth: memory.buffer.byteLength - before, result };
    },

    // Repeats a call for about the time given, and returns microseconds for each.
    /** @type {(call: () => Promise<unknown>, milliseconds: number) => Promise<number>} */
    async time(call, milliseconds) {
      const start = performance.now();
      let calls = 0;
      for (let batch = 1; performance.now() - start < milliseconds; batch = Math.ceil(calls / 4)) {
        for (let i = 0; i < batch; i++, calls++) await call();
      }
      return ((performance.now() - start) * 1000) / calls;
    },
  };
  Object.defineProperty(globalThis, "bench", { value: bench });
})();
