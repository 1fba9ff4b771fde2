// @ts-check
// The trace's page: one step at a time, with its pictures and its copy of the DOM.

(() => {
  /**
   * What evidence/dom_copy.py writes.
   * @typedef {{nodes: any[][], quirks: boolean, cut: boolean}} Copy
   * @typedef {{css?: string, type?: string, base64?: string}} Asset
   */

  /** @type {(root: ParentNode, css: string) => HTMLElement[]} */
  const all = (root, css) => /** @type {HTMLElement[]} */ ([...root.querySelectorAll(css)]);
  /** @type {(root: ParentNode, css: string) => HTMLElement} */
  const one = (root, css) => /** @type {HTMLElement} */ (root.querySelector(css));

  const sections = all(document, "section[id]");
  const links = all(document, "nav a");
  /** @type {{copies: Copy[], assets: Asset[]} | undefined} */
  let parsed;
  const data = () => (parsed ??= /** @type {NonNullable<typeof parsed>} */ (JSON.parse(one(document, "#data").textContent ?? "")));
  /** @type {Map<number, string>} */
  const addresses = new Map();
  let current = 0;
  let wantedView = "";
  let isFullSize = false;

  /** @type {(css: string) => string} */
  const withAssets = (css) => css.replace(/cdp-asset:(\d+)/g, (_, number) => addressOf(Number(number)));

  /** @param {number} number */
  function addressOf(number) {
    if (!addresses.has(number)) {
      const { css, type, base64 } = data().assets[number];
      // A sheet that imports itself finds this.
      addresses.set(number, "data:,");
      // An SVG in a blob would be a document of our origin, if somebody opened its address.
      const address =
        css === undefined
          ? `data:${type?.replace(/;.*|[^\w/+.-]/g, "")};base64,${base64}`
          : URL.createObjectURL(new Blob([withAssets(css)], { type: "text/css;charset=utf-8" }));
      addresses.set(number, address);
    }
    return /** @type {string} */ (addresses.get(number));
  }

  /** @param {number} number */
  const textOfSheet = (number) => withAssets(data().assets[number].css ?? "");

  /**
   * @param {Document} owner
   * @param {any[]} node
   */
  function makeElement(owner, [, tag, attributes, state]) {
    /** @type {any} */
    let element;
    try {
      element = owner.createElementNS(state.namespace ?? "http://www.w3.org/1999/xhtml", tag);
    } catch {
      element = owner.createElement("span");
    }
    for (const [name, value] of Object.entries(attributes)) {
      try {
        if (name === "xlink:href") element.setAttributeNS("http://www.w3.org/1999/xlink", name, value);
        else element.setAttribute(name, name === "style" ? withAssets(value) : value);
      } catch {
        // The parser takes names that setAttribute does not.
      }
    }
    if ("value" in state) element.value = state.value;
    if (tag === "input") element.checked = Boolean(state.checked);
    if ("sheet" in state) element.textContent = textOfSheet(state.sheet);
    if (Number.isInteger(state.link)) element.href = addressOf(state.link);
    const image = Number.isInteger(state.image) ? addressOf(state.image) : state.drawing;
    if (image && tag === "canvas") element.style.background = `url("${image}") 0 0 / 100% 100%`;
    else if (image) element.setAttribute(tag === "img" ? "src" : "href", image);
    // Where no script runs, a canvas is no box of its own.
    if (tag === "canvas") {
      element.style.width ||= `${element.width}px`;
      element.style.height ||= `${element.height}px`;
      element.style.display ||= "inline-block";
    }
    return element;
  }

  /**
   * Node by node: written as HTML and parsed again, a DOM that scripts made can come out otherwise.
   * @param {HTMLIFrameElement} frame
   * @param {Copy} copy
   * @param {HTMLElement} inspected Where a clicked element's HTML is shown.
   */
  function build(frame, copy, inspected) {
    const owner = /** @type {Document} */ (frame.contentDocument);
    const Sheet = /** @type {typeof globalThis} */ (/** @type {unknown} */ (frame.contentWindow)).CSSStyleSheet;
    owner.open();
    owner.write(copy.quirks ? "" : "<!doctype html>");
    owner.close();
    /** @type {any[]} */
    const made = [];
    for (const node of copy.nodes) {
      const [parent, tag, , state] = node;
      if (tag === "#shadow-root" && state) {
        made.push(made[parent].attachShadow({ mode: "open" }));
      } else {
        made.push(state ? makeElement(owner, node) : owner.createTextNode(tag));
        made[parent]?.appendChild(made.at(-1));
      }
    }
    if (made.length) owner.documentElement.replaceWith(made[0]);
    const states = copy.nodes.map((node, index) => [made[index], node[3] ?? {}]);
    for (const [element, state] of states) {
      if (state.adopted) {
        (element === made[0] ? owner : element).adoptedStyleSheets = state.adopted.map((/** @type {number} */ number) => {
          const sheet = new Sheet();
          sheet.replaceSync(textOfSheet(number));
          return sheet;
        });
      }
      if ("selected" in state) element.selected = state.selected;
      if (state.modal) {
        element.removeAttribute("open");
        element.showModal();
      }
      if (state.popover) element.showPopover();
      if (Number.isInteger(state.frame) && element.contentDocument) {
        build(element, data().copies[state.frame], inspected);
      }
    }
    // Each sheet and image that arrives can make room to scroll, and start an animation.
    const settle = () => {
      for (const [element, state] of states) if (state.scroll) element.scrollTo({ left: state.scroll[0], top: state.scroll[1], behavior: "instant" });
      for (const animation of owner.getAnimations()) {
        if (animation.effect?.getComputedTiming().endTime !== Infinity) animation.finish();
      }
    };
    settle();
    owner.addEventListener("load", settle, true);
    inspect(owner, inspected);
  }

  /**
   * @param {Document} owner
   * @param {HTMLElement} inspected
   */
  function inspect(owner, inspected) {
    /** @type {Animation | undefined} */
    let mark;
    owner.addEventListener("click", (event) => {
      event.preventDefault();
      const element = /** @type {Element} */ (event.composedPath()[0]);
      const html = element.outerHTML.replace(/(data:[^"')]{40})[^"')]+/g, "$1…");
      inspected.textContent = html.length > 3000 ? `${html.slice(0, 3000)}…` : html;
      // An animation marks the element and leaves its attributes as they were.
      mark?.cancel();
      const outline = { outline: "2px solid #e08600", outlineOffset: "-1px" };
      mark = element.animate([outline, outline], { fill: "both" });
    });
  }

  /** @param {HTMLElement} section */
  function showCopy(section) {
    const [view, inspected] = [one(section, ".view[data-copy]"), one(section, ".inspected")];
    if (view.firstChild) return;
    const copy = data().copies[Number(view.dataset.copy)];
    const frame = document.createElement("iframe");
    frame.title = "A copy of the DOM";
    // Without allow-scripts, nothing in it runs. We need its origin to fill it.
    frame.sandbox.add("allow-same-origin");
    view.append(frame);
    build(frame, copy, inspected);
    inspected.textContent =
      "Click an element to see its HTML, or inspect it with your browser's tools." +
      (copy.cut ? " The page had more nodes than this copy holds." : "");
  }

  function fit() {
    const section = sections[current];
    const stage = one(section, ".stage");
    const [width, height] = ["--width", "--height"].map((name) => Number(section.style.getPropertyValue(name)));
    const scale = Math.min(stage.offsetWidth / width, stage.offsetHeight / height, 1);
    stage.style.setProperty("--scale", String(isFullSize ? 1 : Math.floor(scale * 1000) / 1000));
  }

  function show() {
    const section = sections[current];
    sections.forEach((each, index) => {
      each.hidden = each !== section;
      links[index].ariaCurrent = each.hidden ? null : "step";
      if (each.hidden) each.querySelector("iframe")?.remove();
    });
    links[current].scrollIntoView({ block: "nearest" });
    const names = all(section, ".view").map((each) => each.dataset.view);
    // At a failure, what matters is how the page was left.
    const usual = one(section, ".error") && names.includes("after") ? "after" : names[0];
    const name = names.includes(wantedView) ? wantedView : usual;
    for (const view of all(section, ".view")) view.hidden = view.dataset.view !== name;
    for (const button of all(section, ".views button")) button.ariaPressed = String(button.dataset.view === name);
    /** @type {HTMLInputElement} */ (one(section, ".views input")).checked = isFullSize;
    one(section, ".inspected").hidden = name !== "dom";
    if (name === "dom") showCopy(section);
    fit();
  }

  function followAddress() {
    const wanted = [location.hash.slice(1), one(document, "nav").dataset.first];
    const found = wanted.map((id) => sections.findIndex((each) => each.id === id));
    current = found.find((index) => index >= 0) ?? 0;
    show();
  }

  if (!sections.length) return;
  addEventListener("hashchange", followAddress);
  addEventListener("resize", fit);
  document.addEventListener("click", ({ target }) => {
    if (target instanceof HTMLButtonElement) wantedView = target.dataset.view ?? "";
    else if (target instanceof HTMLInputElement) isFullSize = target.checked;
    else if (target instanceof HTMLImageElement) isFullSize = !isFullSize;
    else return;
    show();
  });
  document.addEventListener("keydown", (event) => {
    const by = { ArrowUp: -1, k: -1, ArrowDown: 1, j: 1 }[event.key];
    if (!by || event.ctrlKey || event.metaKey || event.altKey || !sections[current + by]) return;
    event.preventDefault();
    current += by;
    history.replaceState(null, "", `#${sections[current].id}`);
    show();
  });
  followAddress();
})();
