// The searches of locators. Each finder gives the matches for one scope.

function matcher({ text, exact, source, flags }) {
  if (source !== undefined) {
    const pattern = new RegExp(source, flags);
    return (found) => pattern.test(squash(found));
  }
  const wanted = squash(text);
  if (exact) return (found) => squash(found) === wanted;
  const lower = wanted.toLowerCase();
  return (found) => squash(found).toLowerCase().includes(lower);
}

const NO_TEXT = "script, style, noscript, template, head";

// With a `known` map, a whole page's texts cost one pass.
function textOf(node, known = new Map(), leaveOut = NO_TEXT) {
  if (node instanceof Text) return node.data;
  if (is(node, leaveOut)) return "";
  if (is(node, "input[type=button], input[type=submit], input[type=reset]")) return node.value;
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

function labelsOf(element) {
  const root = element.getRootNode();
  const named = (attribute(element, "aria-labelledby") ?? "").split(/\s+/);
  const parts = named.map((id) => id && root.getElementById(id)).filter(Boolean);
  const own = (label) => textOf(label, new Map(), `${NO_TEXT}, select, textarea`);
  const labels = [...(element.labels ?? []), ...parts].map(own);
  if (parts.length > 1) labels.push(parts.map(own).join(" "));
  if (attribute(element, "aria-label")) labels.push(attribute(element, "aria-label"));
  return labels;
}

// Splits a selector at `separator`, but not inside brackets or quotes.
function splitSelector(css, separator) {
  const parts = [""];
  let depth = 0;
  for (const [token] of css.matchAll(/\\.|"(?:\\.|[^"])*"|'(?:\\.|[^'])*'|\s*[>+~]\s*|[^]/g)) {
    if ("([".includes(token)) depth++;
    if (")]".includes(token)) depth--;
    if (!depth && separator.test(token)) parts.push("");
    else parts[parts.length - 1] += token;
  }
  return parts.map((part) => part.trim()).filter(Boolean);
}

function queryThroughShadows(scope, css) {
  const roots = [scope, ...[scope, ...descendants(scope)].map((e) => e.shadowRoot).filter(Boolean)];
  return roots.flatMap((root) => [...root.querySelectorAll(css)]);
}

const finders = {
  // A space between two parts of a selector crosses open shadow roots.
  css(scope, css) {
    const direct = [...scope.querySelectorAll(/^\s*>/.test(css) ? `:scope ${css}` : css)];
    const hosts = [scope, ...descendants(scope)].filter((element) => element.shadowRoot);
    if (!hosts.length || /^\s*>/.test(css)) return direct;
    const crossing = splitSelector(css, /^,$/).flatMap((one) =>
      splitSelector(one, /^\s$/).reduce(
        (scopes, part) => [...new Set(scopes.flatMap((each) => queryThroughShadows(each, part)))],
        [scope],
      ),
    );
    return inOrder([...direct, ...crossing]);
  },

  // The innermost elements that hold the text.
  text(scope, wanted) {
    const matches = matcher(wanted);
    const known = new Map();
    const has = (node) =>
      node instanceof Element && !is(node, NO_TEXT) && matches(textOf(node, known));
    return [scope, ...descendants(scope)].filter(
      (element) => has(element) && !is(element, "head *, slot") && !shownChildren(element).some(has),
    );
  },

  label(scope, wanted) {
    const matches = matcher(wanted);
    const named = "input, select, textarea, button, meter, output, progress, [aria-label], [aria-labelledby]";
    return descendants(scope).filter((each) => is(each, named) && labelsOf(each).some(matches));
  },

  attribute(scope, name, wanted) {
    const matches = matcher(wanted);
    return descendants(scope).filter((element) => {
      const value = attribute(element, name);
      return value !== null && matches(value);
    });
  },

  hasText: (scope, wanted, expected) => (matcher(wanted)(textOf(scope)) === expected ? [scope] : []),
};

function inOrder(elements) {
  const unique = [...new Set(elements)];
  if (unique.length < 2) return unique;
  const path = (node) => {
    const root = node.getRootNode();
    return root instanceof ShadowRoot ? [...path(root.host), node] : [node];
  };
  const places = new Map();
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

function underOneOf(scopeKeys) {
  const scopes = new Set(scopeKeys.map(api.element));
  return (element) => scopes.has(document) || lineage(parentOf(element)).some((p) => scopes.has(p));
}

Object.assign(api, {
  find(finder, scopeKeys, given) {
    const scopes = scopeKeys.map(api.element).filter(Boolean);
    const found = scopes.flatMap((scope) => finders[finder](scope, ...given));
    return (scopes.length > 1 ? inOrder(found) : found).map(keyOf);
  },

  inside: (scopeKeys, keys) =>
    inOrder(keys.map(api.element).filter(Boolean).filter(underOneOf(scopeKeys))).map(keyOf),

  // Chromium's search of the accessibility tree waits for a frame, which only this one gets.
  isDrawn: () => window === top && !document.hidden,
  isFrame: (element) => is(element, "iframe, frame, object, embed"),
});
