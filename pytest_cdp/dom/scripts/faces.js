// @ts-check
// Widgets whose working part is a control that nobody sees. What a person sees and clicks in its
// stead is the widget's face. Faces are told by layout and ARIA alone.

const FIELD_ROLES = ["combobox", "textbox", "searchbox", "spinbutton", "slider", "checkbox", "radio", "switch"];
const FIELDS = `input, textarea, select, ${FIELD_ROLES.map((role) => `[role=${role}]`)}`;
const OPENS_A_LIST = "[role=combobox], [role=listbox], [aria-haspopup], [aria-autocomplete]";
const PRESSABLE =
  "a[href], button, label, summary, [role=button], [role=link], [role=tab], [role=option], " +
  `[role^=menuitem], [role=treeitem], ${FIELDS}`;
// In pixels: what a widget adds to its control in padding, icons and a floating label.
const WIDGET_MARGIN = { width: 120, height: 48 };
const TWIN_TOLERANCE = 12;
const TALLEST_ONE_LINE_WIDGET = 120;
const DEEPEST_WIDGET = 5;

/** @type {(element: Element) => DOMRect} */
const rectOf = (element) => Element.prototype.getBoundingClientRect.call(element);
/** @type {(element: Element) => Element | undefined} */
const transparentAround = (element) => lineage(element).find((each) => Number(styleOf(each).opacity) === 0);
/** @type {(element: Element) => boolean} */
const isSeen = (element) => !whyNotDrawn(element) && !transparentAround(element);
/** @type {(color: string) => boolean} */
const isClear = (color) => /^rgba\(.*, 0\)$|\/ 0\)$/.test(color);
/** @type {(style: CSSStyleDeclaration) => boolean} */
const hasBackground = (style) => !isClear(style.backgroundColor) || style.backgroundImage !== "none";
/** @type {(element: any) => boolean} */
const mayRelayKeys = (element) => is(element, "textarea") || Boolean(element.editContext);

/** @param {Element} element */
function hasPaint(element) {
  const style = styleOf(element);
  const bordered = ["top", "right", "bottom", "left"].some(
    (side) =>
      parseFloat(style.getPropertyValue(`border-${side}-width`)) > 0 &&
      !isClear(style.getPropertyValue(`border-${side}-color`)),
  );
  return bordered || hasBackground(style) || style.boxShadow !== "none" || is(element, "img, svg, canvas");
}

/** @type {(one: DOMRect, other: DOMRect) => boolean} */
function overlaps(one, other) {
  const width = Math.min(one.right, other.right) - Math.max(one.left, other.left);
  const height = Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top);
  const smaller = Math.min(one.width * one.height, other.width * other.height);
  return width > 0 && height > 0 && width * height > smaller / 4;
}

/** @type {(element: Element, box: DOMRect) => boolean} */
function hasTextOn(element, box) {
  return shownChildren(element).some((child) => {
    if (!(child instanceof Text && child.data.trim())) return false;
    const range = new Range();
    range.selectNode(child);
    return [...range.getClientRects()].some((each) => overlaps(each, box));
  });
}

// Shrunk or clipped to nothing, itself or by a wrapper. An editor's input is as wide as the caret.
/** @param {Element} control */
function isTucked(control) {
  const { width, height } = rectOf(control);
  const { clip, clipPath } = styleOf(control);
  if (width < 2 || height < 2 || clip !== "auto" || /^inset\((50|100)%/.test(clipPath)) return true;
  if (!mayRelayKeys(control)) return false;
  const wrapper = parentOf(control);
  return width < 12 || (styleOf(wrapper).overflowX !== "visible" && rectOf(wrapper).width < 12);
}

// The ancestors that may be the control's widget, innermost first: those with no other field.
/** @param {Element} control @param {number} tallest */
function* widgetsAround(control, tallest) {
  const boxed = lineage(parentOf(control)).filter((each) => styleOf(each).display !== "contents");
  for (const root of boxed.slice(0, DEEPEST_WIDGET)) {
    if (is(root, "html, body, form, main") || rectOf(root).height > tallest) return;
    /** @type {(each: Element) => boolean} */
    const isRival = (each) =>
      is(each, `:is(${FIELDS}):not([aria-hidden=true])`) && !holds(each, control) && isSeen(each) && !isTucked(each);
    if (descendants(root).some(isRival)) return;
    yield /** @type {HTMLElement} */ (root);
  }
}

/** @type {(control: Element) => HTMLElement[]} */
const snugWidgetsAround = (control) => [...widgetsAround(control, rectOf(control).height + WIDGET_MARGIN.height)];

// A neighbour that draws something and has the very place of the control, wherever the two are.
/** @param {Element} control */
function twinOf(control) {
  const place = placeOf(control);
  return [control.previousElementSibling, control.nextElementSibling].find((each) => {
    if (!each || is(each, PRESSABLE) || each.querySelector(FIELDS) || !isSeen(each)) return false;
    const same = placeOf(each).every((number, i) => Math.abs(number - place[i]) <= TWIN_TOLERANCE);
    return same && ([each, ...descendants(each)].some(hasPaint) || innerText(each).trim());
  });
}

// The widget that draws something just where a transparent control is.
/** @param {Element} control */
function faceOver(control) {
  const box = rectOf(control);
  const labels = [.../** @type {HTMLInputElement} */ (control).labels ?? []];
  const label = labels.find((each) => !holds(each, control) && isSeen(each) && overlaps(rectOf(each), box));
  const field = is(control, FIELDS);
  return label ?? twinOf(control) ?? snugWidgetsAround(control).find((root) => {
    const spare = rectOf(root).width - box.width;
    // A button that shows only on hover is transparent too, but it lies on something larger.
    if (!field && (spare > 4 || rectOf(root).height - box.height > 4)) return false;
    // The background of a whole row or card shows nothing of the control.
    const frames = field && (spare <= WIDGET_MARGIN.width || is(control, OPENS_A_LIST));
    /** @type {(each: Element) => boolean} */
    const paints = (each) => (frames || !holds(each, control)) && hasPaint(each) && overlaps(rectOf(each), box);
    const parts = [root, ...descendants(root)].filter((each) => styleOf(each).position !== "fixed");
    return parts.some((each) => (hasTextOn(each, box) || paints(each)) && isSeen(each));
  });
}

/** @type {(control: Element) => boolean} */
const isSetAside = (control) => [control, parentOf(control)].some((each) => styleOf(each).position === "absolute");

// The widget that is drawn in place of a tucked control: a box, a chosen value, or an editor's text.
/** @param {Element} control */
function faceInPlaceOf(control) {
  const editor = mayRelayKeys(control);
  const box = rectOf(control);
  for (const root of widgetsAround(control, editor ? Infinity : TALLEST_ONE_LINE_WIDGET)) {
    const { left, right, width, height } = rectOf(root);
    if (width < 12 || height < 12 || !isSeen(root)) continue;
    if (editor) {
      // An editor moves its input about inside itself, to keep it at the caret.
      if (styleOf(root).position !== "static") return root;
    } else if (box.left > left - WIDGET_MARGIN.width && box.right < right + WIDGET_MARGIN.width) {
      // A search field that unfolds at a button's press is shrunk too, and is no widget until then.
      if ([...root.querySelectorAll("button, a[href]")].some((each) => each !== control)) break;
      if (is(control, OPENS_A_LIST) ? hasPaint(root) || innerText(root).trim() : hasPaint(root) && isSetAside(control)) return root;
    }
  }
  return undefined;
}

/** @param {Element} control @returns {Element | undefined} */
function faceOf(control) {
  const field = is(control, FIELDS) || mayRelayKeys(control);
  if (!field && !is(control, "a[href], button, [role=button]")) return undefined;
  if (!control.checkVisibility({ visibilityProperty: true })) return undefined;
  if (isTucked(control)) return field || is(control, OPENS_A_LIST) ? faceInPlaceOf(control) : undefined;
  return whyNotDrawn(control) ? undefined : faceOver(control);
}

// Whether what the pointer hits is a part of the control's own widget, and no cover.
/** @param {Element} control @param {Element} hit */
function isOwnFace(control, hit) {
  if (!is(control, FIELDS) || styleOf(hit).position === "fixed") return false;
  const twin = transparentAround(control) && twinOf(control);
  const root = [twin, ...snugWidgetsAround(control)].find((each) => each && holds(each, hit));
  if (!root) return false;
  const over = lineage(hit).filter((each) => !holds(each, control));
  if (over.some((each) => is(each, PRESSABLE) && !is(each, "label"))) return false;
  if (transparentAround(control)) return Boolean(faceOf(control));
  // Over a field that can be seen, only bare text is its own: a label, or the chosen value.
  return over.length > 0 && Boolean(innerText(hit).trim()) && !over.some((each) => hasBackground(styleOf(each)));
}

// Text or an icon that lets the pointer through to the control that it is a part of, or the label of.
/** @param {Element} element @param {Element} hit */
function passesPointerTo(element, hit) {
  if (styleOf(element).pointerEvents !== "none") return false;
  if (element.closest("label")?.control === hit) return true;
  if (!holds(hit, element)) return false;
  const control = lineage(element).find((each) => is(each, `${PRESSABLE}, [onclick]`));
  return control ? holds(control, hit) : styleOf(hit).cursor === "pointer";
}

/** @type {(mirror: Element, labels: string[]) => boolean} */
function showsLabels(mirror, labels) {
  const parts = [mirror, ...descendants(mirror)].filter((each) => !is(each, "select, select *") && isSeen(each));
  const texts = parts.flatMap((each) =>
    is(each, "input") ? valueOf(each) : shownChildren(each).filter((child) => child instanceof Text).map(innerText),
  );
  const shown = squash(texts.join(" "));
  return labels.every((label) => shown.includes(label));
}

/** @type {(select: HTMLSelectElement) => string[]} */
const chosenLabels = (select) => [...select.selectedOptions].map(labelOfOption).filter(Boolean);

// The widget next to or around a hidden select that stands for it: one that says that it opens a
// list, or shows the chosen option.
/** @param {HTMLSelectElement} select */
function mirrorOf(select) {
  if (isSeen(select) && !isTucked(select)) return undefined;
  const [chosen] = chosenLabels(select);
  const around = lineage(parentOf(select)).slice(0, 2).filter((each) => is(each, OPENS_A_LIST));
  return [...around, select.nextElementSibling, select.previousElementSibling].find((mirror) => {
    if (!mirror || !isSeen(mirror)) return false;
    const parts = [mirror, ...descendants(mirror)];
    if (parts.some((each) => each !== select && is(each, "select"))) return false;
    return parts.some((each) => (is(each, OPENS_A_LIST) || squash(textOf(each)) === chosen) && isSeen(each));
  });
}
