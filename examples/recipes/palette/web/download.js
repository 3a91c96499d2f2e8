// Shows a link to the latest file that a tool returned, with a preview if it is an image.
addEventListener("webmcp:result", (event) => {
  const { file } = /** @type {CustomEvent} */ (event).detail.result;
  if (!(file instanceof File)) return;
  const link = /** @type {HTMLAnchorElement} */ (document.getElementById("download"));
  URL.revokeObjectURL(link.href);
  link.href = URL.createObjectURL(file);
  link.download = file.name;
  link.textContent = "Save " + file.name;
  if (file.type.startsWith("image/")) link.prepend(Object.assign(new Image(), { src: link.href, alt: "" }));
});
