// @ts-check
// Accessible names.

/** @typedef {{text: string, byContent: boolean, labels: Element[], unsure: boolean, altered: boolean}} Name */

const NAMED_BY_CONTENT = setOf(
  "button cell checkbox columnheader doc-subtitle graphics-object gridcell heading link math menuitem " +
    "menuitemcheckbox menuitemradio option radio rowheader switch tab term tooltip treeitem",
);
// These have no name of their own from content, but hand their content on to an ancestor's.
const HANDS_ON_CONTENT = setOf(
  "caption code definition deletion emphasis generic insertion layout list listitem mark none other " +
    "paragraph region strong subscript superscript time",
);
const NOT_NAMED_BY_TITLE = setOf(
  "caption code definition deletion emphasis generic insertion mark none paragraph strong subscript " +
    "suggestion superscript term time",
);
const SPACED_IN_NAMES = setOf(
  "button checkbox combobox listbox menuitem menuitemcheckbox menuitemradio option radio scrollbar " +
    "searchbox slider spinbutton switch tab textbox treeitem",
);
const FIRST_CHILD_NAMES = new Map([["fieldset", "legend"], ["table", "caption"]]);
const DATE_TYPES = /^(date|datetime-local|month|week|time)$/;
// Chromium gives up on a name after this many nodes.
const MOST_NODES_IN_A_NAME = 100;

/** @type {(element: any) => Element[]} */
const labellersOf = (element) => {
  if (attribute(element, "aria-labelledby") === "") return element.ariaLabelledByElements ?? [];
  return namedIn(element, attribute(element, "aria-labelledby") ? "aria-labelledby" : "aria-labeledby");
};

// A title names a custom element, although it does not name a div or a span.
/** @type {(item: Item) => boolean} */
const isTitledCustom = ({ tag, attributes }) => Boolean(attributes.title) && tag.includes("-");

// An element's own `labels` searches the whole page each time.
function labelsByControl() {
  /** @type {Map<Element, Element[]>} */
  const labels = new Map();
  for (const label of everywhere("label")) {
    if (label.control) labels.set(label.control, [...(labels.get(label.control) ?? []), label]);
  }
  return labels;
}

// The making of one name.
class Naming {
  /** @param {Item} named @param {boolean} asWritten */
  constructor(named, asWritten) {
    this.named = named;
    // The name as the source spells it: whole, and with no text-transform.
    this.asWritten = asWritten;
    /** @type {Set<Item>} */
    this.visited = new Set();
    // The target of aria-labelledby that is being read.
    /** @type {Item | null} */
    this.labeller = null;
    // What names something although it is hidden does so with all of its hidden content.
    this.withHidden = false;
    /** @type {Element[]} */
    this.labels = [];
    // These two are about the last item that was read.
    this.byContent = false;
    this.unsure = false;
    // The name as written may be another.
    this.altered = false;
  }

  /** @param {Item} item @param {boolean} nested @returns {string} */
  of(item, nested) {
    const again = this.visited.has(item);
    if (again && nested && !this.labeller) return "";
    // A part is named by something that holds it, or that has been read already.
    this.unsure ||= again && item !== this.named;
    this.visited.add(item);
    this.byContent = true;
    if (item.tag === "#text") return this.ofText(item);
    if (item.tag === "br") return "\n";
    // A player that cannot play says so in its name.
    this.unsure ||= item.tag === "audio" || item.tag === "video" || item.replaced;
    // Whether an editor stands in a name with its text depends on its tag.
    this.unsure ||= nested && "contenteditable" in item.attributes;
    const given = (nested && !again ? this.ofValue(item) : null) ?? this.ofAria(item, nested) ?? this.ofMarkup(item, nested);
    this.byContent = false;
    if (given !== null) return given;
    const content = this.takesContent(item, nested) ? this.ofContent(item) : "";
    this.byContent = Boolean(nested ? content : content.trim());
    if (this.byContent) return content;
    const { title, placeholder, "aria-placeholder": hint } = item.attributes;
    // Some blank content, such as a line break, counts as a name and keeps the title from being one.
    this.unsure ||= Boolean(title && content);
    const takesTitle = title?.trim() && (this.labeller || !NOT_NAMED_BY_TITLE.has(roleOf(item)) || isFocusable(item) || isTitledCustom(item));
    // A tooltip that only repeats the text is no name.
    if (title && takesTitle && (this.asWritten || title.trim() !== item.node.innerText?.trim())) return title;
    this.altered ||= Boolean(takesTitle);
    return (isTextField(item) && (placeholder || hint)) || "";
  }

  /** @param {Item} item */
  ofText(item) {
    const shown = item.attributes.alt ?? shownText(item);
    if (shown === item.data || item.unrendered || textStyleOf(above(item)).masked) return shown;
    const written = collapsedText(item, "collapse");
    this.altered ||= written !== shown;
    return this.asWritten ? written : shown;
  }

  // A control inside another's name stands there with its value.
  /** @param {Item} item */
  ofValue(item) {
    if (item.tag === "input" && (item.node.type === "file" || DATE_TYPES.test(item.node.type))) this.unsure = true;
    const role = roleOf(item);
    if (role === "listbox") {
      const chosen = optionsOf(item).filter((each) => isSelected(each));
      return chosen.length ? chosen.map((each) => this.of(each, true)).join(" ") : null;
    }
    if (!RANGE_ROLES.has(role) && role !== "combobox" && !isTextField(item)) return null;
    const value = valueOfItem(item, this);
    return value === undefined || value === "" ? null : String(typeof value === "number" ? Number(value.toPrecision(6)) : value);
  }

  /** @param {Item} item @param {boolean} nested */
  ofAria(item, nested) {
    // Chromium follows a reference inside another only by way of a label or a legend.
    if (this.labeller && item !== this.named && "aria-labelledby" in item.attributes) this.unsure = true;
    if (item.hasAria && !this.labeller) {
      const labellers = labellersOf(item.node);
      const text = labellers.map((each) => this.ofLabel(itemOf(each), true)).filter(Boolean).join(" ");
      if (text.trim() && !nested) this.labels = labellers;
      if (text.trim()) return text;
    }
    const label = item.attributes["aria-label"];
    if (label?.trim()) return label;
    return item.answer?.name && !item.answer.traits.includes("named-by-content") && nested ? item.answer.name : null;
  }

  /** @param {Item} label @param {boolean} byAria */
  ofLabel(label, byAria) {
    const { labeller, withHidden } = this;
    if (!byAria && label.hidden && !withHidden && !this.asWritten) return "";
    // Of what is inert or folded away, Chromium takes some parts and not others.
    this.unsure ||= label.unrendered ? isFoldedAway(label) : label.inert;
    if (byAria) this.labeller = label;
    this.withHidden ||= label.hidden;
    const text = this.of(label, true);
    Object.assign(this, { labeller, withHidden });
    return text;
  }

  /** @param {Item} item @param {boolean} nested @returns {string | null} */
  ofMarkup(item, nested) {
    const { tag, node, attributes } = item;
    if (tag[0] === ":") return attributes.alt ?? null;
    const labels = reading.once(labelsByControl).get(node);
    if (labels || (FIRST_CHILD_NAMES.has(tag) && roleOf(item) !== "none")) {
      const naming = labels ?? [...node.querySelectorAll(`:scope > ${FIRST_CHILD_NAMES.get(tag)}`)].slice(0, 1);
      const unread = naming.map(itemOf).filter((each) => !this.visited.has(each));
      const text = unread.map((each) => this.ofLabel(each, false)).filter(Boolean).join(" ");
      if ((text || labels) && !nested) this.labels = naming;
      if (text) return text;
      // In Chromium even an empty label keeps a field from being named in any other way.
      this.altered = true;
      if (labels && !this.asWritten && roleOf(item) !== "button") return "";
    }
    if (isSvg(item)) return this.ofDrawing(item);
    switch (tag) {
      case "input":
        return this.ofInput(item);
      case "img":
      case "area":
        this.altered ||= attributes.alt === "";
        return attributes.alt || (this.asWritten ? null : (attributes.alt ?? null));
      case "table":
        return attributes.summary || null;
      case "option":
        this.unsure ||= Boolean(node.firstElementChild);
        return node.label || null;
      case "optgroup":
        return attributes.label || null;
    }
    return null;
  }

  /** @param {Item} item */
  ofInput(item) {
    const { node, attributes } = item;
    if (node.type === "image" && attributes.alt) return attributes.alt;
    if (node.type === "image" || node.type === "file") this.unsure = true;
    return (/^(button|reset|submit)$/.test(node.type) && (partsOf(item)[0]?.data ?? attributes.value)) || null;
  }

  /** @param {Item} item */
  ofDrawing(item) {
    const title = item.tag === "use" ? titleOfUsed(item) : item.node.querySelector(":scope > title")?.textContent;
    return title || item.attributes["xlink:title"] || null;
  }

  /** @param {Item} item @param {boolean} nested */
  takesContent(item, nested) {
    const role = roleOf(item);
    if (item.tag === "select" || item.shut || (!nested && isEditingHost(item))) return false;
    if (this.labeller) return true;
    if (NAMED_BY_CONTENT.has(role)) return nested || (item.tag !== "math" && item.tag !== "dfn") || this.asWritten;
    if (!nested) return role === "layout" ? item.tag === "td" || this.asWritten : role === "row" && this.asWritten;
    if (HANDS_ON_CONTENT.has(role) || isSvg(item)) return true;
    if (/^(address|details|footer)$/.test(item.tag) && !explicitRole(item)) return true;
    // ARIA takes all content but that of a nested widget. Chromium stops at most containers.
    this.altered = true;
    // The group in an item of a tree or a menu holds further items.
    if (role === "group") return this.asWritten && !nearest(item, /^(menuitem|treeitem)$/);
    return this.asWritten && !/^(listbox|menu|tree|dialog|img)$/.test(role);
  }

  /** @param {Item} item */
  ofContent(item) {
    let [text, lastByContent] = ["", true];
    /** @type {Item | undefined} */
    let previous;
    for (const child of this.withHidden ? partsOf(item) : childrenOf(item)) {
      if (this.visited.size > MOST_NODES_IN_A_NAME && !this.asWritten) {
        this.altered = true;
        break;
      }
      if (NEVER_SHOWN.has(child.tag) || child.tag === "rt" || (SVG_UNSHOWN.has(child.tag) && isSvg(child))) continue;
      const more = this.of(child, true);
      if (more && previous && this.asWritten && characterBeside(child, -1) === " ") text += " ";
      if (more && previous && /[^ \t\n\r]/.test(text.at(-1) ?? " ") && /[^ \t\n\r]/.test(more[0])) {
        if (!lastByContent || !this.byContent || standsApart(previous) || standsApart(child)) text += " ";
        else if (!onOneLine(previous, child)) {
          // With a block inside an inline element, the space depends on boxes that no script sees.
          this.unsure = true;
          text += " ";
        }
      }
      // Chromium may have dropped a space here: see isSpaceDropped.
      if (previous && child.index !== previous.index + 1) this.altered = true;
      text += more;
      previous = child;
      if (more) lastByContent = this.byContent;
    }
    this.unsure ||= item.holdsInert;
    return text;
  }
}

/** @param {Item} item @returns {boolean} */
function isFoldedAway({ parent }) {
  return parent !== null && (parent.shut || (parent.tag === "details" && !parent.node.open) || isFoldedAway(parent));
}

/** @param {Item} item */
function standsApart(item) {
  if (item.unrendered || item.boxless || item.display === "contents") return true;
  return item.tag !== "#text" && (!isInlineBox(item) || SPACED_IN_NAMES.has(roleOf(item)));
}

/** @param {Item} one @param {Item} other */
function onOneLine(one, other) {
  /** @type {(item: Item) => Item} */
  const blockOf = (item) => (item.parent && isInlineBox(item.parent) ? blockOf(item.parent) : above(item));
  return blockOf(one) === blockOf(other) && characterBeside(other, -1) !== "";
}

/** @param {Item} item @param {boolean} asWritten @returns {Name} */
function madeName(item, asWritten) {
  const naming = new Naming(item, asWritten);
  naming.withHidden = item.hidden;
  const text = naming.of(item, false);
  const { byContent, labels, unsure, altered } = naming;
  return { text, byContent, labels, unsure, altered };
}

/** @param {Item} item @returns {Name} */
function nameOf(item) {
  if (item.name) return item.name;
  const name = (item.name = madeName(item, false));
  const answer = name.unsure && !item.hidden ? reading.ask(item.node) : item.answer;
  const byContent = answer?.traits.includes("named-by-content") ?? false;
  if (answer && !answer.traits.includes("ignored")) {
    Object.assign(name, { text: answer.name, byContent, labels: answer.labels.map(elementOf), altered: name.altered || answer.name !== name.text });
  }
  return name;
}

// The elements that name another, each with that name. Their text is not printed a second time.
/** @param {Item} item */
function nameGivenBy(item) {
  const { tag, node, parent } = item;
  const named = reading.once(namedByAria).get(node) ?? [];
  const native = tag === "label" ? node.control : tag === "legend" || tag === "caption" ? parent?.node : null;
  if (!native && !named.length) return undefined;
  const takers = [...(native ? [native] : []), ...named].map(itemOf);
  const taker = lastByLevel(takers.filter((each) => !isIgnored(each) && nameOf(each).labels.includes(node)));
  // Chromium gives the label of a date or a time to the parts of that field as well, by their own names.
  // Those are in the browser's language, and this character stands for them.
  if (taker?.tag === "input" && DATE_TYPES.test(taker.node.type)) return "\ufffc";
  return taker && nameOf(taker).text;
}

// Chromium lists its tree level by level, and of several names that one element gives, the last counts.
/** @param {Item[]} items @returns {Item | undefined} */
function lastByLevel(items) {
  if (items.length < 2) return items[0];
  /** @type {(item: Item | null) => number} */
  const levelIn = (item) => (item ? levelIn(item.parent) + Number(!isIgnored(item)) : 0);
  const ordered = inOrder([...new Set(items.map(({ node }) => node))]).map(itemOf);
  return ordered.sort((a, b) => levelIn(a) - levelIn(b)).at(-1);
}

function namedByAria() {
  /** @type {Map<Element, Element[]>} */
  const named = new Map();
  for (const element of everywhere("[aria-labelledby], [aria-labeledby]")) {
    for (const label of labellersOf(element)) {
      if (!named.has(label)) named.set(label, []);
      named.get(label)?.push(element);
    }
  }
  return named;
}
