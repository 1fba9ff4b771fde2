// What an element is like now.

// Pages make these transparent and draw their own look behind them; people still click them.
const STYLED_NATIVE = "select, input[type=checkbox], input[type=radio], input[type=file]";

// An area of an image map has no box; it is a part of its image.
function imageOf(element) {
  const map = element instanceof HTMLAreaElement && element.closest("map");
  return map && element.getRootNode().querySelector(`img[usemap="#${CSS.escape(map.name)}"]`);
}

function boxOfArea(area, image) {
  const box = image.getBoundingClientRect();
  const numbers = area.coords.split(/[\s,]+/).map(Number);
  if (numbers.length < 3) return box;
  const [x, y, radius] = numbers;
  const corners = numbers.length === 3 ? [x - radius, y - radius, x + radius, y + radius] : numbers;
  const [xs, ys] = [0, 1].map((axis) => corners.filter((_, i) => i % 2 === axis));
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return new DOMRect(box.x + left, box.y + top, Math.max(...xs) - left, Math.max(...ys) - top);
}

// The box of an SVG shape leaves out its stroke, which is all that a straight line has.
function withStroke(element, box) {
  const stroked = element instanceof SVGGeometryElement && styleOf(element).stroke !== "none";
  const width = stroked ? parseFloat(styleOf(element).strokeWidth) : 0;
  return new DOMRect(box.x - width / 2, box.y - width / 2, box.width + width, box.height + width);
}

// An ancestor that cuts off all of its content, as a closed accordion does.
function collapsedAround(element) {
  let position = styleOf(element).position;
  for (const each of lineage(parentOf(element))) {
    const style = styleOf(each);
    if (position === "fixed" || is(each, "body, html")) return null;
    if (position === "absolute" && style.position === "static") continue;
    const boxed = each instanceof HTMLElement && !["inline", "contents"].includes(style.display);
    const flat = !each.clientHeight && style.overflowY !== "visible";
    const thin = !each.clientWidth && style.overflowX !== "visible";
    if (boxed && (flat || thin)) return each;
    position = style.position;
  }
  return null;
}

function ownBoxesOf(element) {
  const image = imageOf(element);
  const all = image ? [boxOfArea(element, image)] : [...element.getClientRects()];
  return all.map((box) => withStroke(element, box)).filter((box) => box.width > 0 && box.height > 0);
}

function boxesOf(element) {
  const own = ownBoxesOf(element);
  if (own.length) return own;
  // It has no box itself, but what it holds may have.
  const { display, clipPath, contain } = styleOf(element);
  if (!["contents", "inline"].includes(display)) {
    if (clipPath !== "none" || /paint|strict|content/.test(contain)) return [];
    const shown = descendants(element).find((each) => ownBoxesOf(each).length && isSeen(each));
    return shown ? ownBoxesOf(shown) : [];
  }
  const range = new Range();
  range.selectNodeContents(element);
  return [...range.getClientRects()].filter((box) => box.width > 0 && box.height > 0);
}

function whyNotDrawn(element) {
  if (imageOf(element)) return whyNotDrawn(imageOf(element));
  const boxed = lineage(element).find((each) => styleOf(each).display !== "contents");
  if (!boxed?.checkVisibility()) {
    if (is(element, "select option")) return "in a closed select; select the option on that, with no click";
    const hider = lineage(element).find((each) => styleOf(each).display === "none");
    if (!hider) return "hidden: it is in collapsed content";
    return `hidden: ${hider === element ? "it" : describe(hider)} has display: none`;
  }
  const { visibility } = styleOf(element);
  if (visibility !== "visible") return `hidden: it has visibility: ${visibility}`;
  if (!boxesOf(element).length) return "hidden: it has no size";
  const collapsed = !is(element, ":modal *, :popover-open *, :modal, :popover-open") && collapsedAround(element);
  return collapsed ? `hidden: ${describe(collapsed)} is collapsed` : null;
}

function whyTransparent(element) {
  const from = is(element, STYLED_NATIVE) ? parentOf(element) : element;
  const clear = transparentAround(from);
  return clear ? `hidden: ${clear === element ? "it" : describe(clear)} has opacity: 0` : null;
}

function whyHidden(element) {
  const why = whyNotDrawn(element) ?? whyTransparent(element);
  return why && faceOf(element) ? null : why;
}

// The browser's own innerText knows nothing of shadow roots and slots.
function innerText(node) {
  if (!(node instanceof Element)) return node instanceof Text ? node.data : "";
  const composed = [node, ...descendants(node)].some((each) => each.shadowRoot || is(each, "slot"));
  if (!composed) return node.innerText ?? node.textContent;
  const parts = shownChildren(node).map((child) => {
    const display = child instanceof Element ? styleOf(child).display : "inline";
    if (display === "none") return "";
    return /^(inline|contents)/.test(display) ? innerText(child) : `\n${innerText(child)}\n`;
  });
  return parts.join("").replace(/\s*\n\s*/g, "\n").replace(/^\n|\n$/g, "");
}

// A label stands for its control.
const controlOf = (element) => (element instanceof HTMLLabelElement && element.control) || element;

// The nearest aria-disabled decides, so a group can leave one of its controls enabled.
function isDisabled(element) {
  const line = lineage(controlOf(element));
  const said = line.map((each) => attribute(each, "aria-disabled")).find((value) => /^(true|false)$/.test(value));
  return said === "true" || line.some((each) => is(each, ":disabled:not(fieldset)"));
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
  isRadio: (element) => is(controlOf(element), "input[type=radio], [role=radio]"),
  lastCheckedState: (key) => elementOf(key) && checkedState(elementOf(key)),
  innerText,
  innerTexts: (keys) => keys.map(api.element).filter(Boolean).map(api.innerText),
  textContent: (element) => element.textContent,
  innerHtml: (element) => element.innerHTML,
  // In the top document, from the page's corner; in a frame, from the frame's.
  box(element, withinBorder) {
    const { x, y, width, height } = element.getBoundingClientRect();
    const { paddingLeft, paddingTop } = styleOf(element);
    const inset = [element.clientLeft + parseFloat(paddingLeft), element.clientTop + parseFloat(paddingTop)];
    const [left, above] = withinBorder ? inset : [0, 0];
    const scrolled = window === top;
    return [x + left + scrolled * scrollX, y + above + scrolled * scrollY, width, height];
  },
  title: () => document.title,
  content() {
    const doctype = document.doctype ? new XMLSerializer().serializeToString(document.doctype) : "";
    return doctype + (document.documentElement?.outerHTML ?? "");
  },
});
