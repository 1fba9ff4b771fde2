// @ts-check
// The selectors that go by layout: `:left-of()`, `:right-of()`, `:above()`, `:below()` and `:near()`.

const PIXELS_THAT_ARE_NEAR = 50;

// How far a box is from the nearest of some others on the wanted side of it. Infinity if there is none.
/** @param {Element} element @param {Element[]} others @param {{side: string, within: number | null}} test */
function nearness(element, others, { side, within }) {
  const box = element.getBoundingClientRect();
  let least = Infinity;
  for (const other of others) {
    if (other === element) continue;
    const { left, top, right, bottom } = other.getBoundingClientRect();
    /** @type {Record<string, number>} */
    const gaps = { "left-of": left - box.right, "right-of": box.left - right, above: top - box.bottom, below: box.top - bottom };
    /** @type {(lengths: number[]) => number} */
    const sum = (lengths) => lengths.reduce((total, each) => total + Math.max(each, 0), 0);
    const gap = side === "near" ? sum(Object.values(gaps)) : gaps[side];
    if (gap < 0 || gap > (within ?? (side === "near" ? PIXELS_THAT_ARE_NEAR : Infinity))) continue;
    // Of two that are equally far, the one that is more in line is the nearer.
    const outOfLine = side.endsWith("-of") ? [bottom - box.bottom, box.top - top] : [box.left - left, right - box.right];
    least = Math.min(least, gap + (side === "near" ? 0 : sum(outOfLine)));
  }
  return least;
}
