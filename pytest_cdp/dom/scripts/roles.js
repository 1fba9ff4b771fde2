// @ts-check
// An item's role, and whether the accessibility tree has a place for it.
//
// Besides ARIA's roles there are "iframe", "audio", "video" and "text"; "layout" for the parts of
// a table that holds no data; and "other" for a tag that has a meaning but no role, such as label.

const ARIA_ROLES = setOf(
  "alert alertdialog application article banner blockquote button caption cell checkbox code columnheader " +
    "combobox comment complementary contentinfo definition deletion dialog document emphasis feed figure form " +
    "generic graphics-object grid gridcell group heading img insertion link list listbox listitem log main mark " +
    "marquee math menu menubar menuitem menuitemcheckbox menuitemradio meter navigation none note option " +
    "paragraph progressbar radio radiogroup region row rowgroup rowheader scrollbar search searchbox " +
    "sectionfooter sectionheader separator slider spinbutton status strong subscript suggestion superscript " +
    "switch tab table tablist tabpanel term textbox time timer toolbar tooltip tree treegrid treeitem",
);
/** @type {(table: Record<string, string>) => Map<string, string>} */
const byEachWord = (table) =>
  new Map(Object.entries(table).flatMap(([value, words]) => words.split(" ").map((word) => [word, value])));
const ROLE_SYNONYMS = byEachWord({
  img: "image graphics-document graphics-symbol",
  link: "doc-backlink doc-biblioref doc-glossref doc-noteref",
  list: "directory",
  none: "presentation",
});
const ROLES_OF_TAGS = byEachWord({
  article: "article", audio: "audio", blockquote: "blockquote", button: "button", caption: "caption",
  code: "code", definition: "dd", deletion: "del s", dialog: "dialog", emphasis: "em", figure: "figure",
  form: "form", group: "address details fieldset hgroup optgroup", heading: "h1 h2 h3 h4 h5 h6",
  iframe: "iframe frame", img: "canvas img", insertion: "ins", list: "dir menu ol ul", main: "main",
  mark: "mark", math: "math", meter: "meter", navigation: "nav", option: "option", paragraph: "p",
  other: "abbr br dl embed figcaption label legend object rt ruby", progressbar: "progress", search: "search",
  separator: "hr", status: "output", strong: "strong", subscript: "sub", superscript: "sup",
  term: "dfn dt", textbox: "textarea", time: "time", video: "video",
});
const ROLES_OF_INPUTS = byEachWord({
  button: "button file image reset submit", checkbox: "checkbox", radio: "radio", searchbox: "search",
  slider: "range", spinbutton: "number",
});
const TABLE_TAGS = setOf("table tbody td tfoot th thead tr");
// Outside of these, Chromium does not believe the role.
const NEEDED_AROUND = new Map([
  ["listitem", setOf("list group")],
  ["option", setOf("listbox group")],
  ["treeitem", setOf("tree group treeitem")],
]);
const GLOBAL_ARIA = /^aria-(atomic|braille|busy|controls|current|describedby|description|details|flowto|keyshortcuts|label|live|owns|relevant|roledescription)/;
const FOCUSABLE_TAGS = setOf("button iframe input select textarea");

// The first word of the role attribute that is a role.
/** @param {Item} item */
function explicitRole({ attributes }) {
  if (!attributes.role) return "";
  for (const word of attributes.role.toLowerCase().split(/\s+/)) {
    const role = ROLE_SYNONYMS.get(word) ?? word;
    if (ARIA_ROLES.has(role) || role.startsWith("doc-")) return role;
  }
  return "";
}

/** @type {(item: Item) => boolean} */
const hasAuthorsName = ({ attributes, node }) =>
  Boolean(attributes["aria-label"]?.trim() || attributes.title?.trim() || ("aria-labelledby" in attributes && labellersOf(node).length));
/** @type {(item: Item) => boolean} */
const hasAddress = ({ tag, attributes }) => (tag === "a" || tag === "area") && ("href" in attributes || "xlink:href" in attributes);

/** @param {Item} item */
function isEditingHost({ node, tag, attributes }) {
  if (tag[0] === ":") return false;
  if (tag === "body" && document.designMode === "on") return true;
  return ("contenteditable" in attributes && is(node, ":read-write") && node.contentEditable !== "inherit") || (tag !== "form" && Boolean(node.editContext));
}

/** @param {Item} item */
function isFocusable(item) {
  if (item.answer) return item.answer.traits.includes("focusable");
  return !item.hidden && item.tag[0] !== ":" && takesFocus(item);
}

// Whether it does so when it is not hidden.
/** @param {Item} item */
function takesFocus(item) {
  const { tag, attributes, node } = item;
  if (FOCUSABLE_TAGS.has(tag) || tag === "option") return !is(node, ":disabled");
  if (/^\s*[-+]?\d/.test(attributes.tabindex ?? "")) return !is(node, ":disabled");
  if (item.display === "contents") return false;
  if (hasAddress(item)) return !node.isContentEditable;
  if (tag === "audio" || tag === "video") return "controls" in attributes;
  if (isSummary(item) && !isEditingHost(item)) return partsOf(above(item)).find((each) => each.tag === "summary") === item;
  return tag === "dialog" || ((attributes !== NO_ATTRIBUTES || tag === "body") && isEditingHost(item));
}

/** @type {(item: Item) => boolean} */
const isSummary = (item) => item.tag === "summary" && item.parent?.tag === "details";

/** @param {Item} item @param {string} around */
function isInSection(item, around) {
  const [tags, roles] = [setOf(`article aside nav section ${around}`), setOf(`article complementary navigation ${around}`)];
  for (let each = item.parent; each; each = each.parent) {
    if (explicitRole(each) ? roles.has(explicitRole(each)) : tags.has(each.tag)) return true;
  }
  return false;
}

/** @type {(use: Item) => Element | null} */
const usedBy = ({ node }) => (node.href.baseVal[0] === "#" ? node.getRootNode().getElementById(node.href.baseVal.slice(1)) : null);

/** @param {Item} use @returns {string} */
function titleOfUsed(use) {
  const titled = [use.node, usedBy(use)].map((each) => each?.querySelector(":scope > title")?.textContent);
  return titled.find(Boolean) ?? "";
}

/** @param {Item} item */
function svgRole(item) {
  const { node, tag } = item;
  if (tag === "svg") return node.ownerSVGElement ? "group" : "img";
  if (tag === "g" || tag === "foreignObject" || (tag === "a" && !node.closest("text"))) return "group";
  // A use element stands for what it shows.
  if (tag === "use") return is(usedBy(item), "symbol, g, svg") ? "group" : "img";
  return tag === "image" || node instanceof SVGGeometryElement ? "img" : "generic";
}

/** @param {Item} item @returns {string} */
function nativeRole(item) {
  const { tag, node, attributes } = item;
  if (tag === "a" || tag === "area") {
    if (hasAddress(item) || reading.hears(item, "click")) return "link";
    return isSvg(item) ? svgRole(item) : "generic";
  }
  if (isSvg(item)) return svgRole(item);
  if (TABLE_TAGS.has(tag)) return tablePartRole(item, false);
  const role = ROLES_OF_TAGS.get(tag);
  if (role) return role;
  switch (tag) {
    case "input":
      return node.list && node.type !== "color" && node.type !== "range" ? "combobox" : (ROLES_OF_INPUTS.get(node.type) ?? "textbox");
    case "select":
      return isMenuList(item) ? "combobox" : "listbox";
    case "summary":
      return isSummary(item) ? "button" : "generic";
    case "li":
      return item.parent && ROLES_OF_TAGS.get(item.parent.tag) === "list" && item.parent.attributes.role && explicitRole(item.parent) !== "list" ? "none" : "listitem";
    case "section":
      return hasAuthorsName(item) ? "region" : "generic";
    case "aside":
      return hasAuthorsName(item) || !isInSection(item, "") ? "complementary" : "generic";
    case "header":
      return isInSection(item, "main") ? "sectionheader" : "banner";
    case "footer":
      return isInSection(item, "main") ? "sectionfooter" : "contentinfo";
  }
  if (node instanceof MathMLElement) return "other";
  if (item.display.includes("list-item")) return "listitem";
  if (tag[0] === ":") return "generic";
  if (/^(inline-)?table$/.test(item.display)) return "layout";
  const popsOrMoves = "popover" in attributes || "draggable" in attributes || "autofocus" in attributes;
  return popsOrMoves && attributes.role === undefined ? "group" : "generic";
}

/** @param {Item} item @param {string} role */
function isBelieved(item, role) {
  if (role === "none") return !isFocusable(item) && !(item.display === "contents" && hasAddress(item)) && !Object.keys(item.attributes).some((name) => GLOBAL_ARIA.test(name));
  if (role === "region" || role === "form") return hasAuthorsName(item) || "aria-roledescription" in item.attributes;
  const needed = NEEDED_AROUND.get(role);
  if (!needed) return true;
  const owners = reading.once(ownership);
  for (let each = item; ; ) {
    const next = owners.has(each.node) ? itemOf(/** @type {Element} */ (owners.get(each.node))) : each.parent;
    if (!next) return false;
    each = next;
    const said = explicitRole(each) || each.answer?.role || "";
    if (needed.has(said || (/^(ul|ol|menu|select)$/.test(each.tag) ? roleOf(each) : ""))) return true;
    if (said ? said !== "none" && said !== "generic" : !/^(div|span|slot)$|-/.test(each.tag)) return false;
  }
}

/** @param {Item} item @returns {string} */
function roleOf(item) {
  if (item.role !== undefined) return item.role;
  if (item.answer?.role) return (item.role = item.answer.role);
  const explicit = explicitRole(item);
  return (item.role = explicit && isBelieved(item, explicit) ? explicit : nativeRole(item));
}

// Whether Chromium takes the item for one that means nothing by itself.
/** @param {Item} item */
function isIgnored(item) {
  const { tag, attributes, node } = item;
  if (item.hidden || item.unheeded) return true;
  if (item.answer) return false;
  const role = roleOf(item);
  if (role === "none" || tag === "html" || tag === "rt") return true;
  if (tag === "label" && isLabelOfOneBox(item)) return !isSingledOut(item);
  if (tag === "img") return attributes.alt === "" && !isSingledOut(item);
  if (isSvg(item)) {
    if (role === "link" || tag === "text" || isSingledOut(item) || (role === "img" && tag === "svg" && node.firstElementChild)) return false;
    if (tag === "use") return !titleOfUsed(item);
    return tag !== "image" && !node.querySelector(":scope > title, :scope > desc");
  }
  if (tag === "canvas") return !isSingledOut(item) && !partsOf(item).length;
  if (tag === "tbody") return !isSingledOut(item);
  if ((role !== "generic" && role !== "paragraph") || tag === "section" || isSingledOut(item)) return false;
  if (tag[0] !== ":") {
    if (attributes.id || (tag === "a" && attributes.name)) return false;
    if (isAtomic(item) && parentNodeOf(node).childElementCount > 1) return false;
    if (tag === "span" || item.boxless || item.display === "contents") return true;
    if (item.style.position !== "static" || (isBlock(item) && /auto|scroll|hidden/.test(item.style.overflow))) return false;
  }
  if (!/^(block|inline-block|flow-root|table-cell|table-caption)$/.test(item.display)) return true;
  const flowing = partsOf(item).filter((each) => !each.unrendered && (each.tag !== "#text" || each.data.trim()));
  return (!flowing.length && tag[0] !== ":") || flowing.some((each) => isBlock(each) && !isAtomic(each) && !isOutOfFlow(each));
}

// The page has given it a meaning, whatever its tag.
/** @param {Item} item */
function isSingledOut(item) {
  if (item.tag[0] === ":") return false;
  if (item.hasAria || item.attributes.title || explicitRole(item) || isFocusable(item)) return true;
  return reading.listeners !== null && reading.hears(item, "click");
}

// The text of such a label is not in the tree, as the box has it for its name.
/** @param {Item} label */
function isLabelOfOneBox({ node }) {
  const box = node.control;
  if (!is(box, "input[type=checkbox], input[type=radio]") || !box.checkVisibility({ visibilityProperty: true })) return false;
  if (attribute(box, "aria-label")?.trim() || labellersOf(box).length) return false;
  return [...node.children].every((each) => each === box);
}

// What is ignored may still have a node, and then keeps the text on its two sides apart.
/** @param {Item} item */
function isInTree(item) {
  const { tag } = item;
  if (item.hidden) return false;
  if (tag[0] === ":" || TABLE_TAGS.has(tag) || item.display === "contents" || item.unheeded) return true;
  if (isBlock(item) && roleOf(item) !== "none" && (!isAtomic(item) || tag !== "span")) return true;
  return !isIgnored(item) || isAlwaysKept(item);
}

// Chromium needs a node for these, even if they are hidden.
/** @param {Item} item */
function isAlwaysKept(item) {
  const { tag, parent, node, attributes } = item;
  if (tag === "label" || tag === "rt" || TABLE_TAGS.has(tag) || "lang" in attributes || "aria-owns" in attributes) return true;
  if (parent && (parentNodeOf(node) !== parent.node || parent.tag === "details" || (parent.tag === "label" && tag !== "span"))) return true;
  const parts = partsOf(item);
  if (item.display.includes("list-item") && item.style.listStyleType !== "none") return true;
  return parts[0]?.tag === "::before" || parts.at(-1)?.tag === "::after" || reading.once(ownership).has(node);
}
