// @ts-check
// A copy of the document for a trace: its nodes and their state, with nothing that runs or loads.

const MOST_COPIED_NODES = 40000;
const NOT_COPIED =
  "pytest-cdp-step, script, noscript, template, meta, base, source, track, link:not([rel~=stylesheet i])";
const LOADS_OR_RUNS = /^(on.*|src|srcset|srcdoc|data|poster|background|ping|autofocus|nonce|integrity)$/;

/** @type {WeakMap<CSSStyleSheet, number>} */
const rulesInText = new WeakMap();

/** @param {CSSStyleSheet} sheet */
function textOfSheet(sheet) {
  const written = sheet.ownerNode?.textContent;
  if (written && !rulesInText.has(sheet)) {
    const parsed = new CSSStyleSheet();
    // A constructed sheet takes no @import, and would say so in the page's console.
    parsed.replaceSync(written.replace(/@import\b/g, "@layer i{} @i"));
    rulesInText.set(sheet, parsed.cssRules.length);
  }
  // Rules that are written out again lose shorthands with var(), so that is only for a sheet
  // that a script has added to.
  if (written && rulesInText.get(sheet) === sheet.cssRules.length) return written;
  return [...sheet.cssRules].map((rule) => rule.cssText).join("\n");
}

/**
 * What an element shows that its attributes do not say.
 * @param {Element} element
 */
function stateToCopy(element) {
  /** @type {Record<string, unknown>} */
  const state = {};
  if (!(element instanceof HTMLElement)) state.namespace = element.namespaceURI;
  if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) {
    if (element.type !== "file") state.value = element.value;
    if (is(element, ":checked")) state.checked = true;
  }
  if (element instanceof HTMLOptionElement) state.selected = element.selected;
  if (element instanceof HTMLImageElement) state.image = element.currentSrc;
  if (element instanceof SVGImageElement) state.image = URL.parse(element.href.baseVal, document.baseURI)?.href;
  if (element instanceof HTMLLinkElement && element.sheet && !element.disabled) state.link = element.href;
  if (is(element, "iframe, frame")) state.frame = keyOf(element);
  if (is(element, "dialog:modal")) state.modal = true;
  if (is(element, ":popover-open")) state.popover = true;
  if (element.scrollTop || element.scrollLeft) state.scroll = [element.scrollLeft, element.scrollTop];
  if (element instanceof HTMLCanvasElement && element.width * element.height < 4e6) {
    try {
      state.drawing = element.toDataURL();
    } catch {
      // It has another site's picture in it.
    }
  }
  return state;
}

// Each node is [parent's index, text], or [parent's index, tag, attributes, state]. A list, since
// a page can nest deeper than a JSON parser goes.
function copyDocument() {
  /** @type {unknown[][]} */
  const nodes = [];
  /** @type {Map<CSSStyleSheet, number>} */
  const sheets = new Map();
  /** @type {string[]} */
  const passwords = [];
  /** @param {CSSStyleSheet} sheet */
  const indexOf = (sheet) => sheets.get(sheet) ?? sheets.set(sheet, sheets.size).size - 1;
  /** @type {[Node, number][]} */
  const waiting = document.documentElement ? [[document.documentElement, -1]] : [];
  for (let next; (next = waiting.pop()) && nodes.length < MOST_COPIED_NODES; ) {
    const [node, parent] = next;
    const index = nodes.length;
    /** @type {Node[]} */
    let inside = [...childNodesOf(node)];
    if (node instanceof Text) {
      nodes.push([parent, node.data]);
    } else if (node instanceof ShadowRoot) {
      nodes.push([parent, "#shadow-root", {}, { adopted: node.adoptedStyleSheets.map(indexOf) }]);
    } else if (node instanceof Element && !is(node, NOT_COPIED)) {
      const names = Element.prototype.getAttributeNames.call(node);
      const kept = names.filter((name) => !LOADS_OR_RUNS.test(name));
      const attributes = Object.fromEntries(kept.map((name) => [name, attribute(node, name)]));
      const state = stateToCopy(node);
      const isPassword = node instanceof HTMLInputElement && isSecret(node);
      if (isPassword) passwords.push(node.value);
      // A hidden field shows nothing, and often holds a token.
      if (isPassword || is(node, "input[type=hidden]")) {
        state.value &&= "***";
        if (attributes.value) attributes.value = "***";
      }
      if ((node instanceof HTMLStyleElement || node instanceof SVGStyleElement) && node.sheet) {
        if (!node.sheet.disabled) state.sheet = indexOf(node.sheet);
      }
      if (parent < 0) state.adopted = document.adoptedStyleSheets.map(indexOf);
      if (is(node, "style, iframe")) inside = [];
      if (shadowOf(node)) inside.unshift(shadowOf(node));
      nodes.push([parent, is(node, "form") ? "form" : node.localName, attributes, state]);
    } else {
      continue;
    }
    for (const child of inside.reverse()) waiting.push([child, index]);
  }
  return {
    nodes: JSON.stringify(nodes),
    sheets: [...sheets.keys()].map(textOfSheet),
    passwords,
    base: document.baseURI,
    quirks: document.compatMode === "BackCompat",
    cut: nodes.length >= MOST_COPIED_NODES,
  };
}

api.copyDocument = copyDocument;
