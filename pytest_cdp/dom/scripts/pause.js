// @ts-check
// The bar of page.pause(), and the frame that it draws around the element under the pointer.

/**
 * @typedef {object} Pause
 * @property {HTMLElement} host
 * @property {HTMLElement} frame
 * @property {HTMLElement} locator
 * @property {AbortController} listening
 * @property {Element | null} pointed
 * @property {boolean} resumed
 */

/** @type {Pause | null} */
let pause = null;

const ACTED_ON = "a[href], button, input, select, textarea, summary, h1, h2, h3, h4, h5, h6, [role=button], " +
  "[role=link], [role=tab], [role=menuitem], [role=option], [role=checkbox], [role=switch], [role=radio]";

/**
 * Styles are set by script, which no Content-Security-Policy refuses.
 * @param {ParentNode} parent
 * @param {string} tag
 * @param {string} style
 */
function addPart(parent, tag, style, text = "") {
  const part = parent.appendChild(document.createElement(tag));
  part.style.cssText = style;
  part.textContent = text;
  return part;
}

/** @returns {Pause} */
function startPause() {
  const host = document.createElement("pytest-cdp-pause");
  host.style.cssText = "all: initial; position: fixed; pointer-events: none";
  host.popover = "manual";
  const root = host.attachShadow({ mode: "open" });
  const frame = addPart(root, "div", "position: fixed; display: none; outline: 2px solid #e08600; background: #e0860022");
  const bar = addPart(root, "div", `position: fixed; left: 12px; bottom: 12px; max-width: 90vw; gap: 12px;
    display: ${window === top ? "flex" : "none"}; align-items: center; padding: 6px 12px; border-radius: 6px;
    color: #fff; background: #1f2937; font: 14px system-ui, sans-serif; pointer-events: auto`);
  const resume = addPart(bar, "button", "font: inherit; padding: 2px 10px; cursor: pointer", "Resume (F8)");
  const locator = addPart(bar, "code", "font: 13px monospace; user-select: all", "Paused. Point at an element.");
  /** @type {Pause} */
  const state = { host, frame, locator, listening: new AbortController(), pointed: null, resumed: false };
  const options = { capture: true, signal: state.listening.signal };
  addEventListener("pointermove", (event) => {
    const path = event.composedPath().filter((each) => each instanceof Element);
    if (path.includes(host)) return;
    state.pointed = path.find((each) => is(each, ACTED_ON)) ?? path.find((each) => !is(each, "svg *")) ?? null;
  }, options);
  addEventListener("pointerout", (event) => {
    if (!event.relatedTarget || is(event.relatedTarget, "iframe, frame")) state.pointed = null;
  }, options);
  addEventListener("keydown", (event) => (state.resumed ||= event.key === "F8"), options);
  // The page must not take a press on our bar for a click beside its menu.
  for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) {
    addEventListener(type, (event) => {
      if (!event.composedPath().includes(host)) return;
      event.stopImmediatePropagation();
      if (!event.composedPath().includes(resume)) return;
      event.preventDefault();
      state.resumed ||= type === "click";
    }, options);
  }
  return state;
}

// Shows the bar if it is not there, and tells what the person has done.
function watchPause() {
  const { host, frame, pointed, resumed } = (pause ??= startPause());
  // All but a modal dialog's own content is inert.
  const parent = [...document.querySelectorAll("dialog:modal")].at(-1) ?? document.documentElement;
  if (parent && host.parentNode !== parent) {
    parent.append(host);
    host.showPopover();
  }
  const shown = pointed?.isConnected && !is(pointed, "html, body") ? pointed : null;
  const { x, y, width, height } = shown?.getBoundingClientRect() ?? new DOMRect();
  const box = { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` };
  Object.assign(frame.style, box, { display: shown ? "block" : "none" });
  return { resumed, key: shown && api.adopt(shown) };
}

/**
 * A CSS selector for the element, which matches no other in its root.
 * @param {Element} element
 */
function selectorFor(element) {
  const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
  let selector = "";
  /** @type {Element | null} */
  let each = element;
  for (; each; each = each.parentElement) {
    const { localName, parentElement } = each;
    const id = attribute(each, "id");
    const name = attribute(each, "name");
    const alike = [...(parentElement ?? root).children].filter((other) => other.localName === localName);
    const tag = CSS.escape(localName);
    const rest = selector && ` > ${selector}`;
    const choices = [
      ...(id ? [`#${CSS.escape(id)}`] : []),
      ...(name ? [`${tag}[name=${JSON.stringify(name)}]`] : []),
      ...[...each.classList].map((word) => `${tag}.${CSS.escape(word)}`),
      alike.length > 1 ? `${tag}:nth-of-type(${alike.indexOf(each) + 1})` : tag,
    ].map((choice) => choice + rest);
    const unique = choices.find((choice) => root.querySelectorAll(choice).length === 1);
    if (unique) return unique;
    selector = choices[choices.length - 1];
  }
  return selector;
}

Object.assign(api, {
  watchPause,

  /** @param {string} text */
  showLocator(text) {
    if (pause) pause.locator.textContent = text;
  },

  endPause() {
    pause?.listening.abort();
    pause?.host.remove();
    pause = null;
  },

  /** @param {Element} element */
  locatorHints: (element) => ({
    label: squash(labelsOf(element)[0] ?? ""),
    placeholder: attribute(element, "placeholder"),
    text: is(element, "textarea, select") ? "" : squash(textOf(element)),
    css: selectorFor(element),
  }),
});
