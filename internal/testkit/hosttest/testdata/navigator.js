// A host with the API only at navigator.modelContext.
{
  const { get } = Object.getOwnPropertyDescriptor(Document.prototype, "modelContext");
  delete Document.prototype.modelContext;
  Object.defineProperty(navigator, "modelContext", { get: get.bind(document), configurable: true });
}
