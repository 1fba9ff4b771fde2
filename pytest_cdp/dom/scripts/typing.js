// @ts-check
// Watches text as it arrives. The page can move the focus between our last look and a key; a key
// that would then land in another field is swallowed whole.

/**
 * @typedef {HTMLInputElement} Field Or a textarea or an editor, which have what is used of it here.
 * @typedef {ReturnType<typeof typingInto>} Typing
 */

const TEXT_EVENTS = ["keydown", "keypress", "beforeinput", "textInput", "keyup"];
const ANY_FIELD = "input, textarea, [contenteditable]";
const LONGEST_BOX = { characters: 6, pixels: 100 };
const FRAMES_TO_PASS_THE_FOCUS = 12;

/** @type {Typing} */
let typing;

/** @type {(field: Element) => boolean} */
const ownsFocus = (field) =>
  hasFocus(editorOf(field)) || (frameHasFocus() && holds(editorOf(field), activeIn(document)));
/** @type {(field: Field) => boolean} */
const isFull = (field) => field.maxLength > 0 && field.value.length >= field.maxLength;
/** @type {(field: any) => string} */
const textIn = (field) => field.editContext?.text ?? valueOf(field) ?? "";

// What may stay the same when a page draws a field anew.
/** @type {(field: Element) => string[]} */
const marksOf = (field) => [...["id", "name", "placeholder"].map((name) => attribute(field, name) ?? ""), String(labelsOf(field))];
/** @type {(box: Field) => string} */
const nameOfBox = (box) => String(labelsOf(box)).replace(/\d+/g, "");

// The field and the text inputs that follow it.
/** @param {Field} field @returns {Field[]} */
function inputsFrom(field) {
  const inputs = descendants(document).filter(
    (/** @type {Element} */ each) => is(each, "input") && fieldKind(each) === "text" && each.checkVisibility(),
  );
  return inputs.includes(field) ? inputs.slice(inputs.indexOf(field)) : [field];
}

// The boxes that share one code or number, from this one on: small inputs, or namesakes, in a row.
/** @param {Field} field */
function boxesFrom(field) {
  /** @type {(box: Field) => boolean} */
  const small = (box) =>
    (box.maxLength > 0 && box.maxLength <= LONGEST_BOX.characters) || rectOf(box).width < LONGEST_BOX.pixels;
  /** @type {(box: Field) => boolean} */
  const alike = (box) =>
    box.type === field.type &&
    Math.abs(rectOf(box).top - rectOf(field).top) < 4 * rectOf(field).height &&
    ((small(box) && small(field)) || (nameOfBox(box) === nameOfBox(field) && parentOf(box) === parentOf(field)));
  const inputs = inputsFrom(field);
  const end = inputs.findIndex((box) => !alike(box));
  const boxes = end < 0 ? inputs : inputs.slice(0, Math.max(end, 1));
  return small(field) || boxes.length > 3 ? boxes : [field];
}

// Whether the field has had its share and hands the rest on, as the boxes of a code do.
/** @param {Field} field @param {Field} next */
function handsOnTo(field, next) {
  if (!field.value || inputsFrom(field)[1] !== next) return false;
  if (isFull(field)) return true;
  // With no maxlength to go by, a share is a few digits, or one character in each of like boxes.
  const share = /^\d{1,4}$/.test(field.value) || (field.value.length === 1 && nameOfBox(field) === nameOfBox(next));
  return share && (typing.row.includes(next) || boxesFrom(field).includes(next));
}

// Whether the page has made this field to take the other's place.
/** @param {Field} next */
function takesOver(next) {
  const { field, earlier, marks } = typing;
  if (earlier.has(next)) return false;
  const shared = marksOf(next).filter((mark, i) => mark === marks[i]);
  const alike = next.localName === field.localName && (shared.length === marks.length || shared.some(Boolean));
  if (!field.isConnected && alike && isSecret(next) === typing.secret) return true;
  return next.getRootNode() === typing.root && textIn(field) !== "" && textIn(next) === textIn(field);
}

/** @param {Field} next */
function replaceField(next) {
  typing.field = typing.boxes[typing.boxes.length - 1] = next;
}

function followReplacement() {
  if (typing.field.isConnected) return;
  const around = typing.ancestors.find((each) => each.isConnected) ?? document;
  const next = descendants(around).find((/** @type {Field} */ each) => is(each, ANY_FIELD) && takesOver(each));
  if (next) replaceField(next);
}

// Whether the next key would go where it should. Follows the focus where the field passes it on.
function focusIsRight() {
  const { field, secret, replace } = typing;
  if (typing.kind === "keys" || ownsFocus(field)) return true;
  const next = frameHasFocus() && activeIn(document);
  if (!next || !fieldKind(next) || isSecret(next) !== secret) return false;
  if (takesOver(next)) {
    replaceField(next);
  } else if (handsOnTo(field, next)) {
    typing.boxes.push((typing.field = next));
    if (replace) next.select();
  } else {
    return false;
  }
  return true;
}

// Whether there is text that a key could replace: a selection, or what follows the caret in a mask.
/** @type {(field: Field) => boolean} */
const hasTextAtCaret = (field) =>
  String(getSelection()) !== "" || (field.selectionStart ?? Infinity) < textIn(field).length;

/** @param {Event} event */
function onTextEvent(event) {
  if (!event.isTrusted) return;
  if (event.type === "keydown") typing.key = event;
  if (event.type !== "keyup") typing.mayOverwrite ||= hasTextAtCaret(typing.field);
  if (event.type !== "keyup" && !typing.swallowed) {
    if (focusIsRight()) typing.awaitsKey = false;
    else typing.swallowed = describe(activeIn(document));
  }
  if (typing.swallowed && !typing.passive) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
}

// Keys that go to another frame are out of our sight, so the focus is fetched back from there.
/** @param {Event} event */
function onBlur(event) {
  if (event.target !== window || typing.kind === "keys" || typing.passive) return;
  queueMicrotask(() => typing.open && typing.awaitsKey && takeFocus(typing.field));
}

// A `passive` watch notes a key that strays as swallowed, but lets it through.
/** @param {Field} field @param {string} kind @param {{ replace: boolean, byKey: boolean, passive?: boolean }} how */
function typingInto(field, kind, { replace, byKey, passive }) {
  const root = /** @type {Document} */ (field.getRootNode());
  return {
    field, kind, replace, root, passive,
    first: field,
    boxes: [field],
    row: byKey && is(field, "input") ? boxesFrom(field) : [field],
    /** @type {Element[]} */
    ancestors: lineage(field),
    earlier: new WeakSet(root.querySelectorAll(ANY_FIELD)),
    marks: marksOf(field),
    secret: isSecret(field),
    frames: scriptless ? 0 : pageFrames(),
    /** The text after the last key. */
    text: "",
    /** @type {Event | null} */
    key: null,
    /** @type {string | null} What would have got the key that was swallowed. */
    swallowed: null,
    awaitsKey: true,
    inserted: false,
    mayOverwrite: false,
    answered: false,
    open: true,
    stop() {},
  };
}

/** @type {(...given: Parameters<typeof typingInto>) => void} */
function watchTyping(field, kind, how) {
  const seen = (typing = typingInto(field, kind, how));
  const changes = new MutationObserver(() => (seen.answered = true));
  if (kind === "keys") for (const root of [document, seen.root]) changes.observe(root, ALL_CHANGES);
  const stops = [
    listen(TEXT_EVENTS, onTextEvent),
    listen(["input"], () => (seen.inserted = seen.answered = true)),
    listen(["blur"], onBlur),
    () => changes.disconnect(),
  ];
  seen.stop = () => {
    seen.open = false;
    for (const stop of stops) stop();
  };
}

// A tag input empties itself at a separator, having made a tag of the text. Any other field that
// empties itself has lost the text.
/** @param {string} character */
function usedUpBy(character) {
  const { field, text, inserted } = typing;
  if (!text || textIn(field).trim() || /[\p{L}\p{N}]/u.test(character)) return false;
  return !inserted || ",;".includes(character) || isShown(text);
}

// An empty editor may draw a hint, which is no part of its text.
/** @param {Element} field */
function holdsOnlyAHint(field) {
  return !squash(textOf(field, new Map(), "[contenteditable=false][aria-hidden=true]"));
}

// What tells whether text has arrived that the field does not simply hold.
function otherEvidence() {
  const { field, first, boxes, kind } = typing;
  const shared = boxes.length > 1 || !is(field, "input") ? boxes : boxesFrom(field);
  const face = kind === "relay" ? faceOf(field) : null;
  const focused = activeIn(document);
  return {
    shared: shared.length > 1 ? shared.map(textIn).join("") : null,
    drawn: face && !face.querySelector("canvas") ? innerText(face) : null,
    lines: kind === "rich" ? editorOf(field).scrollHeight / parseFloat(styleOf(field).fontSize) : 0,
    hint: kind === "rich" && holdsOnlyAHint(field),
    answered: typing.answered || focused !== first || is(first, "select:open"),
    chosen: is(first, "select") ? String(chosenLabels(/** @type {any} */ (first))) : "",
    opened: focused !== first && kindForKeys(focused) === "text" && !isSecret(focused) ? textIn(focused) : null,
  };
}

const fieldNow = () => ({
  value: textIn(typing.field),
  completing: Number(typing.field.selectionStart) < Number(typing.field.selectionEnd),
  swallowed: typing.swallowed,
  mayOverwrite: typing.mayOverwrite,
});

Object.assign(api, {
  stopTyping: () => typing?.stop(),

  // What became of one key. `more` says whether another follows.
  /** @param {string} character @param {boolean} more */
  async afterKey(character, more) {
    const { kind, row } = typing;
    // These answer a key with a new focus or an empty field, and may take a frame to do so.
    if (kind === "keys" || row.length > 1 || /^[,;]$/.test(character)) await giveFrame();
    const passesOn = () => more && isFull(typing.field) && row.slice(0, -1).includes(typing.field);
    for (let frames = 0; frames < FRAMES_TO_PASS_THE_FOCUS && focusIsRight() && passesOn(); frames++) {
      await nextFrame();
    }
    const { swallowed } = typing;
    const taken = more && !focusIsRight() ? describe(activeIn(document)) : null;
    const used = usedUpBy(character);
    typing.answered ||= Boolean(typing.key?.defaultPrevented);
    Object.assign(typing, { swallowed: null, inserted: false, awaitsKey: more, text: textIn(typing.field).trim() });
    return { swallowed: Boolean(swallowed), thief: swallowed ?? taken, used };
  },

  // As a person would, who sees the caret leave: back to the field, and to the same place in it.
  async resumeTyping() {
    await giveFrame();
    followReplacement();
    const { field, first, kind } = typing;
    const caret = field === first ? field.selectionEnd : null;
    if (!field.isConnected || !takeFocus(field)) return false;
    if (typeof caret === "number") field.setSelectionRange(field.selectionStart, caret);
    else if (kind !== "relay") placeCaret(field, false);
    return true;
  },

  async readBack() {
    await nextTask();
    if (!scriptless && pageFrames() !== typing.frames) await nextFrame().then(nextTask);
    typing.stop();
    followReplacement();
    return fieldNow();
  },

  // For a field that did not seem to hold the text: it may be slow, or show it in another way.
  async readBackClosely() {
    if (!scriptless) await nextFrame().then(nextFrame);
    followReplacement();
    return { ...fieldNow(), ...otherEvidence() };
  },

  // The element that had the keys, and what is around it short of the whole page.
  keyTakers: () => typing.ancestors.filter((each) => each.isConnected && !is(each, "html, body")).map(keyOf),
});
