// The document's localStorage and sessionStorage, as a storage state file holds them.

const AREAS = ["localStorage", "sessionStorage"];

Object.assign(api, {
  // Null where the document has no storage, as on about:blank or an error page.
  readStorage() {
    // An item named "key" or "length" shadows the method of that name.
    const { key, getItem } = Storage.prototype;
    const saved = { origin };
    for (const area of AREAS) {
      let storage;
      try {
        storage = window[area];
      } catch {
        return null;
      }
      saved[area] = [];
      for (let name, i = 0; (name = key.call(storage, i)) !== null; i++) {
        saved[area].push({ name, value: getItem.call(storage, name) });
      }
    }
    return saved;
  },

  // As JSON text, which carries lone surrogates whole.
  writeStorage(json) {
    const saved = JSON.parse(json);
    if (saved.origin !== origin) throw new Error(`the page is now at ${origin}`);
    for (const area of AREAS) {
      for (const { name, value } of saved[area]) Storage.prototype.setItem.call(window[area], name, value);
    }
  },

  // A tab opened this way starts with a copy of this tab's sessionStorage, for every origin.
  openCopy: () => Boolean(open("about:blank")),
});
