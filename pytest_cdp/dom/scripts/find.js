// Texts, labels and the order of elements, for locators and for actions.

const NO_TEXT = "script, style, noscript, template, head";
const INPUTS_WITH_TEXT = "input[type=button], input[type=submit], input[type=reset]";

// With a `known` map, a whole page's texts cost one pass.
function textOf(node, known = new Map(), leaveOut = NO_TEXT) {
  if (node instanceof Text) return node.data;
  if (is(node, leaveOut)) return "";
  if (is(node, INPUTS_WITH_TEXT)) return node.value;
  if (is(node, "br")) return " ";
  if (!known.has(node)) {
    let text = "";
    for (const child of shownChildren(node)) text += textOf(child, known, leaveOut);
    known.set(node, text);
  }
  return known.get(node);
}

// With what a slot shows in the slot's place.
function shownChildren(node) {
  const slotted = (child) => is(child, "slot") && child.getRootNode() !== document;
  return [...childNodesOf(node.shadowRoot ?? node)].flatMap((child) =>
    slotted(child) ? child.assignedNodes({ flatten: true }) : child,
  );
}

function labelsOf(element, native = element.labels ?? []) {
  const root = element.getRootNode();
  const named = (attribute(element, "aria-labelledby") ?? "").split(/\s+/);
  const parts = named.map((id) => id && root.getElementById(id)).filter(Boolean);
  const own = (label) => textOf(label, new Map(), `${NO_TEXT}, select, textarea`);
  const labels = [...native, ...parts].map(own);
  if (parts.length > 1) labels.push(parts.map(own).join(" "));
  if (attribute(element, "aria-label")) labels.push(attribute(element, "aria-label"));
  return labels;
}

function isDrawnText(node) {
  if (!(node instanceof Text)) return false;
  const range = new Range();
  range.selectNode(node);
  const { width, height } = range.getBoundingClientRect();
  return width > 0 && height > 0;
}

// What Playwright calls visible. Unlike `whyHidden`, it asks nothing about opacity or clipping.
function hasVisibleBox(element) {
  const { display, visibility } = styleOf(element);
  if (display === "contents") return [...childNodesOf(element)].some((each) => (each instanceof Element ? hasVisibleBox(each) : isDrawnText(each)));
  if (visibility !== "visible" || !Element.prototype.checkVisibility.call(element)) return false;
  const { width, height } = Element.prototype.getBoundingClientRect.call(element);
  return width > 0 && height > 0;
}

// Comparing two elements costs as much as their siblings are many, and sorting a pass over the page.
const FEW_TO_ORDER = 50;
const knownPlaces = () => new Map();

function inOrder(elements) {
  const unique = [...new Set(elements)];
  if (unique.length < 2) return unique;
  const follows = (each, i) => !i || Node.prototype.compareDocumentPosition.call(unique[i - 1], each) === Node.DOCUMENT_POSITION_FOLLOWING;
  if (unique.length <= FEW_TO_ORDER && unique.every(follows)) return unique;
  const path = (node) => {
    const root = node.getRootNode();
    return root instanceof ShadowRoot ? [...path(root.host), node] : [node];
  };
  const places = reading.once(knownPlaces);
  const place = (node) => {
    if (!places.has(node)) node.getRootNode().querySelectorAll("*").forEach((e, i) => places.set(e, i));
    return places.get(node);
  };
  const placed = unique.map((element) => [path(element).map(place), element]);
  placed.sort(([a], [b]) => {
    const split = a.findIndex((step, i) => step !== b[i]);
    return split < 0 || split >= b.length ? a.length - b.length : a[split] - b[split];
  });
  return placed.map(([, element]) => element);
}

Object.assign(api, {
  isFrame: (element) => is(element, "iframe, frame, object, embed"),
});
