// @ts-check
// Writes a value as JSON in the form of Chromium's deep serialization, which values.py reads, but
// with strings, booleans and finite numbers bare. It follows Playwright's rules, in which a map
// or a set is an object like any other, unless `keepsMaps` is set.

/**
 * @param {unknown} result
 * @param {boolean} [keepsMaps]
 */
(result, keepsMaps) => {
  // Some pages have a global of their own that is called Map.
  const ids = new WeakMap();
  let count = 0;

  /** @param {any} value */
  const fieldsOf = (value) => {
    const fields = [];
    for (const key of Object.keys(value)) {
      try {
        fields.push([key, tagged(value[key])]);
      } catch {
        // A getter that throws has no value to give.
      }
    }
    return fields;
  };

  /**
   * @param {any} value
   * @returns {unknown}
   */
  const tagged = (value) => {
    const type = typeof value;
    if (type === "string" || type === "boolean") return value;
    if (type === "number" && value === 0 && 1 / value < 0) return { type, value: "-0" };
    if (type === "number" && value - value === 0) return value;
    if (type === "number" || type === "bigint") return { type, value: `${value}` };
    if (type !== "object" || value === null) return null;
    if (ids.has(value)) return { type: "object", weakLocalObjectReference: ids.get(value) };
    if ("window" in value && value.window === value && "closed" in value) return "ref: <Window>";
    // By its tag, since an object from another frame is no instance of this frame's classes.
    const kind = {}.toString.call(value).slice(8, -1);
    if (kind !== "Object" && typeof value.nodeType === "number") {
      return value.nodeType === 9 ? "ref: <Document>" : "ref: <Node>";
    }
    if (kind === "Date") return { type: "date", value: value.toJSON() ?? "Invalid Date" };
    if (kind === "URL") return { type: "url", value: value.href };
    if (kind === "RegExp") return { type: "regexp", value: { pattern: value.source, flags: value.flags } };
    if (kind === "Error" || kind === "DOMException") {
      return { type: "thrown", value: [`${value.message}`, `${value.name}`, `${value.stack ?? ""}`] };
    }
    const isList = kind.endsWith("Array");
    if (!isList && typeof value.toJSON === "function" && !Object.keys(value).length) {
      return tagged(value.toJSON());
    }
    const id = count++;
    ids.set(value, id);
    const items = [];
    if (isList) {
      for (let index = 0; index < value.length; index++) items[index] = tagged(value[index]);
    } else if (keepsMaps && kind === "Map") {
      for (const [key, each] of value) items.push([tagged(key), tagged(each)]);
    } else {
      return { type: "object", weakLocalObjectReference: id, value: fieldsOf(value) };
    }
    return { type: isList ? "array" : "map", weakLocalObjectReference: id, value: items };
  };
  return tagged(result);
};
