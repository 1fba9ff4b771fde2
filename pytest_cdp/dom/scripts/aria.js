// @ts-check
// The page in Playwright's snapshot format.

/** @typedef {{role: string, name: string, states: Record<string, any>, props: Record<string, string>, children: (AriaNode | string)[], box?: number[], secret?: boolean}} AriaNode */

const ROLES_OF_FIELDS = setOf(
  "checkbox columnheader combobox gridcell listbox radiogroup rowheader searchbox spinbutton switch textbox tree",
);

/** @param {Element} element @returns {boolean | string} */
function saidInvalid(element) {
  const said = attribute(element, "aria-invalid")?.trim().toLowerCase() ?? "";
  return /^(grammar|spelling)$/.test(said) ? said : !/^(false)?$/.test(said);
}

/** @param {any} element @param {string} role */
function ariaStatesOf(element, role) {
  const states = specStates(element, role);
  for (const state of Object.keys(ROLES_WITH_STATE)) if (!ROLES_WITH_STATE[state].has(role)) delete states[state];
  if (!ROLES_TO_DISABLE.has(role)) delete states.disabled;
  if (ROLES_OF_FIELDS.has(role) || role === "application" || role === "slider") states.invalid = saidInvalid(element);
  if (ROLES_OF_FIELDS.has(role) || role === "treegrid") states.required = is(element, ":required, [aria-required=true i]");
  return states;
}

/** @param {any} element @param {boolean} boxes @returns {AriaNode | null} */
function ariaNodeOf(element, boxes) {
  const role = is(element, "iframe, frame") ? "iframe" : specRole(element);
  if (!role || isPresentational(role)) return null;
  const name = role === "iframe" ? "" : squash(specName(element));
  /** @type {AriaNode} */
  const node = { role, name, states: ariaStatesOf(element, role), props: {}, children: [] };
  const [url, placeholder] = [attribute(element, "href"), attribute(element, "placeholder")];
  if (role === "link" && url !== null) node.props.url = url.replace(/^(data:[^,]*,).+/s, "$1…");
  if (role === "textbox" && placeholder !== null && placeholder !== name) node.props.placeholder = placeholder;
  if (is(element, "textarea, input:not([type=checkbox], [type=radio], [type=file])")) node.children.push(element.value);
  if (is(element, "input[type=password]")) node.secret = true;
  if (boxes) {
    const { x, y, width, height } = Element.prototype.getBoundingClientRect.call(element);
    node.box = [x, y, width, height].map(Math.round);
  }
  return node;
}

// Texts that stand side by side become one, and one that only repeats the name goes.
/** @param {AriaNode} node */
function joinTexts(node) {
  /** @type {(AriaNode | string)[]} */
  const joined = [];
  let text = "";
  for (const child of [...node.children, null]) {
    if (typeof child === "string") {
      text += child;
      continue;
    }
    if (squash(text)) joined.push(squash(text));
    if (child) joined.push(child);
    text = "";
  }
  node.children = joined.length === 1 && joined[0] === node.name ? [] : joined;
}

/** @param {Element | null} top @param {boolean} boxes */
function ariaNodesUnder(top, boxes) {
  /** @type {Set<Node>} */
  const seen = new Set();
  /** @param {Node} part @param {AriaNode} holder */
  const add = (part, holder) => {
    if (seen.has(part)) return;
    seen.add(part);
    if (part instanceof Text && holder.role !== "textbox" && !is(part.parentNode, "details:not([open])")) holder.children.push(part.data);
    if (!(part instanceof Element) || isHiddenBySpec(part)) return;
    const node = ariaNodeOf(part, boxes);
    const gap = styleOf(part).display !== "inline" || is(part, "br") ? " " : "";
    holder.children.push(node ?? gap);
    const inner = node ?? holder;
    inner.children.push(generatedText(part, "::before") ?? "");
    for (const each of specChildNodes(part)) add(each, inner);
    inner.children.push(generatedText(part, "::after") ?? "", gap);
    if (node) joinTexts(node);
  };
  /** @type {AriaNode} */
  const root = { role: "", name: "", states: {}, props: {}, children: [] };
  if (top) add(top, root);
  joinTexts(root);
  return root.children;
}

/** @param {any} element */
function errorMessageOf(element) {
  const isInvalid = saidInvalid(element) || element.validity?.valid === false;
  const messages = isInvalid ? namedIn(element, "aria-errormessage") : [];
  return messages.map((each) => textContentIn(each)).join(" ");
}

/** @type {Record<string, (element: Element) => string>} */
const ACCESSIBLE = {
  role: (element) => specRole(element),
  name: (element) => squash(specName(element)),
  description: (element) => squash(specDescription(element)),
  "error message": (element) => squash(errorMessageOf(element)),
};
// These go by the markup alone, so there is nothing to ask Chromium.
const NOTHING_KNOWN = { answers: {}, listeners: null };

Object.assign(api, {
  /** @param {Element} element @param {string} what */
  accessible: (element, what) => withReading(NOTHING_KNOWN, () => ACCESSIBLE[what](element)).result,
  // As text, since the protocol gives up on values that are nested deeply.
  /** @param {Element | Document} top @param {boolean} boxes */
  ariaNodes(top, boxes) {
    const element = top instanceof Element ? top : (document.body ?? document.documentElement);
    return JSON.stringify(withReading(NOTHING_KNOWN, () => ariaNodesUnder(element, boxes)).result);
  },
});
