// @ts-check
// Names and descriptions by the W3C's "Accessible Name and Description Computation", for the roles
// of spec_roles.js.

const SPEC_NAMED_BY_CONTENT = setOf(
  "button cell checkbox columnheader gridcell heading link menuitem menuitemcheckbox menuitemradio option radio row " +
    "rowheader switch tab tooltip treeitem",
);
// Inside something else that is named by its content, these give theirs too. So does what has no role.
const SPEC_HANDS_ON_CONTENT = setOf(
  "caption code contentinfo definition deletion emphasis insertion list listitem mark none paragraph presentation " +
    "region rowgroup strong subscript superscript table term time",
);
const SPEC_NEVER_NAMED = setOf(
  "caption code definition deletion emphasis generic insertion mark paragraph presentation strong subscript superscript term time",
);
const SPEC_NAMING_CHILDREN = new Map([...FIRST_CHILD_NAMES, ["figure", "figcaption"]]);

/** @type {(text: string | null | undefined) => string | undefined} */
const unlessBlank = (text) => (text?.trim() ? text : undefined);

// The text that a style sheet puts in a pseudo-element or, without one, in the place of the content.
/** @param {Element} element @param {string} [pseudo] @returns {string | undefined} */
function generatedText(element, pseudo) {
  const style = getComputedStyle(element, pseudo);
  const { content } = style;
  if (/^(none|normal|)$/.test(content) || style.display === "none" || style.visibility === "hidden") return undefined;
  /** @type {string[]} */
  const tokens = content.match(CONTENT_TOKENS) ?? [];
  if (!pseudo && !tokens.includes("/")) return undefined;
  const said = tokens.slice(tokens.indexOf("/") + 1);
  if (!said.every((token) => token[0] === '"' || token.startsWith("attr("))) return undefined;
  const text = said.map((token) => textOfContentToken(element, token)).join("");
  return pseudo && style.display !== "inline" ? ` ${text} ` : text;
}

// How the element that is being read was reached: it is the one to be named, a part of that, or in
// something that lends its text by `aria-labelledby`, `aria-describedby`, a label, or a child such as a legend.
/** @typedef {"self" | "part" | "labelledby" | "describedby" | "label" | "child"} Way */

class SpecNaming {
  /** @param {boolean} withHidden */
  constructor(withHidden) {
    this.withHidden = withHidden;
    /** @type {Set<Element>} */
    this.visited = new Set();
    // A reference is not followed from inside another.
    this.inReference = false;
  }

  // What lends its text although it is hidden does so with all of its hidden content.
  /** @param {Element[]} lenders @param {Way} way */
  ofLenders(lenders, way) {
    const { withHidden, inReference } = this;
    const texts = lenders.map((each) => {
      this.withHidden = withHidden || isHiddenBySpec(each);
      this.inReference = inReference || way === "labelledby";
      return this.of(each, way);
    });
    Object.assign(this, { withHidden, inReference });
    return texts.filter(Boolean).join(" ");
  }

  /** @param {Element} element @param {Way} way @returns {string} */
  of(element, way) {
    if (this.visited.has(element)) return "";
    if (!this.withHidden && isHiddenBySpec(element)) return "";
    const labellers = [...new Set(namedIn(element, "aria-labelledby"))];
    const lent = labellers.length && !this.inReference && this.ofLenders(labellers, "labelledby");
    if (lent) return lent;
    this.visited.add(element);
    const role = specRole(element);
    const isEmbedded = way !== "self" && way !== "describedby" && !labellers.includes(element);
    const given =
      (isEmbedded ? this.ofValue(element, role, way) : undefined) ??
      unlessBlank(attribute(element, "aria-label")) ??
      (isPresentational(role) ? undefined : this.ofMarkup(element, labellers.length > 0));
    if (given !== undefined) return given;
    const isNamedByIt = SPEC_NAMED_BY_CONTENT.has(role) || (is(element, "summary") && !isPresentational(role));
    if (isNamedByIt || (way !== "self" && (way !== "part" || !role || SPEC_HANDS_ON_CONTENT.has(role)))) {
      const content = this.ofContent(element, way === "self" ? "part" : way);
      if (way === "self" ? content.trim() : content) return content;
    }
    return ((!isPresentational(role) || is(element, "iframe")) && unlessBlank(attribute(element, "title"))) || "";
  }

  // A control inside another's name stands there with its value.
  /** @param {any} element @param {string} role @param {Way} way */
  ofValue(element, role, way) {
    if (role === "menu") return "";
    if (role === "textbox" || role === "searchbox") return is(element, "input, textarea") ? element.value : textContentOf(element);
    if (RANGE_ROLES.has(role) && role !== "separator") {
      return attribute(element, "aria-valuetext") ?? attribute(element, "aria-valuenow") ?? attribute(element, "value") ?? "";
    }
    if (role !== "combobox" && role !== "listbox") return undefined;
    const chosen = chosenOptions(element, role);
    return !chosen.length && is(element, "input") ? element.value : chosen.map((each) => this.of(each, way)).join(" ");
  }

  /** @param {any} element @param {boolean} hasLabellers @returns {string | undefined} */
  ofMarkup(element, hasLabellers) {
    const tag = localNameOf(element);
    const title = attribute(element, "title") ?? "";
    if (tag === "img" || tag === "area") return unlessBlank(attribute(element, "alt")) ?? title;
    if (element instanceof SVGElement) {
      const own = element.querySelector(":scope > title");
      return own ? this.ofLenders([own], "labelledby") : tag === "a" ? unlessBlank(attribute(element, "xlink:title")) : undefined;
    }
    if (SPEC_NAMING_CHILDREN.has(tag) && (tag === "table" || !hasLabellers)) {
      const child = element.querySelector(`:scope > ${SPEC_NAMING_CHILDREN.get(tag)}`);
      return child ? this.ofLenders([child], "child") : tag === "table" ? attribute(element, "summary") || undefined : title;
    }
    if (!/^(button|input|meter|output|progress|select|textarea)$/.test(tag)) return undefined;
    const type = tag === "input" ? element.type : "";
    if (/^(button|reset|submit)$/.test(type)) return unlessBlank(element.value) ?? { reset: "Reset", submit: "Submit" }[String(type)] ?? title;
    const hasOwnCaption = type === "file" || type === "image";
    if (hasLabellers && !hasOwnCaption) return undefined;
    const labels = reading.once(labelsByControl).get(element);
    if (labels && !(hasOwnCaption && this.inReference)) return this.ofLenders(labels, "label");
    if (hasOwnCaption) return type === "file" ? "Choose File" : (unlessBlank(element.alt) ?? unlessBlank(title) ?? "Submit");
    if (tag === "button") return undefined;
    return title || ((tag === "textarea" || TEXT_INPUTS.has(type)) && element.placeholder) || "";
  }

  /** @param {Element} element @param {Way} way */
  ofContent(element, way) {
    /** @param {Node} node */
    const ofNode = (node) => {
      if (!(node instanceof Element)) return node instanceof Text ? node.data : "";
      const text = is(node, "noscript, script, style, template") ? "" : this.of(node, way);
      return styleOf(node).display === "inline" && !is(node, "br") ? text : ` ${text} `;
    };
    const inner = generatedText(element) ?? specChildNodes(element).map(ofNode).join("");
    return (generatedText(element, "::before") ?? "") + inner + (generatedText(element, "::after") ?? "");
  }
}

// The nodes that an element shows or owns.
/** @param {Element} element @returns {Node[]} */
function specChildNodes(element) {
  const slotted = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  if (slotted.length) return slotted;
  const nodes = [...childNodesOf(element), ...(openRootOf(element)?.childNodes ?? []), ...namedIn(element, "aria-owns")];
  return nodes.filter((each) => !(each instanceof Element ? assignedSlotOf(each) : each.assignedSlot));
}

/** @param {any} control @param {string} role @returns {Element[]} */
function chosenOptions(control, role) {
  if (is(control, "select")) return control.selectedOptions.length ? [...control.selectedOptions] : [...control.options].slice(0, 1);
  /** @type {(top: Element) => Element[]} */
  const inside = (top) => [...allIn(top, "*"), ...namedIn(top, "aria-owns").flatMap((each) => [each, ...allIn(each, "*")])];
  const list = role === "listbox" ? control : inside(control).find((each) => specRole(each) === "listbox");
  return list ? inside(list).filter((each) => is(each, "[aria-selected=true]") && specRole(each) === "option") : [];
}

/** @param {Element} element */
function specName(element, includeHidden = false) {
  return SPEC_NEVER_NAMED.has(specRole(element)) ? "" : squash(new SpecNaming(includeHidden).of(element, "self"));
}

/** @param {Element} element */
function specDescription(element, includeHidden = false) {
  if (attribute(element, "aria-describedby") === null) return squash(attribute(element, "aria-description") ?? attribute(element, "title") ?? "");
  return squash(new SpecNaming(includeHidden).ofLenders(namedIn(element, "aria-describedby"), "describedby"));
}
