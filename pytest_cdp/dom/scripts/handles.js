// @ts-check
// The nodes that handles stand for, and the document with its shadow roots.

// Keys hold their nodes weakly, but a handle's node must outlive its removal from the page.
/** @type {Map<number, Node>} */
const heldNodes = new Map();
let lastHold = 0;

/** @param {Node} node */
function previewOf(node) {
  /** @param {string} text */
  const brief = (text, most = 50) => {
    const line = text.replace(/\n/g, "↵").replace(/\t/g, "⇆");
    return line.length > most ? line.slice(0, most - 1) + "…" : line;
  };
  if (node instanceof Text) return `#text=${brief(node.data, 500)}`;
  if (!(node instanceof Element)) return `<${node.nodeName.toLowerCase()} />`;
  const shown = [...getter(Element, "attributes")(node)].filter(
    ({ name }) => name !== "style" && !(name === "value" && is(node, "[type=password]")),
  );
  const written = shown.map(({ name, value }) => (value ? ` ${name}="${value}"` : ` ${name}`));
  const opening = node.localName + brief(written.sort((a, b) => a.length - b.length).join(""), 500);
  if (is(node, "area,base,br,col,embed,hr,img,input,link,meta,source,track,wbr")) return `<${opening}/>`;
  const children = [...childNodesOf(node)];
  const isText = children.every((each) => each instanceof Text);
  return `<${opening}>${isText ? brief(node.textContent ?? "") : "…"}</${node.localName}>`;
}

/** @param {Node | undefined} node */
function holdNode(node) {
  if (!node || (node !== document && node.ownerDocument !== document)) return null;
  // This makes the closed shadow roots around it known.
  api.adopt(node);
  heldNodes.set(++lastHold, node);
  return { key: keyOf(node), hold: lastHold, preview: previewOf(node) };
}

Object.assign(api, {
  holdNode,
  holdKeys: (/** @type {number[]} */ keys) => keys.map((key) => holdNode(elementOf(key))),
  releaseNode: (/** @type {number} */ hold) => void heldNodes.delete(hold),

  contentWithShadowRoots() {
    const { doctype, documentElement: root } = document;
    const opening = doctype ? new XMLSerializer().serializeToString(doctype) : "";
    if (!root) return opening;
    const shadowRoots = descendants(document).flatMap((/** @type {Element} */ each) => each.shadowRoot ?? []);
    const empty = /** @type {Element} */ (root.cloneNode()).outerHTML;
    const end = empty.lastIndexOf("</");
    return opening + empty.slice(0, end) + root.getHTML({ shadowRoots }) + empty.slice(end);
  },
});
