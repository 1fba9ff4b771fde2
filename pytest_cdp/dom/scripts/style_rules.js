// @ts-check
// Which elements the page's style sheets may give generated content to. Asking every element for
// the style of its pseudo-elements takes a third of the time of an outline, and few have any.
//
// The answers here err only towards "may": the computed style has the last word.

// Reading the style sheets costs more than asking about this many elements.
const FEW_ELEMENTS = 200;
const CSS_NAME = String.raw`(?:\\[0-9a-f]{1,6} ?|\\[^]|[\w\u0080-\uffff-])+`;
const SELECTOR_TOKENS = new RegExp(String.raw`"(?:\\[^]|[^"\\])*"|(?:::?|[.#[])?${CSS_NAME}|[^]`, "gi");

// For each selector of a list, something that its element must have: ".class", "#id", "tag" or
// "[attribute". It is "*" where there is no such thing.
/** @param {string} selectors @param {string[]} outer Those of the rule that this one is nested in. */
function requiredMarks(selectors, outer) {
  /** @type {string[]} */
  const marks = [];
  let [last, depth] = [["*"], 0];
  for (const token of `${selectors},`.match(SELECTOR_TOKENS) ?? []) {
    if (!depth && token === ",") marks.push(...last);
    if (!depth && /^[ ,>+~]$/.test(token)) last = ["*"];
    else if (!depth && token === "&" && last[0] === "*") last = outer;
    else if (!depth && /^[.#[]?[\w\\\u0080-\uffff-]/.test(token) && (token[0] !== "[" || last[0] === "*")) last = [cssString(`"${token}"`).toLowerCase()];
    depth += Number(token[0] === "(" || token[0] === "[") - Number(token === ")" || token === "]");
  }
  return marks;
}

class StyleRules {
  constructor() {
    // The marks of the rules that set `content` or `content-visibility`.
    this.marks = new Set(["q", "[style", "[hidden"]);
    // Those of the rules whose content may have a letter or a digit in it.
    /** @type {Set<string>} */
    this.lettered = new Set();
    // Something sets `interactivity` or `-webkit-text-security`, which are inherited.
    this.setsRareProperties = Boolean(document.querySelector("[style*=interactivity i], [style*=text-security i]"));
    /** @type {Map<string, boolean>} */
    this.classes = new Map();
    for (const sheet of [...document.styleSheets, ...document.adoptedStyleSheets]) this.addSheet(sheet);
  }

  /** @param {CSSStyleSheet} sheet */
  addSheet(sheet) {
    let rules;
    try {
      rules = sheet.cssRules;
    } catch {
      // It is from another origin, and may say anything.
      for (const marks of [this.marks, this.lettered]) marks.add("*");
      this.setsRareProperties = true;
    }
    if (rules) this.addRules(rules, () => ["*"]);
  }

  /** @param {CSSRuleList} rules @param {() => string[]} outer */
  addRules(rules, outer) {
    for (let i = 0, end = rules.length; i < end; i++) {
      /** @type {any} */
      const rule = rules[i];
      const marks = rule instanceof CSSStyleRule ? () => requiredMarks(rule.selectorText, outer()) : outer;
      if (rule.style) this.addDeclarations(rule.style, marks);
      if (rule.styleSheet) this.addSheet(rule.styleSheet);
      // In a scope, & is the scope's root.
      if (rule.cssRules?.length) this.addRules(rule.cssRules, rule instanceof CSSScopeRule ? () => ["*"] : marks);
    }
  }

  /** @param {CSSStyleDeclaration} style @param {() => string[]} marks */
  addDeclarations(style, marks) {
    const content = style.getPropertyValue("content").replace(/^(none|normal)$/, "");
    this.setsRareProperties ||= Boolean(style.getPropertyValue("interactivity") || style.getPropertyValue("-webkit-text-security"));
    if (!content && !style.getPropertyValue("content-visibility")) return;
    for (const mark of marks()) {
      this.marks.add(mark);
      if (lettersOf(content)) this.lettered.add(mark);
    }
  }

  /** @param {Item} item */
  mayStyle({ node, tag, attributes }) {
    const { marks, classes } = this;
    if (marks.has("*") || marks.has(tag) || marks.has("[class")) return true;
    for (const name in attributes) if (marks.has(`[${name}`)) return true;
    if (attributes.id && marks.has(`#${attributes.id.toLowerCase()}`)) return true;
    const given = attribute(node, "class");
    if (!given) return false;
    if (!classes.has(given)) classes.set(given, given.toLowerCase().split(/[ \t\n\f\r]+/).some((/** @type {string} */ each) => marks.has(`.${each}`)));
    return Boolean(classes.get(given));
  }
}

const styleRules = () => new StyleRules();

// The rules, unless it is quicker to ask the element or they do not tell all. A shadow tree has its own.
/** @param {Item} item */
function rulesFor(item) {
  return item.nearShadow || reading.items.size <= FEW_ELEMENTS || item.svg ? null : reading.once(styleRules);
}
