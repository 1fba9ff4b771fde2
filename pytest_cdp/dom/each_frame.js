// @ts-check
// Tries a script at each animation frame, and gives its first truthy value, or false after
// `milliseconds`. Trying from Python would miss a state that lasts for only a frame or two.

/**
 * @param {() => unknown} get gives the script's value
 * @param {(script: Function) => unknown} call
 * @param {number} milliseconds
 */
async (get, call, milliseconds) => {
  const attempt = () => {
    const value = get();
    return typeof value === "function" ? call(value) : value;
  };
  const { requestAnimationFrame: atFrame, setTimeout: later } = globalThis;
  let value = await attempt();
  // A fake clock may stand still, so then the caller does the repeating.
  if (value || ![atFrame, later].every((each) => `${each}`.includes("[native code]"))) return value;
  let isOver = false;
  /** @type {(value?: unknown) => void} */
  let wake = () => {};
  later(() => wake((isOver = true)), milliseconds);
  while (!value && !isOver) {
    await new Promise((resolve) => atFrame((wake = resolve)));
    value = await attempt();
  }
  return value;
};
