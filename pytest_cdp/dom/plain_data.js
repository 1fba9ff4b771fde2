// @ts-check
// Copies a script's result, with plain data in the place of the platform's own objects. Chromium
// would send those as labels. It runs only when a result has one, so other calls pay nothing.

/**
 * @param {unknown} result
 * @param {number} mostValues
 */
(result, mostValues) => {
  const copies = new Map();
  const LISTS = /List$|^(Array|Set|HTMLCollection)$/;
  const DICTIONARIES = /^(Object|DOMStringMap|Storage)$/;
  const PAIRS = /^(Map|Headers|FormData|URLSearchParams)$/;

  /** @param {any} value */
  const itemsOf = (value) => {
    if (!ArrayBuffer.isView(value)) return new Uint8Array(value);
    const { buffer, byteOffset, byteLength } = value;
    return value instanceof DataView ? new Uint8Array(buffer, byteOffset, byteLength) : value;
  };

  /**
   * @param {any} value
   * @returns {unknown}
   */
  const plain = (value) => {
    if (typeof value !== "object" || value === null) return value;
    if (copies.has(value)) return copies.get(value);
    // By its tag, since an object from another frame is no instance of this frame's classes.
    const kind = Object.prototype.toString.call(value).slice(8, -1);
    const isNode = kind !== "Object" && typeof value.nodeType === "number";
    if (isNode || /^(Date|RegExp|Window|Promise|Weak\w+|\w*Generator)$/.test(kind)) return value;
    if (/^(Error|DOMException)$/.test(kind)) return `${value.name}: ${value.message}`;
    if (ArrayBuffer.isView(value) || /ArrayBuffer$/.test(kind)) {
      const items = /** @type {Uint8Array} */ (itemsOf(value));
      if ((mostValues -= items.length) < 0) throw "pytest-cdp: too large";
      return [...items];
    }
    if (LISTS.test(kind) && Symbol.iterator in value) {
      /** @type {unknown[]} */
      const list = [];
      copies.set(value, list);
      for (const each of value) list.push(plain(each));
      return list;
    }
    if (kind !== "Object" && typeof value.toJSON === "function") return plain(value.toJSON());
    const copy = new Map();
    copies.set(value, copy);
    if (PAIRS.test(kind)) {
      for (const [key, each] of value) copy.set(key, plain(each));
    } else if (DICTIONARIES.test(kind)) {
      for (const [key, each] of Object.entries(value)) copy.set(key, plain(each));
    } else {
      // Such an object's fields are getters on its prototype. Its objects can lead anywhere.
      for (const key in value) {
        if (Object(value[key]) !== value[key]) copy.set(key, value[key]);
      }
    }
    return copy;
  };
  return plain(result);
};
