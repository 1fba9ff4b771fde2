// @ts-check
// Where an outline departs from Chromium's tree, because a person sees something else.

// An icon font draws its pictures with the characters of the private use areas.
const GLYPHS = /\p{Private_Use}/gu;
const SMALLEST_ICON = 4;
const DEEPEST_LIST_IN_A_WIDGET = 3;

/** @type {(text: string) => string} */
const withoutGlyphs = (text) => text.replace(GLYPHS, "");

// The tooltip that a person gets for a control that shows only an icon.
/** @param {Item} item @returns {string} */
function titleWithin(item) {
  if (item.attributes.title?.trim()) return item.attributes.title;
  for (const part of item.tag[0] === "#" || item.shut ? [] : partsOf(item)) {
    const title = part.unrendered || part.invisible ? "" : titleWithin(part);
    if (title) return title;
  }
  return "";
}

/** @param {Item} item */
function correctedName(item) {
  const { text } = nameOf(item);
  const role = roleOf(item);
  const isControl = role === "link" || (SPACED_IN_NAMES.has(role) && NAMED_BY_CONTENT.has(role));
  return (isControl && !withoutGlyphs(text).trim() && titleWithin(item)) || text;
}

// Whether an element that holds nothing to read still shows something to click on.
/** @param {Item} item */
function showsIcon(item) {
  // The edge by which a column is resized is drawn and listens too, but a click on it does nothing.
  if (item.style.cursor.endsWith("resize")) return false;
  const { width, height } = rectOf(item.node);
  if (item.hidden || width < SMALLEST_ICON || height < SMALLEST_ICON || item.node.closest("label") || !isSeen(item.node)) return false;
  /** @type {(each: Item) => boolean} */
  const draws = (each) =>
    each.tag !== "#text" && !each.unrendered && !each.invisible &&
    (each.tag[0] === ":" || hasPaint(each.node) || partsOf(each).some((part) => part.data.trim() || draws(part)));
  return draws(item);
}

// The checkbox or radio button that only its label shows.
/** @param {Item} label */
function boxBehind({ node }) {
  const box = is(node.control, "input[type=checkbox], input[type=radio]") ? itemOf(node.control) : null;
  return box?.hidden && !node.querySelector("[aria-checked]") && !node.closest("[aria-checked]") ? box : null;
}

// A list that draws only the options in view keeps copies of no size for screen readers. A click
// on those cannot work, and the outline has the ones that are drawn.
/** @param {Item} item */
function isUnseenTwin(item) {
  const role = roleOf(item);
  if ((role !== "listbox" && role !== "option") || item.tag === "select" || item.tag === "option") return false;
  const { width, height } = rectOf(item.node);
  if ((width >= 1 && height >= 1) || !whyNotDrawn(item.node)) return false;
  if (role === "listbox") return optionsOf(item).length > 0 && optionsOf(item).every(isUnseenTwin);
  const said = [squash(nameOf(item).text), squash(textOf(item.node))].filter(Boolean);
  const widget = lineage(item.node).slice(0, DEEPEST_LIST_IN_A_WIDGET + 1).at(-1);
  const texts = reading.once(textsOfWidgets);
  if (!texts.has(widget)) {
    const leaves = descendants(widget).filter((each) => shownChildren(each).some((child) => child instanceof Text));
    texts.set(widget, new Set(leaves.filter((each) => ownBoxesOf(each).length && isSeen(each)).map((each) => squash(textOf(each)))));
  }
  return said.some((text) => texts.get(widget)?.has(text));
}

/** @type {() => Map<Element, Set<string>>} */
const textsOfWidgets = () => new Map();
