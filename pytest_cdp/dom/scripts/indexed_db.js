// @ts-check
// The origin's IndexedDB databases, in the form that Playwright's storage state gives them.

/** @type {Record<string, any>} */
const TYPED_ARRAYS = {
  i8: Int8Array, ui8: Uint8Array, ui8c: Uint8ClampedArray, i16: Int16Array, ui16: Uint16Array,
  i32: Int32Array, ui32: Uint32Array, f32: Float32Array, f64: Float64Array,
  bi64: BigInt64Array, bui64: BigUint64Array,
};
/** @type {Record<string, unknown>} */
const NAMED_VALUES = { undefined, null: null, NaN, Infinity, "-Infinity": -Infinity, "-0": -0 };

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function outcomeOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {Uint8Array} bytes */
const toBase64 = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
/** @param {string} text */
const bufferOf = (text) => Uint8Array.from(atob(text), (each) => each.charCodeAt(0)).buffer;

/**
 * A value that JSON cannot hold is written with a tag for its type. `isPlain` says whether JSON
 * can hold this one. The format has no tag for a Blob or a CryptoKey, so those throw.
 * @param {unknown} whole
 */
function withTags(whole) {
  const ids = new Map();
  let isPlain = true;
  /** @param {object} tagged */
  const special = (tagged) => ((isPlain = false), tagged);
  /**
   * @param {any} value
   * @param {boolean} asList Whether a container must have the newer form, which `fromList` describes.
   * @returns {unknown}
   */
  const tag = (value, asList = false) => {
    if (value === null) return { v: "null" };
    const named = Object.keys(NAMED_VALUES).find((name) => Object.is(NAMED_VALUES[name], value));
    if (named) return special({ v: named });
    if (typeof value === "bigint") return special({ bi: String(value) });
    if (typeof value !== "object") return value;
    if (value instanceof Date) return special({ d: value.toJSON() });
    if (value instanceof RegExp) return special({ r: { p: value.source, f: value.flags } });
    if (value instanceof Error) return special({ e: { n: value.name, m: value.message, s: value.stack } });
    if (value instanceof ArrayBuffer) return special({ ab: { b: toBase64(new Uint8Array(value)) } });
    const k = Object.keys(TYPED_ARRAYS).find((name) => value instanceof TYPED_ARRAYS[name]);
    if (k) return special({ ta: { b: toBase64(new Uint8Array(value.buffer, value.byteOffset, value.byteLength)), k } });
    if (ids.has(value)) return special({ ref: ids.get(value) });
    const id = ids.set(value, ids.size + 1).size;
    /** @type {(name: string, parts: Iterable<unknown>) => object} */
    const list = (name, parts) => special([name, ...Array.from(parts, (each) => tag(each, true))]);
    // These two have no older form. Everything else keeps it, for older versions of Playwright.
    if (value instanceof Map) return list("m", [...value].flat());
    if (value instanceof Set) return list("s", value);
    if (Array.isArray(value)) return asList ? list("a", value) : { a: Array.from(value, (each) => tag(each)), id };
    if (Object.getPrototypeOf(value) !== Object.prototype) throw new TypeError(value.constructor.name);
    if (asList) return list("o", Object.entries(value).flat());
    return { o: Object.entries(value).map(([name, each]) => ({ k: name, v: tag(each) })), id };
  };
  const tagged = tag(whole);
  return { tagged, isPlain: isPlain && whole !== null };
}

/**
 * @param {any} tagged
 * @returns {any}
 */
function withoutTags(tagged, made = new Map()) {
  if (typeof tagged !== "object" || tagged === null) return tagged;
  if (Array.isArray(tagged)) return fromList(tagged, made);
  if ("ref" in tagged) return made.get(tagged.ref);
  if ("v" in tagged) return NAMED_VALUES[tagged.v];
  if ("bi" in tagged) return BigInt(tagged.bi);
  if ("d" in tagged) return new Date(tagged.d ?? NaN);
  if ("r" in tagged) return new RegExp(tagged.r.p, tagged.r.f);
  if ("e" in tagged) return Object.assign(new Error(tagged.e.m), { name: tagged.e.n, stack: tagged.e.s });
  if ("ab" in tagged) return bufferOf(tagged.ab.b);
  if ("ta" in tagged) return new TYPED_ARRAYS[tagged.ta.k](bufferOf(tagged.ta.b));
  if (!tagged.a && !tagged.o) throw new TypeError(`a record has the unknown tag ${Object.keys(tagged)}`);
  const value = made.set(tagged.id, tagged.a ? [] : {}).get(tagged.id);
  for (const each of tagged.a ?? []) value.push(withoutTags(each, made));
  for (const { k, v } of tagged.o ?? []) define(value, k, withoutTags(v, made));
  return value;
}

/**
 * Not by assignment, which would take "__proto__" for the prototype.
 * @type {(object: object, key: string, value: unknown) => void}
 */
const define = (object, key, value) =>
  void Object.defineProperty(object, key, { value, enumerable: true, writable: true, configurable: true });

/** @type {Record<string, any>} */
const CONTAINERS = { a: Array, o: Object, m: Map, s: Set };

/**
 * Newer versions of Playwright write a container as a list: its tag, and then its items, or its keys
 * and values in turn. Containers are numbered in the order in which they start.
 * @param {any[]} list
 * @param {Map<number, unknown>} made
 */
function fromList([tag, ...parts], made) {
  if (!Object.hasOwn(CONTAINERS, tag)) throw new TypeError(`a record has the unknown tag ${tag}`);
  const value = new CONTAINERS[tag]();
  made.set(made.size + 1, value);
  const items = parts.map((each) => withoutTags(each, made));
  items.forEach((item, i) => {
    if (tag === "a") value.push(item);
    else if (tag === "s") value.add(item);
    else if (i % 2 && tag === "m") value.set(items[i - 1], item);
    else if (i % 2) define(value, items[i - 1], item);
  });
  return value;
}

/**
 * @param {string} name
 * @param {unknown} value
 */
function recordField(name, value) {
  const { tagged, isPlain } = withTags(value);
  return isPlain ? { [name]: value } : { [`${name}Encoded`]: tagged };
}

/** @param {IDBObjectStore | IDBIndex} keyed */
function keyPathField({ keyPath }) {
  if (keyPath === null) return {};
  return typeof keyPath === "string" ? { keyPath } : { keyPathArray: keyPath };
}

/**
 * @param {IDBObjectStore} store
 * @param {Set<string>} leftOut
 */
async function readStore(store, leftOut) {
  const indexes = Array.from(store.indexNames, (name) => store.index(name)).map((index) => ({
    name: index.name, ...keyPathField(index), multiEntry: index.multiEntry, unique: index.unique,
  }));
  const [keys, values] = await Promise.all([outcomeOf(store.getAllKeys()), outcomeOf(store.getAll())]);
  const records = values.flatMap((value, i) => {
    try {
      return { ...(store.keyPath === null && recordField("key", keys[i])), ...recordField("value", value) };
    } catch (error) {
      leftOut.add(`the records of ${store.name} that hold a ${/** @type {Error} */ (error).message}`);
      return [];
    }
  });
  return { name: store.name, autoIncrement: store.autoIncrement, ...keyPathField(store), records, indexes };
}

/**
 * The database is made anew, as the file has it.
 * @param {any} saved
 */
async function writeDatabase({ name, version, stores }) {
  const deleting = indexedDB.deleteDatabase(name);
  await new Promise((resolve, reject) => {
    outcomeOf(deleting).then(resolve, reject);
    deleting.onblocked = () => reject(new Error(`a page holds the database ${name} open; load the state first`));
  });
  const opening = indexedDB.open(name, version);
  /** @type {unknown} */
  let failure;
  opening.onupgradeneeded = () => {
    try {
      for (const { name, autoIncrement, keyPath, keyPathArray, indexes, records } of stores) {
        const store = opening.result.createObjectStore(name, { autoIncrement, keyPath: keyPathArray ?? keyPath });
        for (const index of indexes ?? []) store.createIndex(index.name, index.keyPathArray ?? index.keyPath, index);
        for (const record of records ?? []) {
          const value = "value" in record ? record.value : withoutTags(record.valueEncoded);
          store.add(value, record.key ?? withoutTags(record.keyEncoded));
        }
      }
    } catch (error) {
      failure = error;
      opening.transaction?.abort();
    }
  };
  (await outcomeOf(opening).catch((error) => Promise.reject(failure ?? error))).close();
}

Object.assign(api, {
  databaseNames: async () => (await indexedDB.databases()).map(({ name }) => name),

  // As JSON text, which carries lone surrogates whole.
  async readDatabases() {
    const [databases, leftOut] = [/** @type {object[]} */ ([]), new Set()];
    for (const name of await api.databaseNames()) {
      const database = await outcomeOf(indexedDB.open(name));
      try {
        const stores = Array.from(database.objectStoreNames, (each) =>
          readStore(database.transaction(each).objectStore(each), leftOut),
        );
        databases.push({ name, version: database.version, stores: await Promise.all(stores) });
      } finally {
        database.close();
      }
    }
    return JSON.stringify({ databases, leftOut: [...leftOut] });
  },

  /** @param {string} json */
  async writeDatabases(json) {
    for (const saved of JSON.parse(json)) await writeDatabase(saved);
  },
});
