// @ts-check
// What assertions read.

/** @param {Element} element @param {"innerText" | "textContent" | "class"} kind @returns {string} */
function textOfKind(element, kind) {
  if (kind === "class") return attribute(element, "class") ?? "";
  return kind === "innerText" ? innerText(element) : textContentIn(element);
}

// Only an observer knows what the boxes and frames around an element cut off.
/** @param {Element} element @returns {Promise<number>} */
function shareInViewport(element) {
  return new Promise((resolve) => {
    const observer = new IntersectionObserver(([entry]) => {
      observer.disconnect();
      resolve(entry.intersectionRatio);
    });
    observer.observe(element);
  });
}

/** @param {Element} element */
function shortMarkup(element) {
  /** @type {(text: string) => string} */
  const short = (text) => (text.length > 60 ? `${text.slice(0, 59)}…` : text);
  const tag = localNameOf(element);
  const names = Element.prototype.getAttributeNames.call(element).filter((name) => name !== "style" && name !== "value");
  const opening = [tag, ...names.map((name) => `${name}=${JSON.stringify(short(attribute(element, name) ?? ""))}`)].join(" ");
  if (is(element, "area, br, col, embed, hr, img, input, link, meta")) return `<${opening}/>`;
  return `<${opening}>${allIn(element, "*").length ? "…" : short(squash(textContentOf(element)))}</${tag}>`;
}

Object.assign(api, {
  textOfKind,
  shareInViewport,
  shortMarkup,
  /** @param {number[]} keys @param {"innerText" | "textContent" | "class"} kind */
  textsOfKind: (keys, kind) => keys.map(elementOf).flatMap((/** @type {any} */ each) => (each?.isConnected ? textOfKind(each, kind) : [])),
  /** @param {Element} element @param {string} name @param {string | null} pseudo */
  computedValue: (element, name, pseudo) => getComputedStyle(element, pseudo && `::${pseudo}`).getPropertyValue(name),
  /** @param {any} element */
  contents: (element) => (is(element, "input, textarea") ? element.value : textContentOf(element).trim()),
  /** @param {Element} element */
  chosenValues(element) {
    const select = controlOf(element);
    return select instanceof HTMLSelectElement && select.multiple ? [...select.selectedOptions].map(({ value }) => value) : null;
  },
});
