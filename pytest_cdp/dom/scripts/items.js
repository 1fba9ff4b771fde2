// @ts-check
// The page as the reader sees it: an item for each element, text and pseudo-element of the flat
// tree. Outlines and the search by role share these, so the two cannot disagree.
//
// Stored outlines were made from Chromium's accessibility tree, so where ARIA leaves a choice, the
// reader chooses as Chromium does. tests/reader compares the two.

/** @typedef {{role: string, name: string, traits: string[], labels: number[], details: any, texts: string[], summary: number}} Answer */
/** @typedef {{answers: Record<string, Answer | null>, listeners: Record<number, string[]> | null, hasShadowRoots?: boolean, asPlaywright?: boolean}} Known */

const localNameOf = getter(Element, "localName");
const textContentOf = getter(Node, "textContent");
const firstChildOf = getter(Node, "firstChild");
const nextSiblingOf = getter(Node, "nextSibling");
const previousSiblingOf = getter(Node, "previousSibling");
/** @type {(node: Node) => any} */
const rootOf = (node) => Node.prototype.getRootNode.call(node);
const openRootOf = getter(Element, "shadowRoot");
/** @type {(text: string) => Set<string>} */
const setOf = (text) => new Set(text.split(" "));
/** @type {(root: any, css: string) => NodeListOf<any>} */
const allIn = (root, css) => (root instanceof Element ? Element.prototype : root).querySelectorAll.call(root, css);
// The root of a details element is the browser's own.
/** @type {(element: Element) => ShadowRoot | undefined} */
const pageRootOf = (element) => openRootOf(element) ?? (element instanceof HTMLDetailsElement ? undefined : closedRoots.get(element));

// One look at the page. The page's scripts cannot run meanwhile, so all that is learnt stays true.
class Reading {
  /** @param {Known} known */
  constructor({ answers, listeners, hasShadowRoots = true, asPlaywright = false }) {
    this.asPlaywright = asPlaywright;
    this.hasShadowRoots = hasShadowRoots;
    this.answers = answers;
    this.listeners = listeners;
    /** @type {Map<Node, Item>} */
    this.items = new Map();
    /** @type {Map<unknown, any>} */
    this.memos = new Map();
    /** @type {Set<string>} */
    this.questions = new Set();
    // Whether content that `content-visibility: auto` skips for now is read too.
    this.offScreen = false;
  }

  // What Chromium says of something that no script can see. If that is not known yet, it is noted
  // as a question, and dom/reader.py repeats the call with the answer.
  /** @param {Node} node @param {string} topic */
  ask(node, topic = "node") {
    const question = `${keyOf(node)} ${topic}`;
    if (!(question in this.answers)) this.questions.add(question);
    return this.answers[question] ?? null;
  }

  // Our world cannot see the page's listeners either.
  /** @param {Item} item @param {"click" | "pointer"} kind */
  hears({ node }, kind) {
    if (!this.listeners) this.questions.add("0 listeners");
    return this.listeners?.[keysByElement.get(node) ?? -1]?.includes(kind) ?? false;
  }

  /** @template T @param {() => T} make @returns {T} */
  once(make) {
    if (!this.memos.has(make)) this.memos.set(make, make());
    return this.memos.get(make);
  }
}

let reading = new Reading({ answers: {}, listeners: null });

/** @template T @param {Known} known @param {() => T} read */
function withReading(known, read) {
  reading = new Reading(known);
  try {
    const result = read();
    return { result, questions: [...reading.questions] };
  } finally {
    reading = new Reading({ answers: {}, listeners: null });
  }
}

// The trees under a node, its own first. Only a look at every element finds them.
/** @param {any} top @returns {any[]} */
function treesUnder(top) {
  const roots = [top];
  if (top instanceof Element && pageRootOf(top)) roots.push(pageRootOf(top));
  for (const root of roots) {
    const all = allIn(root, "*");
    for (let i = 0, end = all.length; i < end; i++) {
      const shadow = pageRootOf(all[i]);
      if (shadow) roots.push(shadow);
    }
  }
  return roots;
}

const pageTrees = () => (reading.hasShadowRoots ? treesUnder(document) : [document]);
/** @type {(roots: any[]) => number} */
const elementsIn = (roots) => roots.reduce((sum, root) => sum + allIn(root, "*").length, 0);
/** @type {(css: string) => any[]} */
const everywhere = (css) => reading.once(pageTrees).flatMap((root) => [...allIn(root, css)]);
const aroundFocus = () => new Set(lineage(activeIn(document)));

// The dialog that makes the rest of the page inert. Of several, it is the one that gets the input.
function topModal() {
  const modals = everywhere(":modal");
  if (modals.length < 2) return modals[0];
  const reached = [...reading.once(aroundFocus), ...lineage(elementAt(0, 0))];
  return reached.find((each) => modals.includes(each)) ?? modals.at(-1);
}

/** @type {Record<string, string | undefined>} */
const NO_ATTRIBUTES = Object.create(null);
// Only that these are there matters, and their values can be long.
const UNREAD_ATTRIBUTES = setOf("class style href src srcset d");
const CONTENT_UNSHOWN = setOf("audio br embed frame hr iframe img input meter progress textarea video");
const NEVER_SHOWN = setOf("col colgroup head noscript script style template");
const SVG_UNSHOWN = setOf("clipPath defs desc filter linearGradient marker mask metadata pattern radialGradient symbol title");
/** @type {(value: string | null | undefined) => boolean} */
const ariaTrue = (value) => Boolean(value) && !/^(false|undefined)$/i.test(value ?? "");

class Item {
  /** @param {any} node @param {Item | null} parent @param {string} tag */
  constructor(node, parent, tag) {
    // For a pseudo-element and its content, the element that it belongs to.
    this.node = node;
    this.parent = parent;
    // A local name, "#text", "::before" or "::after".
    this.tag = tag;
    this.svg = tag[0] !== "#" && node instanceof SVGElement;
    this.attributes = NO_ATTRIBUTES;
    this.hasAria = false;
    /** @type {CSSStyleDeclaration} */
    this.style = /** @type {any} */ (parent?.style);
    this.display = "inline";
    // It has no box, and nor has anything in it.
    /** @type {boolean} */
    this.unrendered = Boolean(parent && (parent.unrendered || parent.shut));
    /** @type {boolean} */
    this.invisible = parent?.invisible ?? false;
    /** @type {boolean} */
    this.ariaHidden = parent?.ariaHidden ?? false;
    /** @type {boolean} */
    this.inert = parent?.inert ?? false;
    /** @type {boolean} */
    this.skipped = Boolean(parent && (parent.skipped || parent.skips));
    // The browser draws it by itself: an option of a closed select, or a canvas's fallback.
    /** @type {boolean} */
    this.boxless = Boolean(parent && (parent.boxless || parent.tag === "canvas" || isMenuList(parent)));
    // It is a shadow host, or under one.
    /** @type {boolean} */
    this.nearShadow = parent?.nearShadow ?? false;
    // These four are for style_rules.js to set. A plain item is inline, with the style of its parent, but for its text's.
    this.mayHaveContent = true;
    this.mayBeRare = true;
    this.mayStyleText = true;
    this.plain = false;
    this.shut = false;
    this.skips = false;
    // A style sheet has put an image in the place of its content.
    this.replaced = false;
    // One of its parts is inert, and is not among its children for that. Known once those are listed.
    this.holdsInert = false;
    /** @type {Answer | null} */
    this.answer = null;
    // Chromium was asked, and it ignores the element.
    this.unheeded = false;
    // Its place among the parts of its parent, once those have been listed.
    this.index = -1;
    // The rest is worked out when it is first asked for.
    /** @type {Item[] | undefined} */
    this.parts = undefined;
    /** @type {Item[] | undefined} */
    this.children = undefined;
    /** @type {string | undefined} */
    this.role = undefined;
    /** @type {Name | undefined} */
    this.name = undefined;
    /** @type {TextStyle | undefined} */
    this.textStyle = undefined;
    /** @type {boolean | undefined} */
    this.holdsData = undefined;
    // Of a text: as it is written, and as it is shown.
    this.data = "";
    /** @type {string | undefined} */
    this.text = undefined;
    // Of generated text that Chromium has as several texts: those.
    /** @type {string[] | undefined} */
    this.pieces = undefined;
  }

  get hidden() {
    return this.unrendered || this.invisible || this.ariaHidden || this.inert || (this.skipped && !reading.offScreen);
  }
}

/** @type {(item: Item) => boolean} */
const isMenuList = ({ tag, node }) => tag === "select" && (node.multiple ? node.size === 1 : node.size <= 1);
/** @type {(item: Item) => boolean} */
const isSvg = ({ svg }) => svg;
/** @type {(item: Item) => boolean} */
const isBlock = ({ display, boxless }) => !boxless && display !== "inline" && display !== "contents" && display !== "ruby";

/** @param {Item} item */
function readAttributes(item) {
  for (const name of Element.prototype.getAttributeNames.call(item.node)) {
    if (name === "class") continue;
    if (item.attributes === NO_ATTRIBUTES) item.attributes = Object.create(null);
    item.attributes[name] = UNREAD_ATTRIBUTES.has(name) ? "" : (attribute(item.node, name) ?? "");
    item.hasAria ||= name.startsWith("aria-");
  }
}

/** @param {Item} item */
function hasNoBox(item) {
  const { node, tag, display, parent } = item;
  if (NEVER_SHOWN.has(tag) || (SVG_UNSHOWN.has(tag) && isSvg(item))) return true;
  if (item.boxless && (tag === "option" || tag === "optgroup")) return false;
  if (tag === "area") return !imageOf(node)?.checkVisibility() || !imageOf(node).naturalWidth;
  if (display === "none" || display === "") return true;
  if (parent?.tag === "details" && !parent.node.open) return tag !== "summary" || !node.checkVisibility();
  return display !== "contents" && !item.boxless && !Element.prototype.checkVisibility.call(node);
}

/** @param {Item} item */
function readRendering(item) {
  const { node, tag, attributes } = item;
  item.nearShadow ||= reading.hasShadowRoots && Boolean(pageRootOf(node));
  if (!item.unrendered) ruleOutStyles(item);
  if (item.plain) return;
  const style = (item.style = styleOf(node));
  if (item.unrendered) return;
  item.display = style.display;
  if ((item.unrendered = hasNoBox(item))) return;
  item.invisible = style.visibility !== "visible";
  const contentVisibility = item.display === "inline" || !item.mayHaveContent ? "visible" : style.contentVisibility;
  item.replaced = item.mayHaveContent && style.content.startsWith("url(");
  item.shut = contentVisibility === "hidden" || CONTENT_UNSHOWN.has(tag) || (item.replaced && tag !== "button");
  if (contentVisibility === "auto") {
    const inner = [...allIn(node, ":scope > *")].find((each) => each.checkVisibility());
    item.skips = inner ? !inner.checkVisibility({ contentVisibilityAuto: true }) : !node.innerText;
  }
  const modal = reading.once(topModal);
  if (modal && (node === modal || !item.parent)) item.inert = node !== modal;
  item.inert ||= attributes.inert !== undefined || (item.mayBeRare && style.getPropertyValue("interactivity") === "inert");
}

const TAGS_WITH_RULES = setOf("caption details fieldset legend meter progress select summary table tbody td textarea tfoot th thead tr");
const THEIR_USUAL_ROLES = setOf("button cell columnheader grid gridcell group none presentation row rowgroup rowheader table treegrid");
const USUAL_EDITORS = setOf("article body code div h1 h2 h3 h4 h5 h6 html li p pre section span");

// Without text in them, these have their role only if their boxes are of some kinds.
/** @type {(item: Item) => boolean} */
const mayMeanNothing = ({ tag, node, attributes }) =>
  (tag === "caption" || (attributes.draggable === "true" && tag !== "img" && tag !== "a" && !FOCUSABLE_TAGS.has(tag))) && !textContentOf(node).trim();

// Whether only Chromium can say what an element is.
/** @param {Item} item */
function isUnsure(item) {
  const { tag, node, attributes } = item;
  // A custom element's class can give it any role, name and state, through ElementInternals.
  if (tag.includes("-") && is(node, ":defined")) return true;
  // What a closed select says of several chosen options is in the browser's own language.
  if (tag === "select" && ((node.multiple && isMenuList(item)) || node.isContentEditable)) return true;
  if (item.replaced || mayMeanNothing(item)) return true;
  if ((tag === "img" || item.svg) && /textbox|searchbox|combobox/i.test(attributes.role ?? "")) return true;
  // Where a tag is put to an unusual use, Chromium mixes the rules of the two.
  if (attributes.role && TAGS_WITH_RULES.has(tag) && !THEIR_USUAL_ROLES.has(attributes.role)) return true;
  if ("tabindex" in attributes && (item.display === "contents" || node.isContentEditable === true) && !("contenteditable" in attributes)) return true;
  if (tag === "summary" && attributes.role && attributes.role !== "button") return true;
  return "contenteditable" in attributes && attributes.contenteditable !== "false" && !USUAL_EDITORS.has(tag);
}

/** @param {Element} element @param {Item | null} parent */
function newItem(element, parent) {
  const item = new Item(element, parent, localNameOf(element));
  reading.items.set(element, item);
  readAttributes(item);
  readRendering(item);
  if (item.hasAria && item.attributes["aria-hidden"]?.toLowerCase() === "true") {
    // Chromium does not let a page hide all of itself, nor what has the focus.
    item.ariaHidden ||= !is(element, "html, body") && !reading.once(aroundFocus).has(element);
  }
  if (!item.hidden && isUnsure(item)) {
    const answer = reading.ask(element, item.skipped && item.tag.includes("-") ? "skipped" : "node");
    item.ariaHidden ||= answer?.traits.includes("aria-hidden") ?? false;
    const ignored = answer?.traits.includes("ignored") ?? false;
    item.answer = ignored ? null : answer;
    item.unheeded = ignored && !item.skipped && mayMeanNothing(item);
  }
  return item;
}

/** @param {Element} element @returns {Item} */
function itemOf(element) {
  const known = reading.items.get(element);
  if (known) return known;
  let above = parentOf(element);
  if (above instanceof HTMLSlotElement && /** @type {any} */ (above.getRootNode()).host instanceof HTMLDetailsElement) {
    above = /** @type {any} */ (above.getRootNode()).host;
  }
  return newItem(element, above && itemOf(above));
}

/** @param {any} node @param {Item} parent @param {string} data */
function newText(node, parent, data) {
  const item = new Item(node, parent, "#text");
  item.data = data;
  item.unrendered ||= parent.tag === "details" && !parent.node.open;
  item.unrendered ||= parent.tag === "select" || parent.tag === "optgroup";
  // Between the shapes of a drawing, text is not drawn.
  item.unrendered ||= isSvg(parent) && !is(parent.node, "text, text *, foreignObject");
  return item;
}

/** @param {Item} item @returns {Node[]} */
function nodesUnder({ node, tag }) {
  const nodes = tag === "slot" && node instanceof HTMLSlotElement ? node.assignedNodes() : [];
  if (nodes.length) return nodes;
  for (let each = firstChildOf(pageRootOf(node) ?? node); each; each = nextSiblingOf(each)) nodes.push(each);
  return nodes;
}

// All that is directly under an item, in the order in which it is shown, hidden or not.
/** @param {Item} item @returns {Item[]} */
function partsOf(item) {
  if (item.parts) return item.parts;
  /** @type {Item[]} */
  let parts = [];
  for (const node of nodesUnder(item)) {
    if (node instanceof Text) parts.push(newText(node, item, node.data));
    else if (node instanceof Element) parts.push(reading.items.get(node) ?? newItem(node, item));
  }
  if (item.tag === "details") parts = withSummaryFirst(item, parts);
  if (item.tag === "input" && (!item.hidden || reading.offScreen)) parts = captionOfInput(item);
  if (item.tag === "table") parts = inTableOrder(parts);
  if (item.mayHaveContent && !item.unrendered && !item.shut && !item.boxless && !isSvg(item)) {
    const [before, after] = [generatedPart(item, "::before"), generatedPart(item, "::after")];
    if (before) parts.unshift(before);
    if (after) parts.push(after);
  }
  for (let i = 0; i < parts.length; i++) parts[i].index = i;
  return (item.parts = parts);
}

/** @param {Item} input */
function captionOfInput(input) {
  const { node, attributes } = input;
  if (!/^(button|reset|submit)$/.test(node.type)) return [];
  // Without a value, the caption is in the browser's own language. Of a button that is not in its
  // tree, Chromium says nothing.
  const inEnglish = node.type === "submit" ? "Submit" : "Reset";
  const data = attributes.value ?? (node.type === "button" ? "" : (!input.hidden && reading.ask(node, "text")?.texts.join("")) || inEnglish);
  return [Object.assign(newText(node, input, data), { unrendered: input.unrendered })];
}

/** @param {Item} details @param {Item[]} parts */
function withSummaryFirst(details, parts) {
  let summary = parts.find((each) => each.tag === "summary");
  if (!summary && !details.hidden) {
    /** @type {any} */
    const own = elementOf(reading.ask(details.node, "summary")?.summary);
    summary = own && itemOf(own);
  }
  return summary ? [summary, ...parts.filter((each) => each !== summary)] : parts;
}

// What `aria-owns` moves, by the element that is moved. The first claim counts, and none may make
// a circle.
function ownership() {
  /** @type {Map<Element, Element>} */
  const owners = new Map();
  for (const owner of everywhere("[aria-owns]")) {
    if (itemOf(owner).hidden || itemOf(owner).shut || owner.isContentEditable || is(owner, "[role=textbox], [role=img]")) continue;
    for (const owned of namedIn(owner, "aria-owns")) {
      let above = owner;
      while (above && above !== owned) above = owners.get(above) ?? parentOf(above);
      if (!above && !owners.has(owned) && !is(owned, "option, optgroup, area, br")) owners.set(owned, owner);
    }
  }
  return owners;
}

// The elements whose ids an attribute lists.
/** @param {Element} element @param {string} name @returns {Element[]} */
function namedIn(element, name) {
  const root = rootOf(element);
  const ids = (attribute(element, name) ?? "").split(/\s+/).filter(Boolean);
  return ids.flatMap((/** @type {string} */ id) => root.getElementById(id) ?? []);
}

/** @param {Item} item @returns {Item[]} */
function ownedAndOwnParts(item) {
  const owners = reading.once(ownership);
  const parts = item.tag === "img" && item.attributes.usemap ? areasOf(item) : partsOf(item);
  if (!owners.size) return parts;
  const own = parts.filter((each) => each.tag[0] === ":" || !owners.has(each.node));
  if (item.tag[0] === ":" || item.attributes["aria-owns"] === undefined) return own;
  const owned = new Set(namedIn(item.node, "aria-owns").filter((each) => owners.get(each) === item.node));
  return [...own, ...[...owned].map(itemOf)];
}

/** @param {Item} image @returns {Item[]} */
function areasOf(image) {
  const map = everywhere("map").find((each) => imageOf(each.querySelector("area")) === image.node);
  return map ? partsOf(itemOf(map)) : [];
}

// Its children in the accessibility tree. A part that has no place there gives way to its own.
/** @param {Item} item @returns {Item[]} */
function childrenOf(item) {
  if (!item.children) addChildren(item, (item.children = []), item);
  return item.children;
}

/** @param {Item} item @param {Item[]} children @param {Item} holder */
function addChildren(item, children, holder) {
  for (const part of ownedAndOwnParts(item)) {
    if (part.inert && !part.unrendered) holder.holdsInert = true;
    if (isLeftOut(part, item)) continue;
    if (part.tag === "#text" || isInTree(part)) children.push(part);
    else addChildren(part, children, holder);
  }
}

// Whether nothing of a part is in the tree. What is invisible or inert can hold something that is not.
/** @param {Item} part @param {Item} parent */
function isLeftOut(part, parent) {
  if (part.tag === "#text") return part.hidden || parent.tag === "rt" || !shownText(part);
  if (part.tag === "map" || (part.tag === "area" && parent.tag !== "img")) return true;
  return part.unrendered || part.ariaHidden || (part.skipped && !reading.offScreen);
}

// What a search of the protocol counts: see dom/closed_roots.py.
/** @param {boolean} inShadowRoots */
function nodeCount(inShadowRoots) {
  const kinds = NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT | NodeFilter.SHOW_COMMENT | NodeFilter.SHOW_CDATA_SECTION;
  let count = document.evaluate("count(/*/descendant-or-self::node())", document).numberValue;
  for (const root of inShadowRoots ? treesUnder(document).slice(1) : []) {
    for (const walker = document.createTreeWalker(root, kinds); walker.nextNode(); ) count++;
  }
  return count;
}

// Longer than Chromium takes to answer, and over by itself if our connection is lost meanwhile.
const MOST_MS_UNSKIPPED = 10000;
/** @type {Map<string, Animation[]>} */
const unskipped = new Map();

// Chromium has no node for what `content-visibility: auto` skips. An animation has it laid out with
// no change to the DOM, and holds the boxes around it at their sizes so that nothing moves.
/** @param {string} token @param {number[]} keys */
function unskip(token, keys) {
  const around = new Set(keys.map(elementOf).filter(Boolean).flatMap(lineage));
  const boxes = [...around].filter((each) => styleOf(each).contentVisibility === "auto");
  const frames = boxes.map(styleOf).map(({ width, height }) => ({ contentVisibility: "visible", overflow: "hidden", width, height }));
  unskipped.set(token, boxes.map((box, i) => Element.prototype.animate.call(box, [frames[i], frames[i]], MOST_MS_UNSKIPPED)));
}

/** @param {string} token */
function skipAgain(token) {
  for (const animation of unskipped.get(token) ?? []) animation.cancel();
  unskipped.delete(token);
}

Object.assign(api, { nodeCount, unskip, skipAgain });
