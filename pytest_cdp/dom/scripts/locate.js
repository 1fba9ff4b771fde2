// @ts-check
// A locator's steps, as dom/steps.py has them. Each turns the elements found so far into the next.

// The locator is at fault, and no waiting would help.
class Unanswerable extends Error {}

const LABELLED = "input, select, textarea, button, meter, output, progress, [aria-label], [aria-labelledby]";

/** @type {() => Map<any, any>} */
const knownTexts = () => new Map();
/** @type {() => Map<any, (text: string) => boolean>} */
const knownMatchers = () => new Map();

// All in which our own API and Playwright's dialect find differently. playwright_finding.js has the other side.
/**
 * @typedef {object} FindingRules
 * @property {(element: any) => string} textOf
 * @property {string} withoutText
 * @property {string} neverInnermost
 * @property {(element: Element) => Node[]} textNodes What an element's text is made of.
 * @property {(element: Element) => boolean} isVisible
 * @property {(scope: any, step: RoleStep, enough: number) => Element[]} findByRole It may stop at the first `enough` matches.
 * @property {(step: RoleStep) => void} [checkRole]
 * @property {(found: Element[]) => Element[]} ordered For the matches of a whole locator.
 * @property {(found: Element[]) => Element[]} orderedSearch For those of one search in one scope.
 * @property {(found: Element[]) => Element[]} orderedUnion
 * @property {(element: Element, others: Element[], test: any) => number} [nearness]
 * @property {(wanted: any) => (text: string) => boolean} patternTest
 * @property {(wanted: any) => (value: string) => boolean} attributeTest
 * @property {(element: Element, native: Element[]) => string[]} labelsOf
 */
/** @type {FindingRules} */
const OUR_RULES = {
  textOf: (element) => textOf(element, reading.once(knownTexts)),
  withoutText: NO_TEXT,
  neverInnermost: `${NO_TEXT}, head *, slot`,
  textNodes: shownChildren,
  isVisible: (element) => !whyHidden(element),
  findByRole,
  ordered: inOrder,
  orderedSearch: (found) => found,
  orderedUnion: (found) => found,
  patternTest({ source, flags }) {
    const pattern = new RegExp(source, flags);
    return (found) => squash(found).search(pattern) >= 0;
  },
  attributeTest: matcher,
  labelsOf,
};
const rules = () => (reading.asPlaywright ? PLAYWRIGHTS_RULES : OUR_RULES);

/** @param {any} wanted @returns {(text: string) => boolean} */
function matcher(wanted) {
  const known = reading.once(knownMatchers);
  if (!known.has(wanted)) known.set(wanted, newMatcher(wanted));
  return /** @type {(text: string) => boolean} */ (known.get(wanted));
}

/** @param {any} wanted @returns {(text: string) => boolean} */
function newMatcher(wanted) {
  const { text, exact, equals, source, written } = wanted;
  if (equals !== undefined) return (found) => found === equals;
  if (source === undefined) {
    const whole = squash(text);
    const lower = whole.toLowerCase();
    return exact ? (found) => squash(found) === whole : (found) => squash(found).toLowerCase().includes(lower);
  }
  try {
    return rules().patternTest(wanted);
  } catch (error) {
    throw new Unanswerable(`JavaScript cannot match /${written}/: ${String(error).split(": ").at(-1)}.`);
  }
}

/** @type {Record<string, (element: any, matches: (text: string) => boolean) => boolean>} */
const textTests = {
  hasText: (element, matches) => (element instanceof Element || element instanceof ShadowRoot) && !is(element, rules().withoutText) && matches(rules().textOf(element)),

  // It is the innermost element that holds the text.
  text: (element, matches) =>
    textTests.hasText(element, matches) &&
    !is(element, rules().neverInnermost) &&
    !rules().textNodes(element).some((child) => textTests.hasText(child, matches)),

  // One of the stretches of text directly in it is the text.
  ownText(element, matches) {
    if (!(element instanceof Element) || is(element, rules().neverInnermost)) return false;
    if (is(element, "input")) return matches(textOf(element));
    const stretches = rules().textNodes(element).map((child) => (child instanceof Text ? child.data : child instanceof Element ? "\0" : ""));
    const texts = stretches.join("").split("\0").filter(Boolean);
    return (texts.length ? texts : [""]).some(matches);
  },
};

/** @param {any} scope @param {string} path @returns {Element[]} */
function findByXPath(scope, path) {
  // In a chain, a path from the root starts at the scope.
  const relative = scope === document ? path : path.replace(/^(\(*)\//, "$1./");
  const found = document.evaluate(relative, scope, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
  const nodes = Array.from({ length: found.snapshotLength }, (_, i) => found.snapshotItem(i)).map((each) =>
    each instanceof ShadowRoot ? each.host : each,
  );
  if (nodes.length && nodes.every((each) => !(each instanceof Element) && each !== document)) {
    throw new Unanswerable(`The XPath ${JSON.stringify(path)} gives texts or attributes, and a locator finds only elements.`);
  }
  return nodes.filter((each) => each instanceof Element);
}

// The steps that look inside each scope.
/** @type {Record<string, (scope: any, step: any, enough: number) => Element[]>} */
const searches = {
  css: (scope, step) => new CssSearch(scope).inItsOrder(step.selectors),
  xpath: (scope, step) => findByXPath(scope, step.path),
  role(scope, step, enough) {
    const found = rules().findByRole(scope, step, step.description ? Infinity : enough);
    return step.description ? found.filter((each) => matcher(step.description)(specDescription(each, step.wanted.include_hidden))) : found;
  },
  text: (scope, step) => [scope, ...descendants(scope)].filter((each) => textTests.text(each, matcher(step.matcher))),
  ownText: (scope, step) => [scope, ...descendants(scope)].filter((each) => textTests.ownText(each, matcher(step.matcher))),
  label(scope, step) {
    const labels = reading.once(labelsByControl);
    /** @type {(each: Element) => boolean} */
    const isLabelled = (each) => is(each, LABELLED) && rules().labelsOf(each, labels.get(each) ?? []).some(matcher(step.matcher));
    return descendants(scope).filter(isLabelled);
  },
  attribute(scope, { names, matcher: wanted }) {
    const matches = rules().attributeTest(wanted);
    /** @type {(element: Element, name: string) => boolean} */
    const has = (element, name) => attribute(element, name) !== null && matches(attribute(element, name) ?? "");
    return descendants(scope).filter((each) => names.some((/** @type {string} */ name) => has(each, name)));
  },
};

// The steps that take the matches so far as a whole. `root` is where the locator started.
/** @type {Record<string, (found: any[], step: any, root: any) => any[]>} */
const selections = {
  engine: (found, step) => [...new Set(found.flatMap((each) => step.found[Number(keyOf(each))] ?? []))].map(elementOf).filter((each) => each?.isConnected),
  elements: (_, { keys, evenRemoved }, root) =>
    keys.map(elementOf).filter((/** @type {any} */ each) => (evenRemoved ? each : each?.isConnected && holds(root, each))),
  nth: (found, { index }) => [rules().ordered(found).at(index)].filter(Boolean),
  visible: (found, { wanted }) => found.filter((each) => rules().isVisible(each) === wanted),
  hasText: (found, step) => found.filter((each) => matcher(step.matcher)(rules().textOf(each)) === step.wanted),
  has: (found, { steps, wanted }) => found.filter((each) => followSteps(steps, each).length > 0 === wanted),
  and(found, { steps }, root) {
    const others = new Set(followSteps(steps, root));
    return found.filter((each) => others.has(each));
  },
  or: (found, { steps }, root) => rules().orderedUnion([...new Set([...found, ...followSteps(steps, root)])]),
  // Another locator, which starts anew in each match.
  within: (found, { steps }) => [...new Set(found.flatMap((each) => followSteps(steps, each)))],
};

/** @param {any[]} steps @param {any} root @returns {Element[]} */
function followSteps(steps, root) {
  let found = [root];
  for (const [place, step] of steps.entries()) {
    const search = searches[step.kind];
    const next = steps[place + 1];
    const enough = next?.kind === "nth" && next.index >= 0 ? next.index + 1 : Infinity;
    /** @type {(scope: any) => Element[]} */
    const inScope = (scope) => (step.kind === "css" ? search(scope, step, enough) : rules().orderedSearch(search(scope, step, enough)));
    found = step.kind in searches ? [...new Set(found.flatMap(inScope))] : selections[step.kind](found, step, root);
  }
  return found;
}

// A faulty step must be refused also while the steps before it match nothing.
/** @param {any} step */
function checkStep(step) {
  if (step.kind === "css") checkCss(step.selectors, step.written);
  if (step.kind === "xpath") {
    try {
      document.evaluate(step.path, document.createElement("p"), null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
    } catch {
      throw new Unanswerable(`${JSON.stringify(step.path)} is not a valid XPath of elements.`);
    }
  }
  if (step.kind === "role") rules().checkRole?.(step);
  for (const wanted of [step.matcher, step.name, step.description]) if (wanted) matcher(wanted);
  step.steps?.forEach(checkStep);
}

/** @type {(steps: any[]) => boolean} */
const usesRoles = (steps) => steps.some((step) => step.kind === "role" || usesRoles(step.steps ?? []));

Object.assign(api, {
  /** @param {any[]} steps @param {any[]} later @param {Known} known */
  locate: (steps, later, known) =>
    withReading(known, () => {
      reading.offScreen = true;
      // Only for our own search by role does dom/query.py make sure that there are none.
      reading.hasShadowRoots ||= reading.asPlaywright || !usesRoles(steps);
      try {
        [...steps, ...later].forEach(checkStep);
        return { keys: rules().ordered(followSteps(steps, document)).map(keyOf) };
      } catch (error) {
        if (error instanceof TooMany) return { elements: elementsIn(reading.once(pageTrees)) };
        if (error instanceof Unanswerable) return { problem: error.message };
        throw error;
      } finally {
        noteSearch(reading.hasShadowRoots);
      }
    }),

  /** @param {string} name @param {any[]} given @param {any[]} steps @param {Known} known */
  async locateFor(name, given, steps, known) {
    const reply = api.locate(steps, [], known);
    const isSettled = reply.result.keys?.length === 1 && !reply.questions.length;
    return { ...reply, done: isSettled ? await api.onElement(reply.result.keys[0], name, given) : null };
  },
});
