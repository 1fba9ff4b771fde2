// @ts-check
// The source nodes that ax.py makes an outline of. outline/source.py says what their fields mean.

const INVITING_CURSORS = setOf("pointer grab move");
// These are in no outline, and nothing that they hold looks different for them.
const UNREMARKABLE_ROLES = setOf("code emphasis generic insertion mark none other strong subscript time");
// Python parses one batch at a time, so that it never holds a large page twice.
const NODES_IN_A_BATCH = 5000;

/** @type {(given: string | undefined) => number} */
const spanOf = (given) => (/^\s*\d{1,8}\s*$/.test(given ?? "") ? Math.min(Math.max(Number(given), 1), 1000) : 1);

// See dom/node_ids.py.
/** @type {(item: Item) => number} */
const idOf = ({ node }) => -Number(keyOf(node));

// A link's own `href` is already resolved, unless it is no valid URL.
/** @param {Item} link */
function addressOf({ node, svg }) {
  const href = svg ? node.href.baseVal : node.href;
  return !svg && /^https?:\/\/[\w.-]+(:\d+)?\//.test(href) ? href : URL.parse(href, node.baseURI)?.href;
}

// Whether a click on the label of this control does more than move the focus.
/** @param {any} control */
function answersClicks(control) {
  if (!is(control, ":enabled")) return false;
  return is(control, "input") || (is(control, "button") && control.form && control.type !== "button") || reading.hears(itemOf(control), "click");
}

// Chromium keeps some hidden blocks, such as those that a name may be made from. They part the text around them.
/** @param {Item} hidden @returns {boolean} */
function partsText(hidden) {
  if (hidden.unrendered || hidden.skipped || hidden.tag === "#text") return false;
  if (isBlock(hidden) && isKeptHidden(hidden)) return true;
  // The writer does not enter what is aria-hidden. Most of that has no text beside it to part.
  if (!hidden.ariaHidden || hidden.tag[0] === ":" || isSvg(hidden)) return false;
  return (above(hidden).ariaHidden || Boolean(characterBeside(hidden, -1).trim())) && partsOf(hidden).some(partsText);
}

/** @param {Item} hidden */
function isKeptHidden(hidden) {
  if (hidden.tag[0] === ":") return above(hidden).hidden;
  if (isAlwaysKept(hidden)) return true;
  if ((!hidden.ariaHidden && !hidden.invisible) || hidden.parent?.ariaHidden) return false;
  if (!hidden.invisible && !hidden.inert && takesFocus(hidden)) return true;
  for (let each = /** @type {Item | null} */ (hidden); each; each = each.parent) {
    if (each.tag === "label" || reading.once(namedByAria).has(each.node)) return true;
    if (!each.hidden && NAMED_BY_CONTENT.has(roleOf(each))) return true;
  }
  return false;
}

class SourceWriter {
  /** @param {boolean} corrected */
  constructor(corrected) {
    this.corrected = corrected;
    /** @type {any[][]} */
    this.nodes = [];
    // The keys of the nodes that take the focus.
    /** @type {number[]} */
    this.focusable = [];
    // The text that the next one can be joined to.
    /** @type {any[] | null} */
    this.run = null;
    // The items whose text is the name of something.
    this.labelsOpen = 0;
  }

  // The browser puts what follows the summary in a block of its own.
  /** @param {Item} item @param {number} depth @param {string} cursor */
  addInlineDetails(item, depth, cursor) {
    const parts = ownedAndOwnParts(item);
    const start = parts.findIndex(isSummary) + 1;
    const end = parts.length - Number(parts.at(-1)?.tag === "::after");
    this.addParts(item, depth, cursor, parts.slice(0, start));
    this.addBreak(item, depth);
    this.addParts(item, depth + 1, cursor, parts.slice(start, end));
    this.run = null;
    this.addParts(item, depth, cursor, parts.slice(end));
  }

  // This and `addElement` call each other directly. With a third call for each level, a page
  // that is 2,000 elements deep overflows the stack.
  /** @param {Item} item @param {number} depth @param {string} cursor @param {Item[]} [only] */
  addParts(item, depth, cursor, only) {
    if (!only && item.tag === "details" && !isBlock(item) && !item.hidden) {
      this.addInlineDetails(item, depth, cursor);
      return;
    }
    for (const part of only ?? ownedAndOwnParts(item)) {
      if (part.hidden && part.tag[0] !== "#" && partsText(part)) this.addBreak(part, depth);
      if (isLeftOut(part, item)) continue;
      if (part.tag === "#text") this.addText(part, shownText(part), depth);
      else if (part.tag === "br") this.addText(part, part.hidden ? "" : " ", depth);
      else if (part.role === "text") this.addText(part, part.hidden ? "" : (part.attributes.alt ?? ""), depth);
      else this.addElement(part, depth, cursor);
    }
  }

  /** @param {Item} item @param {number} depth */
  addBreak(item, depth) {
    this.nodes.push([depth, null, "", "", "block ignored hidden", {}]);
    this.run = null;
  }

  /** @param {Item} item @param {string} text @param {number} depth */
  addText(item, text, depth) {
    if (!text) return;
    if (this.labelsOpen && item.pieces) {
      // Each is judged by itself for whether it is a part of the name.
      for (const piece of item.pieces) this.nodes.push([depth, idOf(item), "text", piece]);
      this.run = null;
    } else if (this.run?.[0] === depth && !this.labelsOpen) {
      if (!this.run[3].trim()) this.run[1] = idOf(item);
      this.run[3] += text;
    } else {
      this.nodes.push((this.run = [depth, idOf(item), "text", text]));
    }
  }

  /** @param {Item} item @param {number} depth @param {string} inherited */
  addElement(item, depth, inherited) {
    const { tag } = item;
    if (item.plain && tag === "span" && !reading.listeners?.[keysByElement.get(item.node) ?? -1]) return this.addParts(item, depth, inherited);
    const generated = tag[0] === ":";
    if (this.corrected && !item.hidden && item.attributes.role && isUnseenTwin(item)) return;
    const cursor = generated || item.plain ? inherited : item.style.cursor;
    const acts = generated || tag === "html" || tag === "body" || item.display === "contents" ? "" : this.actionsOf(item, cursor, inherited);
    const inTree = isInTree(item);
    const gives = generated || !inTree ? undefined : nameGivenBy(item);
    if (!inTree && !acts) return this.addParts(item, depth, cursor);
    const role = item.hidden ? "none" : roleOf(item);
    const plain = !acts && gives === undefined && !isBlock(item) && !item.hasAria && !isTitledCustom(item) && UNREMARKABLE_ROLES.has(role);
    if (plain && !item.answer && !isFocusable(item) && !/^(label|rt|object|embed)$/.test(tag)) return this.addParts(item, depth, cursor);

    const ignored = inTree ? isIgnored(item) : true;
    const node = ignored ? [depth, acts ? idOf(item) : null, "", "", "", {}] : this.described(item, depth, acts);
    this.nodes.push(node);
    node[4] += acts + (inTree && isBlock(item) ? " block" : "");
    if (item.hidden) node[4] += " ignored hidden";
    else if (ignored && !(acts && ((!inTree && childrenOf(item).length) || (this.corrected && showsIcon(item))))) node[4] += " ignored";
    if (gives !== undefined) node[5].label_for = gives;
    if (this.corrected && tag === "label") this.addBoxBehind(item, node);
    this.run = null;
    this.labelsOpen += Number(gives !== undefined);
    if (tag === "label" && ignored && isLabelOfOneBox(item)) {
      if (parentNodeOf(item.node.control) === item.node && !itemOf(item.node.control).hidden) this.addElement(itemOf(item.node.control), depth + 1, cursor);
    } else if (tag !== "option") {
      this.addParts(item, depth + 1, cursor);
    }
    this.labelsOpen -= Number(gives !== undefined);
    this.run = null;
    return undefined;
  }

  /** @param {Item} label @param {any[]} node */
  addBoxBehind(label, node) {
    const box = !label.hidden && boxBehind(label);
    if (!box) return;
    node[1] = idOf(label);
    node[4] += " stands-in";
    node[5].states = statesOf(box).filter((state) => /^(checked|mixed|disabled)$/.test(state));
  }

  /** @param {Item} item @param {string} cursor @param {string} inherited */
  actionsOf(item, cursor, inherited) {
    const { attributes, tag, node } = item;
    if (item.boxless) return "";
    const invites = (cursor !== inherited && INVITING_CURSORS.has(cursor)) || attributes.draggable === "true";
    const listens =
      reading.hears(item, "pointer") || /^\d+$/.test(attributes.tabindex ?? "") || (tag === "label" && answersClicks(node.control));
    return (invites ? " inviting" : "") + (listens && (invites || isInTree(item)) ? " listening" : "");
  }

  /** @param {Item} item @param {number} depth @param {string} acts @returns {any[]} */
  described(item, depth, acts) {
    const { tag, node, attributes } = item;
    let role = roleOf(item);
    let traits = role === "generic" ? " generic" : "";
    /** @type {Record<string, unknown>} */
    const details = {};
    if (tag[0] === ":") return [depth, idOf(item), role, attributes.alt ?? "", traits, details];
    if (isFocusable(item)) {
      traits += " focusable";
      this.focusable.push(-idOf(item));
    }
    if (item.answer) traits += ["field", "editor"].map((each) => (item.answer?.traits.includes(each) ? ` ${each}` : "")).join("");
    else if (isNativeTextField(item)) traits += " field";
    else if (node.isContentEditable === true || isEditingHost(item)) traits += is(node, "[contenteditable=plaintext-only]") ? " field" : " editor";
    if (isMenuList(item) && role === "combobox") traits += " menu-list";
    // The lines below these say all of a name that comes from their content.
    const saidBelow = (role === "cell" || role === "gridcell" || role === "row") && !hasAuthorsName(item) && !item.answer;
    const nameless = saidBelow || (role === "layout" ? !acts : attributes === NO_ATTRIBUTES && !item.answer && HANDS_ON_CONTENT.has(role));
    const name = nameless ? "" : this.corrected ? correctedName(item) : nameOf(item).text;
    if (name && nameOf(item).byContent) traits += " named-by-content";
    if (attributes !== NO_ATTRIBUTES || item.answer || !HANDS_ON_CONTENT.has(role)) {
      const states = statesOf(item);
      if (states.length) details.states = states;
      details.value = valueOfItem(item);
      if (role === "heading" || role === "treeitem") details.level = levelOf(item);
    }
    if (role === "link" && hasAddress(item)) details.url = addressOf(item);
    if (attributes.colspan || attributes.rowspan) details.span = [spanOf(attributes.colspan), spanOf(attributes.rowspan)];
    if (role === "generic") role = "";
    return [depth, idOf(item), role, name, traits, details];
  }

  /** @param {Element | Document} top */
  addTop(top) {
    if (top instanceof Element) {
      const item = itemOf(top);
      if (item.parent && isLeftOut(item, item.parent) && item.tag !== "area") return;
      // A wrapper that Chromium's tree has no node for is only its content, although it may be clickable.
      if (!isInTree(item) && childrenOf(item).length) this.addParts(item, 0, item.style.cursor);
      else this.addElement(item, 0, item.parent?.style.cursor ?? "auto");
      return;
    }
    const root = document.documentElement && itemOf(document.documentElement);
    const traits = document.designMode === "on" ? " editor" : "";
    this.nodes.push([0, 0, "document", root?.attributes["aria-label"] || document.title, traits, {}]);
    if (root && !root.unrendered) this.addElement(root, 1, "auto");
  }
}

Object.assign(api, {
  // How many elements a part has, and the node that all of them are under, whatever slots and
  // aria-owns bring in.
  /** @param {Element | Document} top @param {boolean} hasShadowRoots */
  extent(top, hasShadowRoots) {
    const roots = hasShadowRoots ? treesUnder(top) : [top];
    let around = /** @type {any} */ (top);
    while (rootOf(around) !== document) around = rootOf(around).host;
    const owns = is(top, "[aria-owns]") || roots.some((root) => allIn(root, "[aria-owns]").length);
    return { elements: elementsIn(roots), around: keyOf(owns ? document : around) };
  },

  /** @param {Element | Document} top */
  controlsIn: (top) => [...allIn(top, "a[href], button, input, select, textarea")].map(keyOf),

  /** @param {Element | Document} top @param {Known} known @param {boolean} corrected */
  sourceNodes: (top, known, corrected) =>
    withReading(known, () => {
      const writer = new SourceWriter(corrected);
      writer.addTop(top);
      const batches = [];
      for (let i = 0; i < writer.nodes.length; i += NODES_IN_A_BATCH) batches.push(JSON.stringify(writer.nodes.slice(i, i + NODES_IN_A_BATCH)));
      return { batches, focusable: writer.focusable };
    }),
});
