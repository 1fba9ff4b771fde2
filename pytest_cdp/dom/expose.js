// @ts-check
// Gives the page a function that calls one in Python, and returns a promise of its result.
// `channel` names the protocol's binding, which carries one string and answers nothing.

/**
 * @param {string} channel
 * @param {string} name
 * @param {(given: unknown[]) => unknown} tagged
 */
(channel, name, tagged) => {
  const global = /** @type {any} */ (globalThis);
  const { stringify } = JSON;
  const key = Symbol.for(channel);
  if (!global[key]) Object.defineProperty(global, key, { value: { count: 0, waiting: new Map() } });
  const calls = global[key];
  global[name] = (/** @type {unknown[]} */ ...given) =>
    new Promise((resolve, reject) => {
      const number = ++calls.count;
      const message = stringify({ name, number, given: tagged(given) });
      calls.waiting.set(number, (/** @type {boolean} */ succeeded, /** @type {unknown} */ value) => {
        calls.waiting.delete(number);
        (succeeded ? resolve : reject)(value);
      });
      global[channel](message);
    });
};
