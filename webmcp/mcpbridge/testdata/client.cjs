// Calls tools with the official client, which compiles every output schema and holds each result to it.
// Arguments: the server's URL, and JSON that gives each tool's arguments. It prints each tool's result.
const { Client } = require("@modelcontextprotocol/sdk/client/index.js");
const { StreamableHTTPClientTransport } = require("@modelcontextprotocol/sdk/client/streamableHttp.js");
const { AjvJsonSchemaValidator } = require("@modelcontextprotocol/sdk/validation/ajv");

(async () => {
  const [url, calls] = process.argv.slice(2);
  const client = new Client({ name: "test", version: "0" });
  await client.connect(new StreamableHTTPClientTransport(new URL(url)));
  const { tools } = await client.listTools();
  const results = {};
  for (const { name, inputSchema } of tools) {
    const input = JSON.parse(calls)[name];
    const validator = new AjvJsonSchemaValidator().getValidator(inputSchema);
    const call = await client.callTool({ name, arguments: input }).catch((error) => ({ structuredContent: String(error) }));
    results[name] = { fits: validator(input).valid, result: call.structuredContent };
  }
  console.log(JSON.stringify(results));
  await client.close();
})();
