// Which elements may have a role and a name. Chromium is then asked about just those, so this
// may keep too many, but never too few.

const MAY_HAVE_ROLE = {
  button: "button, summary, [type=button i], [type=submit i], [type=reset i], [type=image i], [type=file i]",
  checkbox: "[type=checkbox i]",
  link: "a, area, [role*=doc- i]",
  radio: "[type=radio i]",
  switch: "[type=checkbox i]",
};
// Beyond this, the whole tree is quicker, or is refused at once.
const MOST_CANDIDATES = 5000;
// These add text to a name that is not to be seen in or on them.
const POINTS_ELSEWHERE = "[aria-labelledby], [aria-labeledby], [aria-owns]";
const HAS_A_VALUE =
  "input, select, textarea, meter, progress, slot, q, details, object, video, audio, math, use, " +
  "[role]:not([role=img], [role=none], [role=presentation])";
// Only these inputs are named by nothing but labels and attributes.
const PLAIN_ROOT = ":not(input, select, textarea, slot, q), input[type=checkbox i], input[type=radio i]";

// Its script can give it any role and name.
const isCustom = (element) => String(element.localName).includes("-");

// Stands where the text cannot be told.
const UNKNOWN = "\0";

function generatedText(element, pseudo) {
  const { content, display } = getComputedStyle(element, pseudo);
  if (content === "none" || content === "normal") return "";
  return /^"[^"\\]*"$/.test(content) && !display.includes("list-item") ? content : UNKNOWN;
}

// All the text that a name made from this node can be a part of, in order.
function textForName(node, isRoot = false) {
  if (node instanceof Text) return node.data;
  if (!(node instanceof Element)) return "";
  const hasValue = is(node, HAS_A_VALUE) && !(isRoot && is(node, PLAIN_ROOT));
  if (hasValue || is(node, POINTS_ELSEWHERE) || isCustom(node) || node.shadowRoot) return UNKNOWN;
  const { content, display } = styleOf(node);
  if (content !== "normal" || display.includes("list-item")) return UNKNOWN;
  const own = ["aria-label", "alt", "title", "xlink:title"].map((name) => attribute(node, name) ?? "");
  const inner = [...childNodesOf(node)].map((child) => textForName(child));
  return [...own, generatedText(node, "::before"), ...inner, generatedText(node, "::after")].join("");
}

// `letters` are a name's ASCII capitals and digits: what text-transform and spacing leave alone.
function mayBeNamed(element, labels, letters) {
  const text = [...labels.map((label) => textForName(label)), textForName(element, true)].join("");
  if (text.includes(UNKNOWN)) return true;
  const capitals = text.normalize("NFKD").toUpperCase();
  let from = 0;
  return [...letters].every((letter) => (from = capitals.indexOf(letter, from) + 1));
}

// What Document.elements_in_process counts, as far as it can be seen from here.
function countOf(elements) {
  let count = elements.length;
  for (const root of [document, ...elements.map((each) => each.shadowRoot).filter(Boolean)]) {
    const kinds = NodeFilter.SHOW_TEXT | NodeFilter.SHOW_COMMENT | NodeFilter.SHOW_CDATA_SECTION;
    const walker = document.createTreeWalker(root, kinds);
    while (walker.nextNode()) count += walker.currentNode.data.includes("<");
  }
  return count;
}

Object.assign(api, {
  elementCount: () => countOf(descendants(document)),

  roleCandidates(scopeKeys, role, letters) {
    const all = descendants(document);
    // The button of such a one is the browser's own.
    const bare = (each) => each instanceof HTMLDetailsElement && !each.querySelector(":scope > summary");
    if (role === "button" && all.some(bare)) return withNodes(null, []);
    const labels = new Map();
    for (const label of all.filter((each) => each instanceof HTMLLabelElement)) {
      labels.set(label.control, [...(labels.get(label.control) ?? []), label]);
    }
    const kinds = `${MAY_HAVE_ROLE[role]}, [role*=${role} i]`;
    const found = all
      .filter((each) => is(each, kinds) || isCustom(each))
      .filter(underOneOf(scopeKeys))
      .filter((each) => !letters || mayBeNamed(each, labels.get(each) ?? [], letters));
    if (found.length > MOST_CANDIDATES) return withNodes(null, []);
    return withNodes({ seen: countOf(all), keys: found.map(keyOf) }, found);
  },
});
