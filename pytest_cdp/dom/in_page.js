// Runs a user's script in the page's own world: `get` gives its value, and `call` calls that if
// it is a function. `write` gives the result the form in which it is sent.
// A result that is too large is refused here, since Chromium would spend
// minutes and gigabytes on sending it. Nothing may depend on built-ins that a page can replace.
(get, call, mostBytes, mostValues, write = (value) => value) => {
  const isTooLarge = (result) => {
    const pending = [result];
    const seen = new Set();
    let bytes = 0;
    for (const value of pending) {
      if (typeof value === "string") {
        // What is not ASCII is sent as an escape.
        bytes += value.length + 5 * value.replace(/[\0-\x7f]+/g, "").length;
      } else if (value && typeof value === "object" && !seen.has(value)) {
        seen.add(value);
        const listed = Array.isArray(value) || value instanceof Set || value instanceof Map;
        const plain = Object.getPrototypeOf(value) === Object.prototype;
        for (const each of listed ? value.values() : plain ? Object.values(value) : []) {
          if (pending.push(each) > mostValues) return true;
        }
      }
      if (bytes > mostBytes) return true;
    }
  };
  const finish = (value, called) => {
    if (typeof value === "function" && !called) return finish(call(value), true);
    if (typeof value?.then === "function") return (async () => finish(await value, called))();
    let tooLarge;
    try {
      const mayBe = mostBytes < Infinity && (typeof value === "object" || value?.length > 1e6);
      tooLarge = mayBe && isTooLarge(value);
    } catch {}
    if (tooLarge) throw "pytest-cdp: too large";
    return write(value);
  };
  return finish(get());
}
