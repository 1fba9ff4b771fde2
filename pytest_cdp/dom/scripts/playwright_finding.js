// @ts-check
// Playwright's side of each rule of finding in which it differs from us. locate.js has our own.

const WITHOUT_TEXT = "script, noscript, style, head, head *";
/** @type {() => Map<Node, string>} */
const knownContents = () => new Map();

// An element's `textContent`, followed by that of its open shadow root. A button that is an input has its value.
/** @param {any} node @returns {string} */
function textContentIn(node) {
  if (node instanceof Text) return node.data;
  const known = reading.once(knownContents);
  if (known.has(node)) return String(known.get(node));
  if (!(node instanceof Element || node instanceof ShadowRoot) || is(node, WITHOUT_TEXT)) return "";
  let text = "";
  if (is(node, INPUTS_WITH_TEXT)) text = /** @type {any} */ (node).value;
  else for (const child of contentNodes(node)) text += textContentIn(child);
  known.set(node, text);
  return text;
}

/** @param {any} node @returns {Node[]} */
function contentNodes(node) {
  const root = node instanceof Element && openRootOf(node);
  return root ? [...childNodesOf(node), root] : [...childNodesOf(node)];
}

// In a page with shadow roots, a search gives what is in one tree before what is in the trees under that.
function placesTreeByTree() {
  /** @type {Map<Element, number>} */
  const places = new Map();
  /** @param {any} root */
  const add = (root) => {
    const all = [...allIn(root, "*")];
    for (const each of all) places.set(each, places.size);
    for (const each of all) if (openRootOf(each)) add(openRootOf(each));
  };
  add(document);
  return places;
}

// Where two searches are merged, a host's children come before its shadow root's.
function placesInDepth() {
  /** @type {Map<Element, number>} */
  const places = new Map();
  for (const stack = /** @type {any[]} */ ([document]); stack.length; ) {
    const node = stack.pop();
    places.set(node, places.size);
    for (const child of contentNodes(node).reverse()) if (!(child instanceof CharacterData)) stack.push(child);
  }
  return places;
}

/** @param {Element[]} elements @param {() => Map<Element, number>} placesOf */
function sortedBy(elements, placesOf) {
  if (elements.every((each) => rootOf(each) === rootOf(elements[0]))) return inOrder(elements);
  const places = reading.once(placesOf);
  return elements.toSorted((a, b) => Number(places.get(a)) - Number(places.get(b)));
}

/** @param {RoleStep} step */
function checkStates({ role, wanted }) {
  for (const [state, roles] of Object.entries(ROLES_WITH_STATE)) {
    if (state in wanted && !roles.has(role)) throw new Unanswerable(`${state} is a state only of these roles: ${[...roles].join(", ")}.`);
  }
}

/** @param {any} scope @param {RoleStep} step @returns {Element[]} */
function findBySpecRole(scope, step) {
  const { include_hidden: withHidden = false, mixed, ...wanted } = step.wanted;
  if (mixed) wanted[step.role === "button" ? "pressed" : "checked"] = "mixed";
  const tags = [...SPEC_ROLES_OF_TAGS].filter(([, role]) => role === step.role).map(([tag]) => tag);
  const css = isPresentational(step.role) ? "*" : ["[role]", TAGS_THAT_DEPEND, ...tags].join();
  /** @type {Element[]} */
  const candidates = [];
  addMatchesUnder(scope, css, candidates);
  return candidates.filter((element) => {
    if (specRole(element) !== step.role) return false;
    const states = Object.keys(wanted).length ? specStates(element, step.role) : {};
    if (Object.keys(wanted).some((state) => states[state] !== wanted[state])) return false;
    if (!withHidden && isHiddenBySpec(element)) return false;
    return !step.name || matcher(step.name)(specName(element, withHidden));
  });
}

/** @type {FindingRules} */
const PLAYWRIGHTS_RULES = {
  textOf: textContentIn,
  withoutText: WITHOUT_TEXT,
  neverInnermost: WITHOUT_TEXT,
  textNodes: contentNodes,
  isVisible: hasVisibleBox,
  findByRole: findBySpecRole,
  checkRole: checkStates,
  ordered: (found) => found,
  orderedSearch: (found) => sortedBy(found, placesTreeByTree),
  orderedUnion: (found) => sortedBy(found, placesInDepth),
  nearness,

  // A pattern is JavaScript's as it was written, and sees the text with all of its white space.
  patternTest({ source, flags, written, translated }) {
    let pattern;
    try {
      pattern = translated ? new RegExp(written, flags.replace("u", "")) : new RegExp(source, flags);
    } catch {
      pattern = new RegExp(source, flags);
    }
    return (text) => text.search(pattern) >= 0;
  },

  attributeTest(wanted) {
    const { text, exact } = wanted;
    if (text === undefined) return matcher(wanted);
    return (value) => (exact ? value === text : value.toLowerCase().includes(text.toLowerCase()));
  },

  // Only the first kind of label that an element has counts.
  labelsOf(element, native) {
    const labellers = namedIn(element, "aria-labelledby");
    if (labellers.length) return labellers.map(textContentIn);
    const label = unlessBlank(attribute(element, "aria-label"));
    return label ? [label] : native.map(textContentIn);
  },
};
