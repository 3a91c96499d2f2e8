export {};

const order = await webmcpGo.callTool("shop.order", { item: "mug", size: "S", "gift-note": null, counts: { a: 1 }, extra: [1] });
order.item satisfies string;
order.due satisfies string | undefined;
(await webmcpGo.callTool("list")).result satisfies string[];
await window.webmcpGo.callTool("list", {}, { signal: AbortSignal.timeout(1), onProgress: ({ done, total }) => done / total });
(await webmcpGo.callTool("tree", { name: "a", children: [{ name: "b", children: [] }] })).children?.[0].children?.[0].name satisfies
  | string
  | undefined;
await webmcpGo.callTool("raw", { pair: ["a"], shape: { kind: "dot" }, open: { a: "", b: 1 }, directories: { a: { b: {} } }, unresolved: 1 });
webmcpGo.exposeFunction("add", (a: number, b: number) => a + b);
declare const error: WebmcpGo.CallError;
error.outcome satisfies "not_run" | "unknown" | undefined;

const converted = await webmcpGo.callTool("convert", { file: new File([], "a.csv"), others: [new Blob()] });
URL.createObjectURL(converted.file);
converted.others satisfies Blob[] | undefined;

// @ts-expect-error There is no such tool.
await webmcpGo.callTool("shop.ordre", { item: "mug" });
// @ts-expect-error The input is required.
await webmcpGo.callTool("shop.order");
// @ts-expect-error A required property is missing.
await webmcpGo.callTool("shop.order", {});
// @ts-expect-error The property is misspelled.
await webmcpGo.callTool("shop.order", { item: "mug", quantty: 1 });
// @ts-expect-error The value is not in the enum.
await webmcpGo.callTool("shop.order", { item: "mug", size: "M" });
// @ts-expect-error The map's values are numbers.
await webmcpGo.callTool("shop.order", { item: "mug", counts: { a: "1" } });
// @ts-expect-error The tool takes no properties.
await webmcpGo.callTool("list", { limit: 1 });
// @ts-expect-error A failure rejects, so the result has no such member.
order.isError;
// @ts-expect-error A nested node needs a name.
await webmcpGo.callTool("tree", { name: "a", children: [{ name: "b", children: [{}] }] });
// @ts-expect-error The tuple has at most two elements.
await webmcpGo.callTool("raw", { pair: ["a", 1, 2] });
// @ts-expect-error A circle needs a radius.
await webmcpGo.callTool("raw", { shape: { kind: "circle" } });
// @ts-expect-error A file is a Blob.
await webmcpGo.callTool("convert", { file: "a.csv" });
