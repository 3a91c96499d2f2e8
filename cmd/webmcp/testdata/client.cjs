// Connects the official TypeScript MCP client to the command line in its arguments.
// It takes a request on each line of its input, and prints each answer on a line.
const { createInterface } = require("node:readline");
const { Client } = require("@modelcontextprotocol/sdk/client/index.js");
const { StdioClientTransport } = require("@modelcontextprotocol/sdk/client/stdio.js");
const { ToolListChangedNotificationSchema } = require("@modelcontextprotocol/sdk/types.js");

const [command, ...args] = process.argv.slice(2);
const client = new Client({ name: "test", version: "0" });
const timeout = 120_000;

let changes = 0;
client.setNotificationHandler(ToolListChangedNotificationSchema, () => changes++);
const closed = new Promise((resolve) => (client.onclose = resolve));

let running; // the call that "start" began
let controller;
const call = (request, signal) => client.callTool({ name: request.name, arguments: request.arguments }, undefined, { signal, timeout });

const actions = {
  list: async () => (await client.listTools(undefined, { timeout })).tools,
  call,
  start(request) {
    controller = new AbortController();
    running = call(request, controller.signal);
    running.catch(() => {});
  },
  finish: () => running,
  cancel: () => controller.abort(),
  changes: () => changes,
  closed: () => closed,
};

async function main() {
  await client.connect(new StdioClientTransport({ command, args, env: process.env }));
  for await (const line of createInterface({ input: process.stdin })) {
    const request = JSON.parse(line);
    try {
      console.log(JSON.stringify({ value: (await actions[request.action](request)) ?? null }));
    } catch (error) {
      console.log(JSON.stringify({ error: String(error) }));
    }
  }
  await client.close();
}

main();
