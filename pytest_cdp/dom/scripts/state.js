// What an element is like now.

// Pages make these transparent and draw their own look behind them; people still click them.
const STYLED_NATIVE = "select, input[type=checkbox], input[type=radio], input[type=file]";

function boxesOf(element) {
  const own = [...element.getClientRects()].filter((box) => box.width > 0 && box.height > 0);
  if (own.length || !["contents", "inline"].includes(styleOf(element).display)) return own;
  // It has no box itself, but what it holds may have.
  const range = new Range();
  range.selectNodeContents(element);
  return [...range.getClientRects()].filter((box) => box.width > 0 && box.height > 0);
}

function whyNotDrawn(element) {
  const boxed = lineage(element).find((each) => styleOf(each).display !== "contents");
  if (!boxed?.checkVisibility()) {
    if (is(element, "select option")) return "in a closed select; use select_option on that";
    const hider = lineage(element).find((each) => styleOf(each).display === "none");
    if (!hider) return "hidden: it is in collapsed content";
    return `hidden: ${hider === element ? "it" : describe(hider)} has display: none`;
  }
  const { visibility } = styleOf(element);
  if (visibility !== "visible") return `hidden: it has visibility: ${visibility}`;
  return boxesOf(element).length ? null : "hidden: it has no size";
}

function whyTransparent(element) {
  const from = is(element, STYLED_NATIVE) ? parentOf(element) : element;
  const clear = lineage(from).find((each) => Number(styleOf(each).opacity) === 0);
  return clear ? `hidden: ${clear === element ? "it" : describe(clear)} has opacity: 0` : null;
}

const whyHidden = (element) => whyNotDrawn(element) ?? whyTransparent(element);

// A label stands for its control.
const controlOf = (element) => (element instanceof HTMLLabelElement && element.control) || element;

function isDisabled(element) {
  return lineage(controlOf(element)).some(
    (each) => is(each, ":disabled:not(fieldset)") || attribute(each, "aria-disabled") === "true",
  );
}

// True, false or "mixed"; null for what cannot be checked.
function checkedState(element) {
  const control = controlOf(element);
  if (is(control, "input[type=checkbox], input[type=radio]")) {
    return control.indeterminate ? "mixed" : control.checked;
  }
  const state = attribute(control, "aria-checked");
  if (state !== null) return state === "mixed" ? state : state === "true";
  return is(control, "[role=checkbox], [role=radio], [role=switch]") ? false : null;
}

function valueOf(element) {
  const control = controlOf(element);
  if (is(control, "input, textarea, select")) return control.value;
  // An emptied editor keeps one line break, to hold the caret.
  return control.isContentEditable ? control.innerText.replace(/\n+$/, "") : null;
}

// A frame that has no focus at all still calls its body the active element.
const frameHasFocus = () => window === top || document.hasFocus();
const hasFocus = (element) =>
  frameHasFocus() && (activeIn(document) === element || is(element, ":focus"));

Object.assign(api, {
  whyHidden,
  isDisabled,
  checkedState,
  valueOf,
  hasFocus,
  attribute,
  isSecret: (element) => is(controlOf(element), "input[type=password]"),
  isRadio: (element) => is(controlOf(element), "input[type=radio], [role=radio]"),
  lastCheckedState: (key) => elementOf(key) && checkedState(elementOf(key)),
  innerText: (element) => (element.shadowRoot ? null : element.innerText) ?? textOf(element),
  innerTexts: (keys) => keys.map(api.element).filter(Boolean).map(api.innerText),
  textContent: (element) => element.textContent,
  innerHtml: (element) => element.innerHTML,
  // In the top document, from the page's corner; in a frame, from the frame's.
  box(element, withinBorder) {
    const { x, y, width, height } = element.getBoundingClientRect();
    const [left, above] = withinBorder ? [element.clientLeft, element.clientTop] : [0, 0];
    const scrolled = window === top;
    return [x + left + scrolled * scrollX, y + above + scrolled * scrollY, width, height];
  },
  title: () => document.title,
  content() {
    const doctype = document.doctype ? new XMLSerializer().serializeToString(document.doctype) : "";
    return doctype + (document.documentElement?.outerHTML ?? "");
  },
});
