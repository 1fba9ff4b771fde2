// @ts-check
// Roles and states as the W3C's specifications give them, from the markup alone. Playwright goes by
// these, while the reader follows Chromium, which also weighs layout, listeners and its own guesses.

// The tags whose role is the same wherever they stand.
const SPEC_ROLES_OF_TAGS = byEachWord({
  article: "article", blockquote: "blockquote", button: "button", caption: "caption", code: "code",
  complementary: "aside", definition: "dd", deletion: "del", dialog: "dialog", document: "html", emphasis: "em",
  figure: "figure", group: "details fieldset optgroup", heading: "h1 h2 h3 h4 h5 h6", img: "svg", insertion: "ins",
  list: "menu ol ul", listbox: "datalist", listitem: "li", main: "main", mark: "mark", math: "math", meter: "meter",
  navigation: "nav", option: "option", paragraph: "p", progressbar: "progress", row: "tr", rowgroup: "tbody tfoot thead",
  search: "search", separator: "hr", status: "output", strong: "strong", subscript: "sub", superscript: "sup",
  table: "table", term: "dfn dt", textbox: "textarea", time: "time",
});
// The other tags that can have a role.
const TAGS_THAT_DEPEND = "a, area, footer, form, header, img, input, section, select, td, th";
const ROLES_OF_DRAFTS = setOf("comment graphics-object sectionfooter sectionheader suggestion");
const SECTIONS =
  ":is(article, aside, main, nav, section):not([role]), [role=article], [role=complementary], [role=main], [role=navigation], [role=region]";
// A part loses its role with the whole that it belongs to.
const WHOLES_OF_PARTS = byEachWord({
  "dl, div": "dd dt", dl: "div", "ol, ul": "li", table: "tbody tfoot thead", tr: "td th", "table, tbody, tfoot, thead": "tr",
});
const SPEC_GLOBAL_ARIA =
  /^aria-(atomic|busy|controls|current|describedby|details|dropeffect|flowto|grabbed|hidden|keyshortcuts|label|labelledby|live|owns|relevant|roledescription)$/;
/** @type {Record<string, Set<string>>} */
const ROLES_WITH_STATE = {
  checked: CHECKABLE_ROLES,
  expanded: setOf("application button checkbox columnheader combobox gridcell link listbox menuitem menuitemcheckbox menuitemradio row rowheader switch tab treeitem"),
  level: setOf("heading listitem row treeitem"),
  pressed: setOf("button"),
  selected: SELECTABLE_ROLES,
};
const ROLES_TO_DISABLE = setOf(
  "application button checkbox columnheader combobox grid gridcell group link listbox menu menubar menuitem menuitemcheckbox " +
    "menuitemradio option radio radiogroup row rowheader scrollbar searchbox separator slider spinbutton switch tab tablist " +
    "textbox toolbar tree treegrid treeitem",
);

/** @type {(role: string) => boolean} */
const isPresentational = (role) => role === "none" || role === "presentation";
/** @type {(element: Element) => boolean} */
const hasTabIndex = (element) => !Number.isNaN(Number(attribute(element, "tabindex") ?? NaN));
/** @type {(element: Element) => boolean} */
const hasGlobalAria = (element) => Element.prototype.getAttributeNames.call(element).some((name) => SPEC_GLOBAL_ARIA.test(name));

// The nearest element around one that matches, across the edges of shadow roots.
/** @param {Element} element @param {string} css */
function closestAcross(element, css) {
  /** @type {Element | null} */
  let each = element;
  while (each && !is(each, css)) each = parentOrHost(each);
  return each;
}

/** @param {Element | null} element */
function declaredRole(element) {
  const words = (element && attribute(element, "role"))?.split(/\s+/) ?? [];
  /** @type {(word: string) => boolean} */
  const isRole = (word) => (ARIA_ROLES.has(word) && !ROLES_OF_DRAFTS.has(word)) || word === "presentation" || word === "directory";
  return words.find(isRole) ?? "";
}

// The role `none` is not believed of what takes the focus or has ARIA's general attributes.
/** @param {Element} element */
function keepsItsRole(element) {
  const control = "a[href], area[href], button, details, input:not([hidden]), select, textarea";
  return hasGlobalAria(element) || (!is(element, ":disabled") && (is(element, control) || hasTabIndex(element)));
}

/** @param {any} input */
function specRoleOfInput(input) {
  if (input.type === "hidden") return "";
  if (/^(email|search|tel|text|url)$/.test(input.type) && input.list) return "combobox";
  return ROLES_OF_INPUTS.get(input.type) ?? "textbox";
}

/** @param {Element} header */
function specRoleOfHeader(header) {
  const scope = attribute(header, "scope") ?? "";
  if (/^(col|row)(group)?$/.test(scope)) return scope.startsWith("col") ? "columnheader" : "rowheader";
  const beside = [header.previousElementSibling, header.nextElementSibling].filter((each) => each !== null);
  if (!beside.length) {
    const table = /** @type {any} */ (is(header.parentElement, "tr") && closestAcross(header, "table"));
    return table && table.rows.length <= 1 ? "" : "columnheader";
  }
  return beside.some((each) => is(each, "td") && (each.children.length || each.textContent?.trim())) ? "rowheader" : "columnheader";
}

/** @param {any} element @returns {string} */
function roleOfMarkup(element) {
  const tag = localNameOf(element);
  switch (tag) {
    case "a":
    case "area":
      return is(element, "[href]") ? "link" : "";
    case "footer":
    case "header":
      return closestAcross(element, SECTIONS) ? "" : tag === "header" ? "banner" : "contentinfo";
    case "form":
    case "section":
      return is(element, "[aria-label], [aria-labelledby]") ? (tag === "form" ? "form" : "region") : "";
    case "img":
      return attribute(element, "alt") === "" && !element.title && !hasGlobalAria(element) && !hasTabIndex(element) ? "presentation" : "img";
    case "input":
      return specRoleOfInput(element);
    case "select":
      return element.multiple || element.size > 1 ? "listbox" : "combobox";
    case "td":
      return /grid$/.test(declaredRole(closestAcross(element, "table"))) ? "gridcell" : "cell";
    case "th":
      return specRoleOfHeader(element);
  }
  return SPEC_ROLES_OF_TAGS.get(tag) ?? "";
}

// "" for an element that has none.
/** @param {Element} element @returns {string} */
function specRole(element) {
  const declared = declaredRole(element);
  if (declared && !(isPresentational(declared) && keepsItsRole(element))) return declared;
  const role = roleOfMarkup(element);
  for (let part = element, wholes; role && (wholes = WHOLES_OF_PARTS.get(localNameOf(part))); ) {
    const whole = parentOrHost(part);
    if (!whole || !is(whole, wholes)) break;
    if (isPresentational(declaredRole(whole)) && !keepsItsRole(whole)) return declaredRole(whole);
    part = whole;
  }
  return role;
}

/** @type {() => Map<Element, boolean>} */
const knownCutOff = () => new Map();

// Whether the element, or one around it, is taken out of the tree with all that it holds.
/** @param {Element} element */
function isCutOff(element) {
  const known = reading.once(knownCutOff);
  const line = [];
  /** @type {any} */
  let each = element;
  for (; each instanceof Element && !known.has(each); each = parentOrHost(each)) line.push(each);
  let cut = known.get(each) ?? false;
  for (const inner of line.reverse()) {
    const parent = parentNodeOf(inner);
    cut ||= parent instanceof Element && Boolean(openRootOf(parent)) && !assignedSlotOf(inner);
    cut ||= attribute(inner, "aria-hidden")?.toLowerCase() === "true" || styleOf(inner).display === "none";
    known.set(inner, cut);
  }
  return cut;
}

/** @param {Element} element @returns {boolean} */
function isHiddenBySpec(element) {
  if (is(element, "noscript, script, style, template")) return true;
  const style = styleOf(element);
  if (is(element, "slot, select option")) return isCutOff(element);
  if (style.display === "contents") {
    return ![...childNodesOf(element)].some((child) => (child instanceof Element ? !isHiddenBySpec(child) : isDrawnText(child)));
  }
  return style.visibility !== "visible" || !Element.prototype.checkVisibility.call(element) || isCutOff(element);
}

/** @param {Element} element @param {string} role */
function isDisabledBySpec(element, role) {
  if (is(element, ":is(button, input, optgroup, option, select, textarea):disabled")) return true;
  const says = ROLES_TO_DISABLE.has(role) && closestAcross(element, "[aria-disabled=true i], [aria-disabled=false i]");
  return is(says, "[aria-disabled=true i]");
}

// A state that the role cannot have is undefined. So is `expanded` for what does not open and close.
/** @param {any} element @param {string} role @returns {Record<string, boolean | number | string | undefined>} */
function specStates(element, role) {
  /** @type {(state: string) => string | null | undefined} */
  const said = (state) => (ROLES_WITH_STATE[state].has(role) ? attribute(element, `aria-${state}`) : undefined);
  /** @type {(value: string | null | undefined) => boolean | string | undefined} */
  const threeWay = (value) => (value === undefined || value === "mixed" ? value : value === "true");
  const isBox = is(element, "input[type=checkbox], input[type=radio]");
  const [expanded, selected, level] = [said("expanded"), said("selected"), Number(said("level"))];
  return {
    checked: isBox ? (element.indeterminate ? "mixed" : element.checked) : threeWay(said("checked")),
    disabled: isDisabledBySpec(element, role),
    expanded: is(element, "details") ? element.open : typeof expanded === "string" ? expanded === "true" : undefined,
    level: is(element, "h1, h2, h3, h4, h5, h6") ? Number(element.localName[1]) : Number.isInteger(level) && level >= 1 ? level : undefined,
    pressed: threeWay(said("pressed")),
    selected: is(element, "option") ? element.selected : selected === undefined ? undefined : selected?.toLowerCase() === "true",
  };
}
