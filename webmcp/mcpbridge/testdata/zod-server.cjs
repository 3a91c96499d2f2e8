// An MCP server on standard input and output, whose schemas zod 4 and zod 3 write. Each tool returns its arguments.
const { McpServer } = require("@modelcontextprotocol/sdk/server/mcp.js");
const { StdioServerTransport } = require("@modelcontextprotocol/sdk/server/stdio.js");

const server = new McpServer({ name: "zod", version: "0" });

for (const version of ["v3", "v4"]) {
  const { z } = require("zod/" + version);
  const place = z.object({ city: z.string() });
  const tree = z.object({ kids: z.array(z.lazy(() => tree)) });
  const shapes = {
    email: { v: z.string().email() },
    strings: { v: z.string().uuid(), at: z.string().datetime(), link: z.string().url().optional(), for: z.string().duration().optional() },
    password: { v: z.string().regex(/^(?=.*\d)[\w\-.]{4,}$/) },
    pair: { v: z.tuple([z.number().int().positive(), z.string()]) },
    rest: { v: z.tuple([z.string()]).rest(place), other: place.optional() },
    reused: { from: place, to: place },
    tree: { v: tree },
    union: { v: z.discriminatedUnion("kind", [z.object({ kind: z.literal("a"), n: z.number() }), z.object({ kind: z.literal("b") })]) },
    record: { v: z.record(z.string(), z.number().nullable()) },
    flagged: { isError: z.boolean(), count: z.number() },
  };
  for (const [name, shape] of Object.entries(shapes)) {
    const definition = { description: "Return the arguments.", inputSchema: shape, outputSchema: shape };
    server.registerTool(`${version}_${name}`, definition, (input) => ({ content: [], structuredContent: input }));
  }
}

server.connect(new StdioServerTransport());
