// Elements by key, and the flat tree, in which a shadow root's content stands under its host.

const elementsByKey = new Map([[0, new WeakRef(document)]]);
const keysByElement = new WeakMap([[document, 0]]);
const forgetting = new FinalizationRegistry((key) => elementsByKey.delete(key));
// Closed roots that an adopted element turned out to be in.
const closedRoots = new WeakMap();
let lastKey = 0;

function keyOf(element) {
  if (!keysByElement.has(element)) {
    keysByElement.set(element, ++lastKey);
    elementsByKey.set(lastKey, new WeakRef(element));
    forgetting.register(element, lastKey);
  }
  return keysByElement.get(element);
}

const elementOf = (key) => elementsByKey.get(key)?.deref();
const shadowOf = (element) => element.shadowRoot ?? closedRoots.get(element);
const styleOf = (element) => getComputedStyle(element);
const squash = (text) => text.replace(/[\u00ad\u200b]/g, "").replace(/\s+/g, " ").trim();

// A form's fields shadow its properties (<input name="id">), so these go by the prototypes.
const getter = (type, name) => {
  const { get } = Object.getOwnPropertyDescriptor(type.prototype, name);
  return (node) => get.call(node);
};
const parentNodeOf = getter(Node, "parentNode");
const assignedSlotOf = getter(Element, "assignedSlot");
const childNodesOf = getter(Node, "childNodes");
const attribute = (element, name) => Element.prototype.getAttribute.call(element, name);
const is = (node, css) => node instanceof Element && Element.prototype.matches.call(node, css);

function parentOf(node) {
  const parent = parentNodeOf(node);
  if (parent instanceof ShadowRoot) return parent.host;
  if (!(parent instanceof Element)) return null;
  const slots = closedRoots.get(parent)?.querySelectorAll("slot") ?? [];
  return (node instanceof Element ? assignedSlotOf(node) : node.assignedSlot) ?? [...slots].find((s) => s.assignedNodes().includes(node)) ?? parent;
}

function lineage(node) {
  const line = [];
  for (; node; node = parentOf(node)) line.push(node);
  return line;
}

function holds(ancestor, node) {
  return ancestor === document || lineage(node).includes(ancestor);
}

// Every element under `scope`, shadow roots included, in the order of the source.
function descendants(scope, found = []) {
  if (scope instanceof Element && scope.shadowRoot) descendants(scope.shadowRoot, found);
  for (const element of scope.querySelectorAll("*")) {
    found.push(element);
    if (element.shadowRoot) descendants(element.shadowRoot, found);
  }
  return found;
}

function describe(element) {
  if (!(element instanceof Element)) return "the document";
  let tag = element.localName;
  for (const name of ["id", "class", "type", "name", "role", "aria-label", "placeholder"]) {
    const value = attribute(element, name);
    if (value) tag += ` ${name}=${JSON.stringify(value.slice(0, 40))}`;
  }
  const text = is(element, "html, body, textarea") ? "" : squash(textOf(element));
  if (!text) return `<${tag}>`;
  return `<${tag}> ${JSON.stringify(text.length > 60 ? text.slice(0, 59) + "…" : text)}`;
}

function activeIn(root) {
  let element = root.activeElement;
  while (element && shadowOf(element)?.activeElement) element = shadowOf(element).activeElement;
  return element;
}

Object.assign(api, {
  describe,
  element: (key) => (elementOf(key)?.isConnected ? elementOf(key) : null),

  // A removed node that a script still holds resolves too, so null stands for "not in the page".
  async onElement(key, name, given, evenRemoved) {
    const element = evenRemoved ? (elementOf(key) ?? null) : api.element(key);
    return element && { value: await api[name](element, ...given) };
  },

  adopt(node) {
    const element = node instanceof Text ? parentOf(node) : node;
    if (element === document) return keyOf(document.documentElement);
    if (!(element instanceof Element) || !element.isConnected) return null;
    if (element.ownerDocument !== document) return null;
    for (let root = element.getRootNode(); root !== document; root = root.host.getRootNode()) {
      // The parts of a date picker or a video player are the browser's, not the page's.
      if (is(root.host, "input, textarea, video, audio")) return null;
      if (!root.host.shadowRoot) closedRoots.set(root.host, root);
    }
    return keyOf(element);
  },

  adoptKey: (key) => api.adopt(elementOf(key)),
  // A shadow root comes here to be known from now on, and has no key.
  adoptAll: (...nodes) =>
    nodes.map((node) => {
      if (!(node instanceof ShadowRoot)) return node instanceof Element ? api.adopt(node) : null;
      closedRoots.set(node.host, node);
      return null;
    }),
  nodes: (keys) => keys.map((key) => elementOf(key) ?? null),

  focused(root = document) {
    const element = activeIn(root) ?? (root === document ? document.documentElement : null);
    return element && api.adopt(element);
  },
});
