// @ts-check
// The search by role. An element is found by what an outline prints for it, and by what ARIA says.

/** @typedef {{role: string, name: any, description?: any, wanted: Record<string, any>, printed: string[], printedIfNamed: string[], boxes: string[], controls: string[], keptWhenEmpty: string[], leaves: string[], mostMatches: number, mostElements: number, lines?: any[]}} RoleStep */

// The page is past the limit, and so are the matches.
class TooMany extends Error {}

// Where a role comes from, besides the role attribute and ROLES_OF_TAGS.
/** @type {Record<string, string>} */
const MAY_HAVE_ROLE = {
  banner: "header", button: "input, summary, details", cell: "td", checkbox: "input", columnheader: "th",
  combobox: "input, select", complementary: "aside", contentinfo: "footer", document: "html", generic: "*",
  gridcell: "td", group: "*", iframe: "object, embed", img: "svg, svg *", link: "a, area", listbox: "select",
  listitem: "*", none: "img, li, tr, td, th", radio: "input", region: "section", row: "tr",
  rowgroup: "thead, tbody, tfoot", rowheader: "th", searchbox: "input", slider: "input", spinbutton: "input",
  table: "table", textbox: "input, body, div:focus",
};
const IN_EDITORS = ["[contenteditable]", "[contenteditable] :is(dialog, summary, [tabindex])"];
// Most elements of a long page have one of these, the likeliest first.
const COMMON_TAGS = "span a td div code p li tr button em dd dt strong ul dl pre".split(" ");
const NAMED_BY_ALL_LINES = setOf("cell gridcell row");
const NEVER_NAMED_BY_TEXT = setOf("document iframe list table");

// In the flat tree, so also what a slot shows, and what is in a closed shadow root.
/** @param {any} scope @param {string} css @returns {Element[]} */
function flatMatches(scope, css) {
  if (scope === document) return everywhere(css);
  if (reading.once(pageTrees).length === 1) return [...allIn(scope, css)];
  const under = [scope];
  for (const node of under) {
    for (const each of nodesUnder(/** @type {Item} */ ({ node, tag: localNameOf(node) }))) if (each instanceof Element) under.push(each);
  }
  return under.slice(1).filter((each) => is(each, css));
}

// No selector says "a custom element", but one can spare our script the tags that most elements have.
/** @type {(element: Element) => boolean} */
const isCustom = (element) => localNameOf(element).includes("-") && is(element, ":defined");

function customTags() {
  const tags = new Set(everywhere(`:not(${COMMON_TAGS})`).filter(isCustom).map(localNameOf));
  return [...tags].map((tag) => `${CSS.escape(tag)}:defined`);
}

// Each selector of a list costs a pass over the page, so the rare tags are fetched with a single one.
/** @param {any} scope @param {string} role */
function mayHaveRole(scope, role) {
  const tags = [...ROLES_OF_TAGS].filter(([, each]) => each === role).map(([tag]) => tag);
  const editors = role === "textbox" && everywhere("[contenteditable]").length ? IN_EDITORS : [];
  const selectors = ["[role]", ...tags, ...(MAY_HAVE_ROLE[role]?.split(", ") ?? []), ...editors];
  const common = COMMON_TAGS.filter((tag) => !selectors.includes(tag));
  const net = [`:not(${common})`, ...selectors.filter((each) => !/^\w+$/.test(each))];
  const css = selectors.join();
  return flatMatches(scope, net.join()).filter((each) => is(each, css) || isCustom(each));
}

// With these in it, a name can have other letters than the element's text, or have them in another order.
const MORE_THAN_TEXT =
  "[aria-label], [aria-labelledby], [aria-labeledby], [aria-owns], [aria-placeholder], [aria-valuenow], [aria-valuetext], " +
  "[placeholder], [style*=content i], [role*=slider i], [role*=spin i], [role*=scroll i], [role*=meter i], [role*=separator i], " +
  "area, audio, button[id], details, fieldset, img, input, label, meter, optgroup, option, output, progress, svg, svg *, table, textarea, video";
// Up to these, reading the style sheets to rule a name out costs more than making the name.
const FEW_CANDIDATES = 100;
const SHORT_TEXT = 300;

// They are the same under every text-transform and every spacing.
/** @type {(text: string) => string} */
const lettersOf = (text) => text.normalize("NFKD").toUpperCase().replace(/[^A-Z0-9]+/g, "");

/** @type {(element: Element) => boolean} */
const hasLongText = (element) => textContentOf(element).length > SHORT_TEXT;

// Working out a name takes a hundred times as long as reading a text. An element that holds only
// texts and titles is named by some of those, each of them whole, and in their order.
/** @param {Element} element @param {string} wanted */
function mayBeNamed(element, wanted) {
  const letters = lettersOf(textContentOf(element));
  if (letters.includes(wanted) || element === document.documentElement || reading.once(labelsByControl).has(element)) return true;
  /** @type {(css: string) => boolean} */
  const has = (css) => is(element, css) || Boolean(Element.prototype.querySelector.call(element, css));
  let found = 0;
  for (let i = 0; i < letters.length; i++) if (letters[i] === wanted[found]) found++;
  return ((found === wanted.length || has("[title]")) && piecesCanSpell(element, wanted)) || has(reading.once(moreThanText));
}

/** @param {Element} element @param {string} wanted */
function piecesCanSpell(element, wanted) {
  // How many of the wanted letters the pieces so far can end with.
  const reached = new Set([0]);
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT | NodeFilter.SHOW_CDATA_SECTION);
  for (let node = /** @type {any} */ (element); node; node = walker.nextNode()) {
    const piece = lettersOf((node instanceof Text ? node.data : attribute(node, "title")) ?? "");
    if (!piece) continue;
    if (piece.includes(wanted)) return true;
    for (const count of [...reached]) {
      if (piece.startsWith(wanted.slice(count))) return true;
      if (wanted.startsWith(piece, count)) reached.add(count + piece.length);
    }
    for (let count = 1; count < wanted.length; count++) if (piece.endsWith(wanted.slice(0, count))) reached.add(count);
  }
  return false;
}

function moreThanText() {
  const { lettered } = reading.once(styleRules);
  return lettered.length > MOST_QUERIES ? "*" : `:is(${[MORE_THAN_TEXT, ...reading.once(customTags), ...lettered]})`;
}

// On a page with no shadow root, these are in the order of the source.
/** @param {any} scope @param {string} role @param {string} letters @returns {Generator<Item, void>} */
function* roleCandidates(scope, role, letters) {
  const matches = mayHaveRole(scope, role);
  if (role === "button" && is(scope, "details")) yield* browsersSummaryOf(scope);
  for (const element of matches) {
    // A long text takes longer to sift than a role to find, so it waits until that is known.
    if (letters && matches.length > FEW_CANDIDATES && !hasLongText(element) && !mayBeNamed(element, letters)) continue;
    yield itemOf(element);
    if (role === "button" && is(element, "details")) yield* browsersSummaryOf(element);
  }
}

// The browser gives a summary of its own to a details element that has none.
/** @type {(details: Element) => Item[]} */
const browsersSummaryOf = (details) => partsOf(itemOf(details)).filter((each) => each.tag === "summary" && rootOf(each.node) !== rootOf(details));

/** @param {Item} item @param {string} role */
function hasRole(item, role) {
  const own = roleOf(item);
  if (explicitRole(item) === role && role !== "none") return true;
  if (item.tag === "html") return role === "document";
  if (item.tag === "img" && own === "img" && item.attributes.alt === "" && !isSingledOut(item)) return role === "none";
  if (own === role) return role !== "img" || !isSvg(item) || item.tag === "svg" || !isIgnored(item);
  if (role === "textbox") return !SPACED_IN_NAMES.has(own) && own !== "link" && (isEditingHost(item) || isNativeTextField(item) || (item.node.isContentEditable === true && isFocusable(item)));
  if (own === "layout") return TABLE_TAGS.has(item.tag) && tablePartRole(item, true) === role;
  if (role === "rowgroup") return own === "generic" && TABLE_TAGS.has(item.tag) && tablePartRole(item, true) === role;
  if (role === "group") return own === "generic" && (item.hasAria || Boolean(item.answer) || isTitledCustom(item)) && Boolean(squash(nameOf(item).text));
  return role === "iframe" && (item.tag === "embed" || (item.tag === "object" && Boolean(item.node.contentWindow)));
}

/** @param {string[]} states @param {boolean | undefined} expanded @param {Record<string, any>} wanted */
function hasStates(states, expanded, wanted) {
  if ("expanded" in wanted && expanded !== wanted.expanded) return false;
  return ["checked", "disabled", "mixed", "pressed", "selected"].every((state) => !(state in wanted) || states.includes(state) === wanted[state]);
}

// Which elements are clickable seldom changes what a row reads, and costs a question to Chromium.
class TextWriter extends SourceWriter {
  actionsOf() {
    return "";
  }
}

/** @typedef {{text: string, kind: "piece" | "naming piece" | "text line" | "other line"}} Said */

// As outline/runs.py: each run of pieces makes a line, unless all of it is another node's name.
/** @param {Said[]} said @returns {Said[]} */
function joinRuns(said) {
  /** @type {Said[]} */
  const lines = [];
  let [text, saysMore] = ["", false];
  for (const each of [...said, null]) {
    if (each?.kind.endsWith("piece")) {
      text += each.text;
      saysMore ||= each.kind === "piece" && Boolean(each.text.trim());
      continue;
    }
    if (saysMore) lines.push({ text, kind: "text line" });
    if (each) lines.push(each);
    [text, saysMore] = ["", false];
  }
  return lines;
}

// As `_is_clickable` in ax.py, for a source node that is in no control.
/** @param {any[]} node @param {Said[]} under @param {boolean} holdsControl */
function isClickable([, , role, , traits, details], under, holdsControl) {
  if (traits.includes("stands-in")) return true;
  if (!/inviting|listening/.test(traits) || "label_for" in details) return false;
  if (traits.includes("ignored") && !(traits.includes("hidden") ? joinRuns(under) : under).length) return false;
  return !holdsControl || /^(article|listitem|row)$/.test(role) || (traits.includes("inviting") && joinRuns(under).length > 1);
}

// The name that an item's text, or that of an element around it, is given to.
/** @param {Item | null} item @returns {string} */
const nameGivenAround = (item) => (item ? squash(nameGivenBy(item) ?? "") || nameGivenAround(item.parent) : "");

// The lines that ax.py would print directly under an item, each with all that it reads.
/** @param {Item} item @param {RoleStep} step @param {SourceWriter} writer */
function linesUnder(item, step, writer) {
  const around = nameGivenAround(item);
  writer.labelsOpen = Number(Boolean(around));
  writer.addParts(item, 0, item.style.cursor);
  let next = 0;
  /** @type {(Said & {role: string})[]} */
  const controls = [];
  /** @param {number} depth @param {string} label @returns {Said[]} */
  const read = (depth, label) => {
    /** @type {Said[]} */
    const said = [];
    while (writer.nodes[next]?.[0] >= depth) {
      const node = writer.nodes[next++];
      const [, , role, written, traits, details] = node;
      const name = NAMED_BY_ALL_LINES.has(role) && traits.includes("named-by-content") ? "" : withoutGlyphs(written);
      if (role === "text") {
        said.push({ text: name, kind: label && label.includes(squash(written)) ? "naming piece" : "piece" });
        continue;
      }
      const controlsBefore = controls.length;
      const content = read(depth + 1, squash(details.label_for ?? "") || label);
      const under = step.leaves.includes(role) || traits.includes("field") ? [] : content;
      if (role === "heading") for (const each of under) if (each.kind === "naming piece") each.kind = "piece";
      const takesText = /focusable (field|editor)/.test(traits);
      const isControl = takesText || step.controls.includes(role) || isClickable(node, under, controls.length > controlsBefore);
      const isNamed = name.trim() && (step.printedIfNamed.includes(role) || (traits.includes("generic") && under.length));
      if (isControl || isNamed || step.printed.includes(role)) {
        // Under an editor or a box, only controls are printed.
        const isBox = step.boxes.includes(role);
        const lines = takesText || isBox ? controls.slice(controlsBefore).filter((each) => !isBox || !step.boxes.includes(each.role)) : joinRuns(under);
        const text = name.trim() || textOfLines(lines);
        if (isControl) controls.push({ text, kind: "other line", role });
        const isKept = isControl || lines.length || traits.includes("focusable") || step.keptWhenEmpty.includes(role);
        if (text || isKept) said.push({ text, kind: "other line" });
      } else if (traits.includes("block")) {
        const lines = joinRuns(under);
        for (const line of lines) said.push(line);
        if (!lines.length) said.push({ text: " ", kind: "piece" });
      } else {
        const isPower = role === "superscript" && /\d$/.test(said.at(-1)?.text ?? "") && /^\d/.test(under[0]?.text);
        if (isPower) said.push({ text: "^", kind: "piece" });
        for (const each of under) said.push(each);
      }
    }
    return said;
  };
  return joinRuns(read(0, around));
}

/** @type {(lines: Said[]) => string} */
const textOfLines = (lines) => lines.map(({ text }) => text).join(" ");

// Each way to spell an item's name, the usual one first. The others cost more, and are seldom needed.
/** @param {Item} item @param {RoleStep} step @returns {Generator<string, void>} */
function* spellingsOf(item, step) {
  if (item.tag === "html") return yield document.title;
  const role = roleOf(item);
  const isRow = role === "row" || role === "layout";
  const name = isRow ? madeName(item, true) : nameOf(item);
  yield name.text;
  if (name.altered) yield madeName(item, !isRow).text;
  if (!withoutGlyphs(name.text).trim()) yield correctedName(item);
  // An outline makes a name of the text in what has none, and prints a row as the lines of its cells.
  const byAllLines = NAMED_BY_ALL_LINES.has(step.role) && !(hasAuthorsName(item) && nameOf(item).text && !nameOf(item).byContent);
  const mayDiffer = byAllLines ? name.altered || !isPlainText(item) || Boolean(nameGivenAround(item.parent)) : !name.text.trim() && !NEVER_NAMED_BY_TEXT.has(step.role);
  if (mayDiffer && step.printed.includes(step.role) && !isTextField(item) && !RANGE_ROLES.has(role)) {
    const writer = new TextWriter(true);
    const lines = linesUnder(item, step, writer);
    if (byAllLines || (lines.length === 1 && lines[0].kind === "text line")) yield textOfLines(lines);
    if (byAllLines && clickablesMayMatter(writer, textOfLines(lines), step.name)) yield textOfLines(linesUnder(item, step, new SourceWriter(true)));
  }
  return undefined;
}

// A clickable has a line of its own. That puts spaces around its text, and prints a name that it has.
/** @param {TextWriter} writer @param {string} text @param {any} wanted */
function clickablesMayMatter({ nodes }, text, wanted) {
  if (nodes.some(([, , role, name]) => name && (!role || HANDS_ON_CONTENT.has(role) || role.startsWith("doc-")))) return true;
  if (wanted.text === undefined) return false;
  const [found, sought] = [text, wanted.text].map((each) => each.replace(/[\s^]/g, "").toLowerCase());
  return wanted.exact ? found === sought : found.includes(sought);
}

// Whether each part of a row or a cell holds one thing only, so that its lines read as its name does.
/** @param {Item} item @returns {boolean} */
function isPlainText(item) {
  if (item.tag === "#text") return true;
  const children = childrenOf(item);
  if (item.hasAria || item.shut || item.answer || item.attributes.title || item.attributes.role) return false;
  if (item.tag === "select" || item.tag === "label" || isEditingHost(item) || reading.once(namedByAria).has(item.node)) return false;
  return (children.length <= 1 || item.tag === "tr") && children.every(isPlainText);
}

/** @param {any} wanted @returns {(name: string) => boolean} */
function nameMatcher(wanted) {
  const matches = matcher(wanted);
  return (name) => matches(name) || (name !== withoutGlyphs(name) && matches(withoutGlyphs(name)));
}

/** @param {any} scope @param {RoleStep} step @param {number} enough @returns {Element[]} */
function findByRole(scope, step, enough) {
  const role = ROLE_SYNONYMS.get(step.role) ?? step.role;
  const { wanted } = step;
  const isNamed = step.name && nameMatcher(step.name);
  if (step.lines) {
    const lines = step.lines.filter((line) => (!isNamed || isNamed(line.name)) && hasStates(line.states, undefined, wanted) && !("level" in wanted));
    /** @type {any[]} */
    const elements = lines.map((line) => elementOf(api.adoptKey(line.key))).filter(Boolean);
    return elements.filter((each) => each !== scope && holds(scope, each));
  }
  const letters = step.name?.text && reading.once(pageTrees).length === 1 ? lettersOf(step.name.text) : "";
  const needsStates = Object.keys(wanted).some((key) => key !== "level" && key !== "include_hidden");
  /** @param {Item} item */
  const isWanted = (item) => {
    if ((item.hidden && !wanted.include_hidden && item.tag !== "html") || !hasRole(item, role)) return false;
    if ("level" in wanted && levelOf(item) !== wanted.level) return false;
    if (needsStates && !hasStates(statesOf(item), expandedOf(item), wanted)) return false;
    if (!isNamed) return true;
    if (letters && (role === "row" || NAMED_BY_CONTENT.has(role)) && hasLongText(item.node) && !mayBeNamed(item.node, letters)) return false;
    let isFirst = true;
    for (const name of spellingsOf(item, step)) {
      if ((isFirst || name) && isNamed(name)) return true;
      isFirst = false;
    }
    return false;
  };
  const found = [];
  for (const item of roleCandidates(scope, role, letters)) {
    if (!isWanted(item)) continue;
    found.push(item.node);
    if (found.length === enough && reading.once(pageTrees).length === 1) break;
    if (found.length === step.mostMatches + 1 && elementsIn(reading.once(pageTrees)) > step.mostElements) throw new TooMany();
  }
  return found;
}
