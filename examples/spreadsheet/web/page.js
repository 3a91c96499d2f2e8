// The page's controls call the same tools as an agent. The page follows both through "webmcp:result".

const pageSize = 50;
const maxColumns = 52;
/** @type {(id: string) => any} */
const byId = (id) => document.getElementById(id);
/** @type {any} */
const { webmcpGo } = window;

let startRow = 1;
/** The page's own call in progress. @type {{tool: string, controller: AbortController} | undefined} */
let activeCall;

/** @type {(text: string, isError?: boolean) => void} */
function showStatus(text, isError = false) {
  byId("status").textContent = text;
  byId("status").classList.toggle("error", isError);
}

/**
 * Calls a tool with a progress bar and a Cancel button. Resolves to undefined if the call fails.
 * @type {(label: string, tool: string, input: object) => Promise<any>}
 */
async function callWithProgress(label, tool, input) {
  if (activeCall?.tool === "read_rows") activeCall.controller.abort(); // its rows would be out of date
  const call = (activeCall = { tool, controller: new AbortController() });
  const { signal } = call.controller;
  showStatus(label);
  byId("progress").hidden = byId("cancel").hidden = false;
  try {
    return await webmcpGo.callTool(tool, input, { signal });
  } catch (/** @type {any} */ error) {
    if (activeCall === call) showStatus(signal.aborted ? "Canceled." : error.message, !signal.aborted);
  } finally {
    if (activeCall === call) {
      activeCall = undefined;
      byId("progress").hidden = byId("cancel").hidden = true;
    }
  }
}

/** @type {(tag: string, text: string | number) => HTMLElement} */
const createCell = (tag, text) => Object.assign(document.createElement(tag), { textContent: text });

/** @type {(index: number) => string} */
const formatColumn = (index) => (index < 26 ? "" : formatColumn(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));

/** @param {number} firstRow */
async function showRows(firstRow) {
  /** @type {{rows: {number: number, cells: string[]}[], row_count: number, next_row?: number} | undefined} */
  const page = await callWithProgress("Reading…", "read_rows", { sheet: byId("sheet").value, start_row: firstRow, limit: pageSize });
  if (!page) return;
  startRow = firstRow;
  const columnCount = Math.max(1, ...page.rows.map((row) => row.cells.length));
  const columns = [...Array(Math.min(columnCount, maxColumns)).keys()];
  const table = byId("cells");
  table.replaceChildren();
  table.insertRow().append(createCell("th", ""), ...columns.map((index) => createCell("th", formatColumn(index))));
  for (const row of page.rows) {
    table.insertRow().append(createCell("th", row.number), ...columns.map((index) => createCell("td", row.cells[index] ?? "")));
  }
  byId("previous").hidden = byId("next").hidden = false;
  byId("previous").disabled = startRow === 1;
  byId("next").disabled = !page.next_row;
  const range = `Rows ${startRow}–${startRow + page.rows.length - 1} of ${page.row_count}`;
  showStatus(page.row_count ? range + (columnCount > maxColumns ? `, first ${maxColumns} columns` : "") : "This sheet is empty.");
}

async function showSelectedSheet() {
  byId("cells").replaceChildren();
  byId("reload").hidden = byId("previous").hidden = byId("next").hidden = true;
  await showRows(1);
  byId("reload").hidden = byId("cells").rows.length > 0 || activeCall !== undefined;
}

/** @type {Record<string, (result: any) => void>} */
const onResult = {
  open_workbook({ name, sheets }) {
    byId("title").textContent = document.title = name || "Workbook";
    byId("sheet").replaceChildren(...sheets.map((/** @type {string} */ sheet) => new Option(sheet, sheet)));
    byId("viewer").hidden = byId("save").disabled = false;
    byId("download").hidden = true;
    showSelectedSheet();
  },
  set_cells({ sheet }) {
    byId("download").hidden = true;
    if (sheet === byId("sheet").value) showRows(startRow);
  },
  save_workbook({ file }) {
    URL.revokeObjectURL(byId("download").href);
    Object.assign(byId("download"), { href: URL.createObjectURL(file), download: file.name, hidden: false });
    showStatus(`${file.name} is ready.`);
  },
};

document.addEventListener("webmcp:result", (/** @type {any} */ { detail: { tool, result } }) => {
  if (!activeCall && !byId("progress").hidden) { // an agent's call has ended
    byId("progress").hidden = true;
    showStatus("");
  }
  if (tool === "set_cells" && result.outcome === "unknown") showRows(startRow); // a canceled edit still completes
  if (!result.isError) setTimeout(() => onResult[tool]?.(result)); // after the call that the page awaits has settled
});
document.addEventListener("webmcp:progress", (/** @type {any} */ { detail: { done, message } }) => {
  byId("progress").hidden = false;
  showStatus(`${done} ${message}`);
});

byId("file").onchange = async () => {
  const [file] = byId("file").files;
  byId("file").value = ""; // so that choosing the same file again fires this event
  if (file) await callWithProgress(`Opening ${file.name}…`, "open_workbook", { file });
};
byId("save").onclick = async () => {
  if (await callWithProgress("Saving…", "save_workbook", {})) setTimeout(() => byId("download").click());
};
byId("cancel").onclick = () => activeCall?.controller.abort();
byId("reload").onclick = showSelectedSheet;
byId("sheet").onchange = showSelectedSheet;
byId("previous").onclick = () => showRows(Math.max(1, startRow - pageSize));
byId("next").onclick = () => showRows(startRow + pageSize);

export {};
