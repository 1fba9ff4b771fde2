// @ts-check
// Gives the page a function that calls one in Python, and returns a promise of its result.
// `channel` names the protocol's binding, which carries one string and answers nothing.

/**
 * @param {string} channel
 * @param {string} name
 * @param {((given: unknown[]) => unknown) | null} tagged null if Python takes a handle
 */
(channel, name, tagged) => {
  const global = /** @type {any} */ (globalThis);
  const { stringify } = JSON;
  const key = Symbol.for(channel);
  if (!global[key]) Object.defineProperty(global, key, { value: { count: 0, waiting: {} } });
  const calls = global[key];
  // Some libraries give arrays a toJSON of their own.
  /** @this {any} */
  function asItIs(/** @type {string} */ field) {
    return this[field];
  }
  global[name] = (/** @type {unknown[]} */ ...given) =>
    new Promise((resolve, reject) => {
      if (!tagged && given.slice(1).some((each) => each !== undefined)) {
        throw new Error(`${name} supports a single argument, ${given.length} received`);
      }
      const number = ++calls.count;
      const message = stringify({ name, number, given: tagged?.(given) ?? null }, asItIs);
      const settle = (/** @type {boolean} */ succeeded, /** @type {unknown} */ value) => {
        delete calls.waiting[number];
        (succeeded ? resolve : reject)(value);
      };
      calls.waiting[number] = { settle, first: given[0] };
      global[channel](message);
    });
};
