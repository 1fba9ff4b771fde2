// @ts-check
// Which elements the page's style sheets may touch. Asking every element for its style, and for that
// of its pseudo-elements, is half of the time of an outline, and most have nothing to tell.
//
// The answers here err only towards "may": the computed style has the last word.

// Reading the style sheets costs more than asking about this many elements.
const FEW_ELEMENTS = 200;
// Each of these is a pass over the whole page.
const MOST_QUERIES = 50;
const CSS_NAME = String.raw`(?:\\[0-9a-f]{1,6} ?|\\[^]|[\w\u0080-\uffff-])+`;
const SELECTOR_TOKENS = new RegExp(String.raw`"(?:\\[^]|[^"\\])*"|(?:::?|[.#])?${CSS_NAME}|[^]`, "gi");
// The browser's own style sheet gives these no more than a font.
const PLAIN_TAGS = setOf("code em span strong");
// All that the reader asks of an element, besides its content. Animations are looked at by themselves.
const BOX_PROPERTIES = /^(all|cursor|display|float|position|visibility|writing-mode)$/;
const TEXT_PROPERTIES = /^(text-transform|white-space(-collapse)?)$/;

// For each selector of a list, its text, and the tag and a class of its last compound.
/** @param {string} list */
function selectorsOf(list) {
  const selectors = [];
  let [text, tag, className, depth] = ["", "", "", 0];
  for (const token of `${list},`.match(SELECTOR_TOKENS) ?? []) {
    if (!depth && token === ",") selectors.push({ text, tag, className });
    text = !depth && token === "," ? "" : text + token;
    if (!depth && /^[ ,>+~|]$/.test(token)) [tag, className] = ["", ""];
    else if (!depth && token[0] === ".") className = cssString(`"${token.slice(1)}"`).toLowerCase();
    else if (!depth && /^[a-z]/i.test(token)) tag = token.toLowerCase();
    depth += Number(token === "(" || token === "[") - Number(token === ")" || token === "]");
  }
  return selectors;
}

// The elements that some selectors may match. A class is looked up, and the rest are queried.
class Targets {
  /** @param {string[]} lists @param {Set<string>} [tags] No other tags will be asked about. */
  constructor(lists, tags) {
    const selectors = lists.flatMap(selectorsOf).filter(({ tag }) => !tags || !tag || tags.has(tag));
    const queries = new Set(selectors.filter(({ className }) => !className).map(({ text }) => text.trim()));
    this.classes = new Set(selectors.map(({ className }) => className));
    /** @type {Map<string, boolean>} */
    this.known = new Map();
    this.all = queries.has("*") || queries.size > MOST_QUERIES;
    this.elements = new Set(document.getAnimations().map((/** @type {any} */ each) => each.effect?.target));
    try {
      for (const query of this.all ? [] : queries) for (const each of allIn(document, query)) this.elements.add(each);
    } catch {
      this.all = true; // A selector with a namespace is valid only in its own sheet.
    }
  }

  /** @param {Element} element @param {string} classes */
  mayHave(element, classes) {
    if (this.all || this.elements.has(element)) return true;
    if (!this.known.has(classes)) this.known.set(classes, classes.toLowerCase().split(/[ \t\n\f\r]/).some((each) => each && this.classes.has(each)));
    return Boolean(this.known.get(classes));
  }
}

// Selector lists, by what their rules set. Those of pseudo-elements stand for their elements.
class StyleRules {
  constructor() {
    this.content = ["q"];
    // Their content may have a letter or a digit in it.
    /** @type {string[]} */
    this.lettered = [];
    /** @type {string[]} */
    this.layout = [];
    /** @type {string[]} */
    this.text = [];
    // Something sets `interactivity` or `-webkit-text-security`, or transforms a first letter.
    this.rare = Boolean(document.querySelector("[style]:is([style*=interactivity i], [style*=text-security i])"));
    for (const sheet of [...document.styleSheets, ...document.adoptedStyleSheets]) this.addSheet(sheet);
  }

  /** @param {CSSStyleSheet} sheet */
  addSheet(sheet) {
    let rules;
    try {
      rules = sheet.cssRules;
    } catch {
      // It is from another origin, and may say anything.
      for (const lists of [this.content, this.lettered, this.layout]) lists.push("*");
      this.rare = true;
    }
    if (rules) this.addRules(rules, () => ":root", false);
  }

  /** @param {CSSRuleList} rules @param {() => string} outer @param {boolean} scoped */
  addRules(rules, outer, scoped) {
    for (let i = 0, end = rules.length; i < end; i++) {
      /** @type {any} */
      const rule = rules[i];
      const own = () => rule.selectorText.replace(/::(before|after)\b/g, ":is(*)").replace(/\\.|"(?:\\.|[^"\\])*"|&/g, resolved);
      /** @type {(token: string) => string} */
      const resolved = (token) => (token === "&" ? `:is(${outer()})` : token);
      const selector = scoped ? () => "*" : rule instanceof CSSStyleRule ? own : outer;
      if (rule.style) this.addDeclarations(rule.style, selector);
      if (rule.styleSheet) this.addSheet(rule.styleSheet);
      if (rule.cssRules?.length && !(rule instanceof CSSKeyframesRule)) this.addRules(rule.cssRules, selector, scoped || rule instanceof CSSScopeRule);
    }
  }

  /** @param {CSSStyleDeclaration} style @param {() => string} selector */
  addDeclarations(style, selector) {
    for (let i = 0, end = style.length; i < end; i++) {
      const name = style[i];
      if (BOX_PROPERTIES.test(name)) this.layout.push(selector());
      if (TEXT_PROPERTIES.test(name)) this.text.push(selector());
      if (name === "content" && /^(none|normal)$/.test(style.content)) continue;
      if (name === "content" || name === "content-visibility") this.content.push(selector());
      if (name === "content" && lettersOf(style.content)) this.lettered.push(selector());
      this.rare ||= name === "interactivity" || name === "-webkit-text-security" || (name === "text-transform" && /first-letter|^\*$/.test(selector()));
    }
  }
}

const styleRules = () => new StyleRules();
const contentTargets = () => new Targets(reading.once(styleRules).content);
const layoutTargets = () => new Targets([...new Set(reading.once(styleRules).layout)], PLAIN_TAGS);
const textTargets = () => new Targets([...new Set(reading.once(styleRules).text)], PLAIN_TAGS);

// Notes what the item need not be asked. A shadow tree has style sheets of its own, and so have the parts of a select.
/** @param {Item} item */
function ruleOutStyles(item) {
  const { node, attributes, parent } = item;
  if (!parent || item.nearShadow || item.svg || item.boxless || reading.items.size <= FEW_ELEMENTS) return;
  const classes = attribute(node, "class") ?? "";
  item.mayHaveContent = "style" in attributes || "hidden" in attributes || reading.once(contentTargets).mayHave(node, classes);
  item.mayBeRare = reading.once(styleRules).rare;
  const isInText = parent.plain || (/^(block|inline|list-item|table-cell)$/.test(parent.display) && /^(a|d[dt]|div|h\d|li|p|pre|t[dh]|code|em|span|strong)$/.test(parent.tag));
  const isBare = attributes === NO_ATTRIBUTES && !item.mayHaveContent && !item.mayBeRare;
  item.plain = isBare && isInText && PLAIN_TAGS.has(item.tag) && !reading.once(layoutTargets).mayHave(node, classes);
  item.mayStyleText = !item.plain || reading.once(textTargets).mayHave(node, classes);
}
