const { result: colors } = await webmcpGo.callTool("add_color", { color: "#ff8800" });
document.title = colors.join(", "); // colors is a string[]

const { file } = await webmcpGo.callTool("export_palette", { format: "txt" });
console.log(await file.text()); // file is a Blob
