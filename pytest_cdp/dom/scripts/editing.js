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
  if (field instanceof HTMLTextAreaElement) return "text";
  return field.isContentEditable ? "rich" : null;
}

// {why} for what may pass, and `never` beside it for what will not.
function whyNotEditable(field) {
  if (!fieldKind(field)) {
    let advice = "";
    if (is(field, "select")) advice = "; use select_option";
    if (is(field, "input[type=checkbox], input[type=radio]")) advice = "; use check";
    if (is(field, "input[type=file]")) advice = "; use set_input_files";
    const never = attribute(field, "contenteditable") === null;
    return { why: `not editable: it is ${describe(field)}${advice}`, never };
  }
  if (isDisabled(field)) return { why: "disabled" };
  if (field.readOnly || attribute(field, "aria-readonly") === "true") return { why: "read-only" };
  return null;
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
  return hasFocus(focusable) || (frameHasFocus() && holds(focusable, activeIn(document)));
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
  } else {
    field.select();
    // Email and number inputs have no setSelectionRange.
    if (!replace) getSelection().modify("move", "forward", "documentboundary");
  }
}

// As a demo's password is, or "admin" for the user "admin".
function isShown(text) {
  const fields = [...document.querySelectorAll("input:not([type=password], [type=hidden])")];
  const shown = [document.title, document.body?.innerText ?? "", ...fields.map((f) => f.value)];
  return shown.some((each) => each.includes(text));
}

let typing = null;

Object.assign(api, {
  takesText: (element) => Boolean(fieldKind(element)),

  // `caret` is "all" to replace the content, "end" to add to it, or "keep".
  async readyField(element, { caret, text, whole }) {
    const field = controlOf(element);
    const hidden = caret !== "keep" && fieldKind(field) && whyHidden(field);
    const refusal = hidden ? { why: hidden } : whyNotEditable(field);
    if (refusal) return refusal;
    const kind = fieldKind(field);
    const unfit = (whole || (kind === "picked" && caret === "all")) && whyUnfit(field, text);
    if (unfit) return { why: unfit, never: true };
    const before = valueOf(field);
    if (caret !== "keep") {
      const hadFocus = hasFocus(field);
      if (!takeFocus(field)) return { why: "not taking the focus; is a modal dialog open?" };
      if (kind !== "picked" && (caret === "all" || !hadFocus)) placeCaret(field, caret === "all");
      // Editors learn of a selection from an event, and a focus handler may send the focus on.
      if (kind === "rich") await nextFrame();
      if (!field.isConnected || !hasFocus(editorOf(field))) return { why: "not keeping the focus" };
    }
    const single = field instanceof HTMLInputElement;
    const secret = api.isSecret(field);
    return { kind, before, single, secret, public: secret && isShown(text), key: keyOf(field) };
  },

  // From here on the field goes by its key: one that has left the page still tells what it got.
  setValue(key, text) {
    const field = elementOf(key);
    field.value = text;
    const taken = field.value;
    announce(field);
    return taken;
  },

  // A field that empties itself on the way, as a tag input does, has used what was typed.
  watchTyping(key) {
    const field = elementOf(key);
    typing?.stop();
    const seen = (typing = { shrank: false, length: 0 });
    seen.stop = listen(["keyup"], () => {
      const { length } = valueOf(field);
      if (length === 0 && seen.length > 0) seen.shrank = true;
      seen.length = length;
    });
  },

  async readBack(key) {
    await nextTask();
    const field = elementOf(key);
    typing?.stop();
    const shrank = typing?.shrank ?? false;
    typing = null;
    if (!field) return null;
    const left = !field.isConnected || !hasFocus(editorOf(field));
    const completing = field.selectionStart < field.selectionEnd;
    return { value: valueOf(field), shrank, left, completing };
  },

  readyForKeys(element) {
    const target = controlOf(element);
    const why = whyHidden(pointerTarget(target)) ?? (isDisabled(target) ? "disabled" : null);
    if (why) return { why };
    if (is(target, "html, body")) activeIn(document)?.blur();
    else if (!takeFocus(target)) return { why: `not taking the focus: it is ${describe(target)}` };
    return {};
  },
});
