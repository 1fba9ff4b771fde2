// @ts-check
// CSS selectors, as dom/css.py takes them apart. Every combinator crosses open shadow roots, and
// a selector matches only inside its scope, unless it starts from the scope itself.

/** @typedef {{kind: string, selectors: Compound[][], matcher: any, index: number, side: string, css: string}} CssTest */
/** @typedef {{combinator: string, native: string, tests: CssTest[]}} Compound */

const elementAfter = getter(Element, "nextElementSibling");

/** @type {(scope: any) => Element} */
const scopeElement = (scope) => (scope === document ? document.documentElement : scope);
/** @type {(compound: Compound) => boolean} */
const isScope = ({ tests }) => tests.some(({ kind }) => kind === "scope");
/** @type {(selector: Compound[]) => boolean} */
const startsAtScope = (selector) => selector[0].combinator !== " " || selector.some(isScope);
/** @type {(node: Node) => Element | null} */
const parentOrHost = (node) => (parentNodeOf(node) instanceof ShadowRoot ? parentNodeOf(node).host : parentNodeOf(node));

/** @param {any} top @param {string} css @param {Element[]} found */
function addMatchesUnder(top, css, found) {
  if (top instanceof Element && openRootOf(top)) addMatchesUnder(openRootOf(top), css, found);
  for (const element of allIn(top, css)) found.push(element);
  const all = allIn(top, "*");
  for (let i = 0, end = all.length; i < end; i++) {
    const root = openRootOf(all[i]);
    if (root) addMatchesUnder(root, css, found);
  }
}

// In the whole document and its open shadow roots.
/** @param {string} css */
function openMatches(css) {
  /** @type {Element[]} */
  const found = [];
  addMatchesUnder(document, css, found);
  return found;
}

// The elements that match the native part of a compound, and that its combinator leads to.
/** @param {any[]} from @param {Compound} compound @returns {Element[]} */
function reachedFrom(from, { combinator, native }) {
  const css = native || "*";
  /** @type {Element[]} */
  const found = [];
  const starts = new Set(from);
  for (const start of from) {
    if (combinator === " ") {
      let around = from.length > 1 ? parentOrHost(start) : null;
      while (around && !starts.has(around)) around = parentOrHost(around);
      if (!around) addMatchesUnder(start, css, found);
    } else if (combinator === ">") {
      for (const child of openRootOf(start)?.children ?? []) if (is(child, css)) found.push(child);
      for (const child of allIn(start, `:scope > ${css}`)) found.push(child);
    } else {
      for (let next = elementAfter(start); next; next = elementAfter(next)) {
        if (is(next, css)) found.push(next);
        // The siblings after another start are that one's to find.
        if (combinator === "+" || starts.has(next)) break;
      }
    }
  }
  return found;
}

// The matching of selectors in one scope.
class CssSearch {
  /** @param {Element | Document} scope */
  constructor(scope) {
    this.scope = scope;
    /** @type {Map<unknown, Set<Element>>} */
    this.known = new Map();
    /** @type {Map<Element, number>} */
    this.distances = new Map();
  }

  // What a layout selector finds comes nearest first.
  /** @param {Compound[][]} selectors */
  inItsOrder(selectors) {
    const all = this.all(selectors);
    const [[first, ...rest]] = selectors;
    const isUnion = selectors.length > 1 || (!rest.length && !first.native && first.tests[0]?.kind === "is" && first.tests[0].selectors.length > 1);
    const found = isUnion ? rules().orderedUnion(all) : rules().orderedSearch(all);
    /** @type {(element: Element) => number} */
    const distance = (element) => this.distances.get(element) ?? Number.MAX_VALUE;
    return this.distances.size ? found.sort((a, b) => distance(a) - distance(b)) : found;
  }

  // In no order.
  /** @param {Compound[][]} selectors @returns {Element[]} */
  all(selectors) {
    return selectors.length === 1 ? this.matching(selectors[0]) : [...new Set(selectors.flatMap((each) => this.matching(each)))];
  }

  /** @param {Compound[]} selector @returns {Element[]} */
  matching(selector) {
    /** @type {Element[]} */
    let found = [];
    for (const [index, compound] of selector.entries()) {
      found = index ? reachedFrom(found, compound) : this.starts(selector);
      if (compound.tests.length) found = found.filter((each) => compound.tests.every((test) => this.passes(each, test)));
    }
    return found;
  }

  /** @param {Compound[]} selector @returns {Element[]} */
  starts(selector) {
    const [first] = selector;
    const own = scopeElement(this.scope);
    if (!own) return [];
    if (first.combinator !== " ") return reachedFrom([own], first);
    const leading = first.tests.find(({ kind, selectors }) => kind === "is" && selectors.some(startsAtScope));
    if (isScope(first) || leading) return (leading ? this.all(leading.selectors) : [own]).filter((each) => is(each, first.native || "*"));
    return reachedFrom([selector.some(isScope) ? document : this.scope], first);
  }

  /** @param {Element} element @param {CssTest} test @returns {boolean} */
  passes(element, test) {
    switch (test.kind) {
      case "scope":
        return element === scopeElement(this.scope);
      case "visible":
        return rules().isVisible(element);
      case "is":
      case "not":
        return test.selectors.some((selector) => this.isMatch(element, selector)) === (test.kind === "is");
      case "has":
        return new CssSearch(element).all(test.selectors).length > 0;
      case "nthMatch":
        return this.once(test, () => rules().ordered(this.inItsOrder(test.selectors)).slice(test.index, test.index + 1)).has(element);
      case "layout": {
        const distance = rules().nearness?.(element, [...this.once(test, () => this.all(test.selectors))], test) ?? Infinity;
        this.distances.set(element, distance);
        return distance < Infinity;
      }
      case "light":
        return this.once(test, () => [...allIn(this.scope, test.css)]).has(element);
      default:
        return textTests[test.kind](element, matcher(test.matcher));
    }
  }

  /** @param {Element} element @param {Compound[]} selector */
  isMatch(element, selector) {
    const [first] = selector;
    if (selector.length === 1 && first.combinator === " ") {
      return is(element, first.native || "*") && first.tests.every((test) => this.passes(element, test));
    }
    // An element that was reached beside the scope is judged by the whole page.
    if (startsAtScope(selector) || (element !== this.scope && holds(this.scope, element))) {
      return this.once(selector, () => this.matching(selector)).has(element);
    }
    return reading.once(searchOfPage).once(selector, () => reading.once(searchOfPage).matching(selector)).has(element);
  }

  /** @param {unknown} key @param {() => Element[]} find */
  once(key, find) {
    if (!this.known.has(key)) this.known.set(key, new Set(find()));
    return /** @type {Set<Element>} */ (this.known.get(key));
  }
}

const searchOfPage = () => new CssSearch(document);

// Throws if the browser does not know a part. It would otherwise be noticed only once all the
// parts before it have matched.
/** @param {Compound[][]} selectors @param {string} written */
function checkCss(selectors, written) {
  for (const { native, tests } of selectors.flat()) {
    try {
      new DocumentFragment().querySelector(native || "*");
    } catch {
      const where = native === written ? "" : ` in ${JSON.stringify(written)}`;
      throw new Unanswerable(`${JSON.stringify(native)}${where} is not a valid selector.`);
    }
    for (const test of tests) {
      if (test.kind === "layout" && !rules().nearness) throw new Unanswerable(`:${test.side}() is not supported; use filter(has=...) or a sibling combinator.`);
      if (test.css) checkCss([[{ combinator: " ", native: test.css, tests: [] }]], written);
      if (test.selectors) checkCss(test.selectors, written);
      if (test.matcher) matcher(test.matcher);
    }
  }
}
