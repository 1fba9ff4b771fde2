// @ts-check
// Playwright's rules for the states of an element and for acting on it, where they differ from ours.
// In its dialect, dom/script.py calls these in place of their namesakes. A refusal's `phrase` is
// what Playwright's error would say, since suites look for that.

/** @typedef {{ why: string, phrase: string, never?: boolean }} Refusal */

/** @type {(roles: string) => string} */
const withRole = (roles) => String(roles.split(" ").map((role) => `[role=${role}]`));

const CAN_BE_ARIA_DISABLED = `a[href], button, input, select, textarea, option, optgroup, fieldset, details, hr, tr, th, ${withRole(
  "application button checkbox columnheader combobox grid gridcell group link listbox menu menubar menuitem " +
  "menuitemcheckbox menuitemradio option radio radiogroup row rowheader scrollbar searchbox separator slider " +
  "spinbutton switch tab tablist textbox toolbar tree treegrid treeitem",
)}`;
const CAN_BE_ARIA_READ_ONLY = withRole(
  "checkbox columnheader combobox grid gridcell listbox radiogroup rowheader searchbox slider spinbutton switch textbox treegrid",
);
const CAN_BE_ARIA_CHECKED = withRole("checkbox menuitemcheckbox menuitemradio option radio switch treeitem");
const NO_FIELD = "Element is not an <input>, <textarea>, <select> or [contenteditable]";

/** @type {(element: any) => boolean} */
const isOwnControl = (element) => is(element, "input, textarea, select") || element.isContentEditable;
/** @type {(element: Element, css: string) => any} */
const enclosing = (element, css) => (!isOwnControl(element) && Element.prototype.closest.call(element, css)) || element;

// A part of a button stands for the button, and a part of a label for the label's control.
/** @param {Element} element */
function controlAround(element) {
  const control = enclosing(element, `button, ${withRole("button checkbox radio")}`);
  if (is(control, `a, button, ${withRole("link button checkbox switch radio")}`)) return control;
  const label = enclosing(control, "label");
  return (label instanceof HTMLLabelElement && label.control) || control;
}

/** @param {Element} element @returns {string | null} */
function whyHasNoBox(element) {
  return hasVisibleBox(element) ? null : (whyNotDrawn(element) ?? "hidden: it has no size");
}

/** @param {Element} element */
function countsAsDisabled(element) {
  const control = controlAround(element);
  if (is(control, ":is(button, input, select, textarea, option, optgroup):disabled")) return true;
  const said = lineage(control).map((each) => attribute(each, "aria-disabled") ?? "").find((value) => /^(true|false)$/.test(value));
  return said === "true" && is(control, CAN_BE_ARIA_DISABLED);
}

// Null for what can be neither.
/** @param {any} control */
function countsAsReadOnly(control) {
  if (is(control, "input, textarea, select")) return control.hasAttribute("readonly");
  if (is(control, CAN_BE_ARIA_READ_ONLY)) return attribute(control, "aria-readonly") === "true";
  return control.isContentEditable ? false : null;
}

/** @param {Element} element @param {boolean} enabled @returns {Refusal | null} */
function whyNotReady(element, enabled) {
  if (!element.isConnected) return { why: "being replaced again and again", phrase: "element was detached from the DOM" };
  const why = whyHasNoBox(element);
  if (why) return { why, phrase: "element is not visible" };
  return enabled && countsAsDisabled(element) ? { why: "disabled", phrase: "element is not enabled" } : null;
}

/** @param {Element} target @param {number} x @param {number} y @returns {Refusal | null} */
function whyIntercepted(target, x, y) {
  const hit = elementAt(x, y) ?? document.documentElement;
  if (holds(target, hit) || landsThroughSlot(target, hit, x, y)) return null;
  const cover = lineage(hit).findLast((each) => !holds(each, target)) ?? hit;
  const from = cover === hit ? "" : ` from ${previewOf(cover)} subtree`;
  return { why: whyMissed(target, x, y), phrase: `${previewOf(hit)}${from} intercepts pointer events` };
}

/** @type {(element: Element) => Element} */
const pressableAround = (element) => enclosing(element, `button, a, ${withRole("button link")}`);

/** @param {any} field @param {string} text @returns {Refusal | null} */
function whyCannotBeFilled(field, text) {
  const kind = fieldKind(field);
  const why = `not editable: it is ${describe(field)}`;
  if (!kind && is(field, "input")) return { why, phrase: `Input of type "${field.type}" cannot be filled` };
  if (!kind || !isOwnControl(field)) return { why, phrase: "Element is not an <input>, <textarea> or [contenteditable] element" };
  if (field.type === "number" && Number.isNaN(Number(text))) {
    return { why: "a number input", phrase: "Cannot type text into input[type=number]" };
  }
  const unfit = kind === "picked" && whyUnfit(field, text.trim());
  return unfit ? { why: unfit, phrase: "Malformed value" } : null;
}

// A field that did not have the focus gets its caret at the start.
/** @param {any} element */
function focusForKeys(element) {
  const hadFocus = hasFocus(element);
  focusOn(element);
  if (!hadFocus && is(element, "input") && element.selectionStart !== null) element.setSelectionRange(0, 0);
}

// Why keys that are meant for a field will not change it.
/** @param {any} field */
function whyKeysAreLost(field) {
  if (!fieldKind(field)) return null;
  if (!ownsFocus(field)) return is(field, ":disabled") ? "is disabled" : "did not take the focus";
  return null;
}

// Of the first of its boxes that has a pixel's worth on the screen, however thin.
/** @param {Element} element */
function middleOf(element) {
  const view = onScreen();
  for (const box of [...element.getClientRects(), ...boxesOf(element)]) {
    const [left, top] = [Math.max(box.left, view.left), Math.max(box.top, view.top)];
    const [width, height] = [Math.min(box.right, view.right) - left, Math.min(box.bottom, view.bottom) - top];
    if (width > 0 && width * height > 0.99) return [left + width / 2, top + height / 2];
  }
  return null;
}

/** @type {(element: Element) => number[]} */
const cornerOf = (element) => [rectOf(element).x, rectOf(element).y];

Object.assign(api, {
  whyHiddenAsPlaywright: whyHasNoBox,
  isDisabledAsPlaywright: countsAsDisabled,
  /** @param {Element} element */
  isRadioAsPlaywright: (element) => is(controlAround(element), "input[type=radio]"),
  /** @param {any} element */
  innerTextAsPlaywright: (element) => element.innerText ?? null,
  /** @param {number[]} keys */
  innerTextsAsPlaywright: (keys) => keys.map(api.element).filter(Boolean).map((each) => each.innerText),

  /** @param {Element} element */
  isEditableAsPlaywright(element) {
    const readOnly = countsAsReadOnly(controlAround(element));
    return readOnly === null ? null : !readOnly && !countsAsDisabled(element);
  },

  /** @param {Element} element */
  checkedStateAsPlaywright(element) {
    const control = controlAround(element);
    const checkable = is(control, `input[type=checkbox], input[type=radio], ${CAN_BE_ARIA_CHECKED}`);
    return checkable ? (checkedState(control) ?? false) : null;
  },

  /** @param {Element} element */
  isCheckedAsPlaywright(element) {
    const state = api.checkedStateAsPlaywright(element);
    return state === "mixed" ? controlAround(element).checked === true : state;
  },

  /** @param {Element} element */
  valueOfAsPlaywright(element) {
    const control = controlAround(element);
    return is(control, "input, textarea, select") ? control.value : null;
  },

  // What is asked of a pointer's target before it is scrolled to.
  /** @param {Element} element @param {boolean} enabled */
  async readyForPointerAsPlaywright(element, enabled) {
    await giveFrame();
    const still = Boolean(whyNotReady(element, enabled)) || (await isStill(element));
    const refusal = whyNotReady(element, enabled) ?? (still ? null : { why: "still moving", phrase: "element is not stable" });
    if (!refusal) return { corner: cornerOf(element) };
    return { ...refusal, phrase: `waiting for element to be visible${enabled ? ", enabled" : ""} and stable\n${refusal.phrase}` };
  },

  // Only the middle of the first box will do. `corner` is where the element was before any scrolling.
  /** @param {Element} element @param {{ position: any, uncovered: boolean, corner?: number[] }} options */
  async aimAsPlaywright(element, { position, uncovered, corner }) {
    // A late `scroll` event would close what the click opens, and input finds its frame by what was last drawn.
    if (corner && !scriptless && (window !== top || String(corner) !== String(cornerOf(element)))) await nextFrame();
    if (!element.isConnected) return whyNotReady(element, false);
    const forced = !corner;
    if (!element.getClientRects().length && !boxesOf(element).length) {
      return { why: whyNotDrawn(element), phrase: `${forced ? "E" : "e"}lement is not visible`, never: forced };
    }
    const [x, y] = (position ? spotsOn(element, position)[0] : middleOf(element)) ?? [-1, -1];
    if (!isOnScreen(x, y)) {
      const phrase = `${forced ? "E" : "e"}lement is outside of the viewport`;
      return { why: "outside the viewport", phrase, scroll: true, never: forced };
    }
    const refusal = uncovered && whyIntercepted(pressableAround(element), x, y);
    return refusal ? { ...refusal, scroll: true } : spotAt(x, y);
  },

  /** @param {Element} owner @param {number} x @param {number} y @param {boolean} uncovered */
  throughFrameAsPlaywright(owner, x, y, uncovered) {
    const [left, top] = outOfFrame(owner, x, y);
    if (!isOnScreen(left, top)) return { why: "outside the viewport", phrase: "element is outside of the viewport", scroll: true };
    const refusal = uncovered && whyIntercepted(owner, left, top);
    return refusal ? { ...refusal, scroll: true } : spotAt(left, top);
  },

  // A drag begins on whatever is under the pointer by then, such as a grip that hovering shows.
  /** @param {Element} element @param {"press" | "hover" | "drag"} kind */
  guardAsPlaywright(element, kind) {
    const target = pressableAround(element);
    const whyOff = (/** @type {number} */ x, /** @type {number} */ y) => (kind === "drag" ? null : whyIntercepted(target, x, y)?.why);
    watchGesture(target, target, { whyOff, gesture: kind === "hover" ? ["mousemove"] : GESTURE });
  },

  /** @param {Element} element */
  async readyForKeysAsPlaywright(element) {
    await giveFrame();
    if (!element.isConnected) return whyNotReady(element, false);
    focusForKeys(element);
    return { lost: whyKeysAreLost(element) };
  },

  // Keys are sent whatever has the focus, and only watched. `kind` is null if that is no field.
  /** @param {Element} element @param {{ caret: string, text: string, byKey: boolean, force: boolean }} options */
  async readyFieldAsPlaywright(element, { caret, text, byKey, force }) {
    typing?.stop();
    await giveFrame();
    if (!element.isConnected) return whyNotReady(element, false);
    const meant = caret === "all" ? controlAround(element) : element;
    if (caret === "all") {
      const readOnly = countsAsReadOnly(meant);
      const refusal = !force && whyNotReady(element, true);
      if (refusal) return refusal;
      if (readOnly === null) return { why: `not editable: it is ${describe(meant)}`, phrase: NO_FIELD, never: true };
      if (readOnly && !force) return { why: "read-only", phrase: "element is not editable" };
      const unfit = whyCannotBeFilled(meant, text);
      if (unfit) return { ...unfit, never: true };
      if (fieldKind(meant) === "picked") meant.focus();
      else selectTextOf(meant);
      // Editors learn of a selection from an event.
      if (meant.isContentEditable && !scriptless) await nextFrame();
    } else if (caret !== "keep") {
      focusForKeys(element);
    }
    const focused = frameHasFocus() ? activeIn(document) : null;
    const picked = caret === "all" && fieldKind(meant) === "picked";
    // A field may pass the focus on to another, such as a picker's own, and mean the text to go there.
    const field = !picked && !ownsFocus(meant) && focused && fieldKind(focused) && hasVisibleBox(meant) && !is(meant, ":disabled") ? focused : meant;
    const lost = picked ? null : whyKeysAreLost(field);
    const kind = picked || (ownsFocus(field) && fieldKind(field) !== "picked") ? fieldKind(field) : null;
    watchTyping(field, kind ?? "keys", { replace: caret === "all", byKey, passive: true });
    return { ...factsOf(field, kind ?? "keys", text), kind, lost, number: is(field, "input[type=number]") };
  },

  /** @param {Element} element @param {any[]} wanted @param {boolean} force */
  async selectOptionsAsPlaywright(element, wanted, force) {
    await giveFrame();
    const refusal = !force && whyNotReady(element, true);
    if (refusal) return refusal;
    const select = controlAround(element);
    if (!is(select, "select")) {
      return { why: `no select: it is ${describe(select)}`, phrase: "Element is not a <select> element", never: true };
    }
    let options = wanted.map((each) => optionFor(select, each));
    // Of several, a single select takes the first that it has.
    if (!select.multiple && options.some(Boolean)) options = [[...select.options].find((each) => options.includes(each))];
    const missing = missingAmong(select, options);
    if (missing) return missing;
    select.selectedIndex = -1;
    for (const option of options) option.selected = true;
    const asked = [...select.selectedOptions].map((option) => option.value);
    announce(select);
    return { asked, key: keyOf(select), mirror: null };
  },

  /** @param {Element} element */
  fileInputAsPlaywright: (element) => api.fileInput(controlAround(element)),
});
