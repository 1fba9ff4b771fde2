// Fields: whether they take text, readying them for it, and what they made of it.

const TYPED = ["text", "search", "url", "tel", "email", "password", "number"];
// Keys and insertText garble or miss these, so their value is set.
const PICKED = {
  date: "2024-03-15",
  time: "13:45",
  "datetime-local": "2024-03-15T13:45",
  month: "2024-03",
  week: "2024-W11",
  color: "#336699",
  range: "a number within its min, max and step",
};

function fieldKind(field) {
  if (field instanceof HTMLInputElement) {
    return TYPED.includes(field.type) ? "text" : field.type in PICKED ? "picked" : null;
  }
  // An editor that draws its own text hears of keys through these, which hold little or none of it.
  if (field.editContext || (field instanceof HTMLTextAreaElement && isTucked(field) && faceOf(field))) return "relay";
  if (field instanceof HTMLTextAreaElement) return "text";
  return field.isContentEditable ? "rich" : null;
}

const KEY_ROLES = [
  "application", "cell", "combobox", "grid", "gridcell", "listbox", "menu", "menubar", "menuitem", "menuitemcheckbox",
  "menuitemradio", "option", "row", "searchbox", "spinbutton", "textbox", "tree", "treegrid", "treeitem",
];
const TAKES_KEYS =
  `select, :is(td, canvas)[tabindex], ${KEY_ROLES.map((role) => `[role=${role}]`)}, ` +
  "[tabindex]:not([tabindex^='-'], [role], a, button, summary, dialog, html, body)";

// "keys" is for what takes typing but has no text to read back: a grid's cell, a list, a part of a date.
function kindForKeys(element) {
  if (is(element, "input, textarea")) return fieldKind(element);
  if (is(element, "[role=spinbutton]")) return "keys";
  return fieldKind(element) ?? (is(element, TAKES_KEYS) && !is(element, "[contenteditable=false]") ? "keys" : null);
}

// {why} for what may pass, and `never` beside it for what will not.
function whyNotEditable(field, kind, force) {
  if (!kind) {
    let instead = null;
    if (kindForKeys(field)) instead = "type";
    if (is(field, "select")) instead = "select";
    if (is(field, "input[type=checkbox], input[type=radio]")) instead = "check";
    if (is(field, "input[type=file]")) instead = "upload";
    const never = attribute(field, "contenteditable") === null;
    return { why: `not editable: it is ${describe(field)}`, instead, never };
  }
  if (is(field, ":disabled")) return { why: "disabled" };
  if (field.readOnly) return { why: "read-only" };
  if (force) return null;
  if (isDisabled(field)) return { why: "disabled", forcible: true };
  return attribute(field, "aria-readonly") === "true" ? { why: "read-only", forcible: true } : null;
}

// The focus goes to an editor as a whole, not to a paragraph in it.
function editorOf(field) {
  const inEditor = (node) => node.isContentEditable && parentOf(node)?.isContentEditable;
  while (field !== document.body && inEditor(field)) field = parentOf(field);
  return field;
}

function takeFocus(element) {
  const focusable = editorOf(element);
  if (!frameHasFocus()) window.focus();
  focusable.focus();
  return ownsFocus(focusable);
}

// As a page's own script would do it, with no regard for whether a person could.
function focusOn(element) {
  if (!frameHasFocus()) window.focus();
  // An editor takes no focus from script while a field has the selection.
  if (element.isContentEditable && !ownsFocus(element)) activeIn(document)?.blur();
  element.focus();
}

function selectTextOf(element) {
  if (!frameHasFocus()) window.focus();
  if (is(element, "input, textarea")) element.select();
  element.focus();
  if (!is(element, "input, textarea")) getSelection().selectAllChildren(element);
}

// Tried on a copy, so that a field is untouched by a value that it cannot take.
function whyUnfit(field, text) {
  if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)) return null;
  if (field.type !== "number" && fieldKind(field) === "text") {
    const over = field.maxLength >= 0 && text.length > field.maxLength;
    return over ? `limited to ${field.maxLength} characters, and would cut the text short` : null;
  }
  const copy = field.cloneNode();
  copy.value = text;
  let fits = !text || copy.value !== "";
  if (field.type === "range") fits = text !== "" && Number(copy.value) === Number(text);
  if (field.type === "color") fits = copy.value === text.toLowerCase();
  return fits ? null : `a ${field.type} input, which takes ${PICKED[field.type] ?? "a number"}`;
}

function announce(field) {
  field.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  field.dispatchEvent(new Event("change", { bubbles: true }));
}

function placeCaret(field, replace) {
  if (fieldKind(field) === "rich") {
    getSelection().selectAllChildren(field);
    if (!replace) getSelection().collapseToEnd();
  } else if (field.editContext) {
    const { length } = field.editContext.text;
    if (replace) field.editContext.updateSelection(0, length);
  } else {
    field.select();
    // Email and number inputs have no setSelectionRange.
    if (!replace) getSelection().modify("move", "forward", "documentboundary");
    // A mask's content ends where its blank slots begin, as in "+47 (12_) ___".
    const filled = /^([^\p{L}_]*)_[\W_]*_\W*$/u.exec(field.value)?.[1].length;
    if (!replace && filled !== undefined && field.selectionStart !== null) field.setSelectionRange(filled, filled);
  }
}

// As a demo's password is, or "admin" for the user "admin".
function isShown(text) {
  const fields = [...document.querySelectorAll("input:not([type=password], [type=hidden])")].filter((f) => !isSecret(f));
  const shown = [document.title, document.body?.innerText ?? "", ...fields.map((f) => f.value)];
  return shown.some((each) => each.includes(text));
}

// What input/entry.py needs to know of a field, to judge what it makes of a text.
function factsOf(field, kind, text) {
  const secret = isSecret(field);
  return {
    kind,
    secret,
    key: keyOf(field),
    before: kind === "keys" ? "" : textIn(field),
    single: field instanceof HTMLInputElement,
    counts: is(field, "[role=spinbutton], input[type=number]"),
    public: secret && isShown(text),
    appends: false,
    split: false,
  };
}

Object.assign(api, {
  takesKeys: (element) => Boolean(kindForKeys(element)),

  // `caret` is "all" to replace the content, "end" to add to it, or "keep". `byKey` is for a
  // text that comes as key presses.
  async readyField(element, { caret, text, byKey, verify, force }) {
    typing?.stop();
    await giveFrame();
    if (!element.isConnected) return { why: "being replaced again and again" };
    const field = controlOf(element);
    const kind = byKey ? kindForKeys(field) : fieldKind(field);
    const hidden = caret !== "keep" && kind && !force && whyHidden(field);
    const hadFocus = hasFocus(field);
    // To keep autofill out, some fields are read-only until they get the focus.
    if (field.readOnly && kind && !hidden && caret !== "keep") takeFocus(field);
    const refusal = hidden ? { why: hidden, forcible: !whyNotDrawn(field) } : whyNotEditable(field, kind, force);
    if (refusal) return refusal;
    // These inputs hold a value and not text, so white space around it means nothing.
    if (kind === "picked" || field.type === "number") text = text.trim();
    const unfit = caret === "all" && (!byKey || kind === "picked") && whyUnfit(field, text);
    // A code that is too long for its first box goes on in the next ones, key by key.
    const split = Boolean(unfit) && kind === "text" && field.maxLength > 0 && boxesFrom(field).length > 1;
    if (unfit && !split && (verify || kind === "picked")) return { why: unfit, never: true, unverified: kind !== "picked" };
    if (caret !== "keep") {
      if (!takeFocus(field)) return { why: "not taking the focus; is a modal dialog open?" };
      const hasCaret = kind === "text" || kind === "rich" || (kind === "relay" && caret === "all");
      if (hasCaret && (caret === "all" || !hadFocus)) placeCaret(field, caret === "all");
      // Editors learn of a selection from an event, and a focus handler may send the focus on.
      if (kind === "rich" || kind === "relay") await nextFrame();
      if (!field.isConnected || !ownsFocus(field)) return { why: "not keeping the focus" };
    }
    watchTyping(field, kind, { replace: caret === "all", byKey: byKey || split });
    const facts = factsOf(field, kind, text);
    return { ...facts, split, appends: caret === "end" && kind === "text" && field.selectionStart === facts.before.length };
  },

  // A field that has left the page still tells what it got, so this takes its key.
  setValue(key, text) {
    const field = elementOf(key);
    field.value = text.trim();
    const taken = field.value;
    announce(field);
    return taken;
  },

  async readyForKeys(element) {
    await giveFrame();
    const target = controlOf(element);
    const why = whyHidden(pointerTarget(target)) ?? (isDisabled(target) ? "disabled" : null);
    if (why) return { why };
    if (is(target, "html, body")) activeIn(document)?.blur();
    else if (!takeFocus(target)) return { why: `not taking the focus: it is ${describe(target)}` };
    return {};
  },
});
