// @ts-check
// What a locator can ask of its element, or do to it, with no input device.

/** @type {Map<string, HTMLElement>} By the locator that they show. */
const highlights = new Map();

Object.assign(api, {
  /** @param {number[]} keys */
  textContents: (keys) => keys.map(api.element).filter(Boolean).map((each) => each.textContent),

  // Null for what is no field.
  /** @param {Element} element */
  isEditable(element) {
    const field = controlOf(element);
    if (!fieldKind(field) && !is(field, "input, select")) return null;
    return !isDisabled(field) && !field.readOnly && attribute(field, "aria-readonly") !== "true";
  },

  isStill,

  // Whether the element has taken the focus, or has passed it on.
  /** @param {Element} element */
  async focus(element) {
    await giveFrame();
    let taken = false;
    const unlisten = listen(["focus"], () => (taken = true));
    focusOn(element);
    unlisten();
    return taken || ownsFocus(controlOf(element));
  },

  /** @param {HTMLElement} element */
  blur: (element) => element.blur(),

  /** @param {Element} element */
  selectText: (element) => selectTextOf(controlOf(element)),

  /** @param {Element} owner @param {[number, number][]} points */
  pointsOutside(owner, points) {
    const view = onScreen();
    return points.map((point) => outOfFrame(owner, ...point)).map(([x, y]) => [x - view.x, y - view.y]);
  },

  // Out of the accessibility tree, of searches by text, and of the pointer's way.
  /** @param {string} name @param {number[]} keys @param {string} style */
  highlight(name, keys, style) {
    highlights.get(name)?.remove();
    const pane = document.createElement("pytest-cdp-highlight");
    pane.setAttribute("aria-hidden", "true");
    pane.style.cssText = "all: initial; position: absolute; left: 0; top: 0; z-index: 2147483647; pointer-events: none";
    const root = pane.attachShadow({ mode: "closed" });
    for (const { x, y, width, height } of keys.map(api.element).filter(Boolean).map(rectOf)) {
      root.appendChild(document.createElement("div")).style.cssText = `position: absolute; background: #6fa8dc7f;
        left: ${x + scrollX}px; top: ${y + scrollY}px; width: ${width}px; height: ${height}px; ${style}`;
    }
    highlights.set(name, document.documentElement.appendChild(pane));
  },

  /** @param {string | null} only */
  hideHighlights(only) {
    for (const [name, pane] of highlights) if (only === null || only === name) pane.remove();
  },
});
