// What a DOM snapshot would say of one element and its content. A snapshot is of the whole page.

// On a page smaller than this, or for a larger share of one, the whole costs no more.
const ELEMENTS_OF_A_LARGE_PAGE = 500;
const LARGEST_SHARE = 0.25;

// Whether its outline depends on what is outside it.
function reachesOut(root, inside, all) {
  const members = new Set(inside);
  const refersIn = (each) =>
    !members.has(each) && (each.ariaLabelledByElements ?? [root]).some((named) => members.has(named));
  const labelsAway = ({ control }) => control && !(members.has(control) && is(control, "input, button"));
  return (
    is(root, "legend, caption, figcaption") ||
    inside.some((each) => each instanceof HTMLLabelElement && labelsAway(each)) ||
    (root.getRootNode() !== document && inside.some((each) => is(each, "slot"))) ||
    all.some((each) => is(each, "[aria-owns]") || (is(each, "[aria-labelledby]") && refersIn(each)))
  );
}

function styleFacts(element, pseudo) {
  const { display, cursor } = getComputedStyle(element, pseudo);
  const boxed = pseudo ? display !== "none" && display !== "contents" : element.checkVisibility();
  return boxed ? [display, cursor] : [];
}

function flatChildren(node) {
  const assigned = node instanceof HTMLSlotElement ? node.assignedNodes() : [];
  return assigned.length ? assigned : childNodesOf(node.shadowRoot ?? node);
}

Object.assign(api, {
  // A row for each node, parents first, or null where the whole page has to be read.
  part(key) {
    const root = api.element(key);
    if (!(root instanceof Element) || !parentOf(root) || !api.isDrawn()) return withNodes(null, []);
    const [all, inside] = [descendants(document), [root, ...descendants(root)]];
    const pays = all.length > ELEMENTS_OF_A_LARGE_PAGE && inside.length < LARGEST_SHARE * all.length;
    if (!pays || reachesOut(root, inside, all)) return withNodes(null, []);
    const [nodes, rows] = [[root], [{ parent: -1 }]];
    for (const [index, node] of nodes.entries()) {
      if (!(node instanceof Element)) continue;
      Object.assign(rows[index], {
        tag: String(node.localName),
        attributes: Object.fromEntries(node.getAttributeNames().map((name) => [name, attribute(node, name)])),
        style: styleFacts(node),
        pseudos: { "::before": styleFacts(node, "::before"), "::after": styleFacts(node, "::after") },
        responds: node instanceof HTMLLabelElement && is(node.control, ":enabled"),
      });
      for (const child of flatChildren(node)) {
        nodes.push(child);
        rows.push({ parent: index });
      }
    }
    return withNodes({ rows, cursor: styleOf(parentOf(root)).cursor }, nodes);
  },
});
