// @ts-check
// Holding the page still for a picture, and telling what is drawn where.

/**
 * What puts back each thing that is held still, by that thing.
 * @type {Map<object, () => void>}
 */
const heldStill = new Map();

/** @returns {(Document | ShadowRoot)[]} */
const allRoots = () => [document, ...descendants(document).map(shadowOf).filter(Boolean)];

/**
 * @param {object} thing
 * @param {() => () => void} hold Stops the thing, and returns what lets it go on.
 */
function holdOnce(thing, hold) {
  if (!heldStill.has(thing)) heldStill.set(thing, hold());
}

// Among important rules, one in a layer wins over any that is in none.
const NO_CARET = "@layer { :focus, :focus * { caret-color: transparent !important } }";
// These stop what the browser itself moves. Scroll bars differ by platform, and some fade.
const STILL_STYLES = `${NO_CARET} @layer {
  * { scrollbar-width: none !important; image-animation: stopped !important }
  progress:indeterminate { appearance: none !important }
}`;

/**
 * An adopted sheet changes no element, and no Content-Security-Policy refuses it.
 * @param {Document | ShadowRoot} root
 * @param {string} rules
 */
function adoptStyles(root, rules) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(rules);
  root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
  return () => {
    root.adoptedStyleSheets = root.adoptedStyleSheets.filter((each) => each !== sheet);
  };
}

/** @param {Animation} animation */
function stopAnimation(animation) {
  const { effect, timeline, playState, playbackRate } = animation;
  // One that follows the scroll position does not move by itself.
  if (playState !== "running" || !playbackRate || !(timeline instanceof DocumentTimeline)) return;
  if (!(effect instanceof KeyframeEffect)) return;
  if (effect.getComputedTiming().endTime !== Infinity) return animation.finish();
  // An endless one runs on with no target, so the page hears of nothing.
  holdOnce(animation, () => {
    const { target } = effect;
    effect.target = null;
    return () => (effect.target = target);
  });
}

/** @param {Element} element */
function stopPlaying(element) {
  if (element instanceof HTMLVideoElement && !element.paused) {
    holdOnce(element, () => {
      const { currentTime } = element;
      element.pause();
      element.currentTime = 0;
      return () => {
        element.currentTime = currentTime;
        element.play().catch(() => {});
      };
    });
  } else if (element instanceof SVGSVGElement && element.querySelector(SELF_MOVING)) {
    holdOnce(element, () => {
      const [time, wasPaused] = [element.getCurrentTime(), element.animationsPaused()];
      element.pauseAnimations();
      element.setCurrentTime(0);
      return () => {
        element.setCurrentTime(time);
        if (!wasPaused) element.unpauseAnimations();
      };
    });
  }
}

/**
 * @param {Element} element
 * @param {boolean} beyondViewport Whether the picture shows more than the viewport does.
 */
function isAwaited(element, beyondViewport) {
  if (element instanceof HTMLVideoElement) return element.seeking;
  if (!(element instanceof HTMLImageElement) || element.complete) return false;
  const { top, bottom, left, right, width, height } = element.getBoundingClientRect();
  const inViewport = bottom >= 0 && right >= 0 && top <= innerHeight && left <= innerWidth;
  const isBeacon = width === 1 && height === 1;
  if (!element.checkVisibility() || isBeacon || !(inViewport || beyondViewport)) return false;
  if (element.loading === "lazy") {
    holdOnce(element, () => {
      element.loading = "eager";
      return () => (element.loading = "lazy");
    });
  }
  return true;
}

/**
 * Stops what moves, and returns what is still loading.
 * @param {boolean} beyondViewport
 */
function holdStill(beyondViewport) {
  for (const root of allRoots()) {
    holdOnce(root, () => adoptStyles(root, STILL_STYLES));
    root.getAnimations().forEach(stopAnimation);
  }
  /** @type {Element[]} */
  const elements = descendants(document);
  elements.forEach(stopPlaying);
  const fonts = loadingFonts();
  const images = elements.filter((element) => isAwaited(element, beyondViewport));
  return [...fonts, ...images.map((image) => attribute(image, "src") ?? describe(image))];
}

function loadingFonts() {
  // This lays the page out, which is what makes a font start to load.
  document.documentElement?.getBoundingClientRect();
  return [...document.fonts].filter((font) => font.status === "loading").map((font) => `the font ${font.family}`);
}

/** @type {Set<Element>} */
const masks = new Set();

/**
 * Applies the options of `screenshot()`, and returns the fonts that are still loading.
 * @param {string | null} style
 * @param {boolean} hideCaret
 * @param {boolean} stopAnimations
 */
function stagePicture(style, hideCaret, stopAnimations) {
  // Those of an earlier attempt may be in the wrong place by now.
  masks.forEach((mask) => mask.remove());
  const rules = (hideCaret && is(activeIn(document), ":read-write") ? NO_CARET : "") + (style ?? "");
  for (const root of rules || stopAnimations ? allRoots() : []) {
    if (rules) holdOnce(root, () => adoptStyles(root, rules));
    if (stopAnimations) root.getAnimations().forEach(stopAnimation);
  }
  return loadingFonts();
}

/**
 * Covers the elements with boxes in the top layer. False if the colour is none.
 * @param {number[]} keys
 * @param {string} color
 */
function paintOver(keys, color) {
  if (!CSS.supports("color", color)) return false;
  const boxes = keys.map(elementOf).map((/** @type {any} */ each) => each?.getBoundingClientRect());
  const host = document.createElement("pytest-cdp-masks");
  host.style.cssText = "all: initial !important; display: contents !important";
  // The page's own rules, such as one for ::backdrop, do not reach into a shadow root.
  const root = host.attachShadow({ mode: "closed" });
  document.documentElement.append(host);
  masks.add(host);
  holdOnce(host, () => () => masks.delete(host) && host.remove());
  for (const { x, y, width, height } of boxes.filter(Boolean)) {
    const mask = root.appendChild(Object.assign(document.createElement("div"), { popover: "manual" }));
    const place = `left: ${x + scrollX}px; top: ${y + scrollY}px; width: ${width}px; height: ${height}px`;
    mask.style.cssText = `all: initial; position: absolute; pointer-events: none; ${place}`;
    mask.style.backgroundColor = color;
    mask.showPopover();
  }
  return true;
}

/** @param {Element} element */
async function isOnTheMove(element) {
  const boxInNextFrame = () => new Promise(requestAnimationFrame).then(() => JSON.stringify(element.getBoundingClientRect()));
  // A frame that is out of sight may draw nothing until it is scrolled to.
  const undrawn = new Promise((resolve) => setTimeout(resolve, 500, false));
  return Promise.race([boxInNextFrame().then(async (first) => first !== (await boxInNextFrame())), undrawn]);
}

function letGo() {
  heldStill.forEach((undo) => undo());
  heldStill.clear();
}

// In CSS pixels from the page's corner: the viewport with its scroll bars, and its size without.
function viewportBox() {
  const { pageLeft, pageTop, width, height, scale } = /** @type {VisualViewport} */ (visualViewport);
  return [pageLeft, pageTop, ...(scale === 1 ? [innerWidth, innerHeight] : [width, height]), width, height];
}

/**
 * A masked text that grows between our measuring it and the picture must not show beside its mask.
 * An animation changes neither the element's attributes nor the layout.
 * @param {Element} element
 */
function blankOut(element) {
  if (element.getAnimations().some((each) => heldStill.has(each) && each.id === "blank")) return;
  const nothing = { maskImage: "linear-gradient(transparent, transparent)" };
  const animation = element.animate([nothing, nothing], { fill: "both", id: "blank" });
  holdOnce(animation, () => () => animation.cancel());
}

/**
 * How much of the element's left, top, right and bottom the boxes around it cut off.
 * @param {Element} element
 */
function clippedSides(element) {
  const own = element.getBoundingClientRect();
  let [left, top, right, bottom] = [0, 0, 0, 0];
  for (const each of lineage(element)) {
    if (is(each, "html, body")) break;
    const { overflowX, overflowY, display, position } = styleOf(each);
    const box = each.getBoundingClientRect();
    const clips = !/^(inline|contents)$/.test(display);
    if (clips && overflowX !== "visible") [left, right] = [Math.max(left, box.left - own.left), Math.max(right, own.right - box.right)];
    if (clips && overflowY !== "visible") [top, bottom] = [Math.max(top, box.top - own.top), Math.max(bottom, own.bottom - box.bottom)];
    // Such a box may be drawn outside of those around it.
    if (position === "absolute" || position === "fixed") break;
  }
  return [left, top, right, bottom];
}

const DRAWN_WHOLE = "input, select, textarea, button, img, svg, canvas, video, progress, meter, hr";
const NAMES_ITS_CONTENT =
  "a[href], button, summary, h1, h2, h3, h4, h5, h6, [role=button], [role=link], " +
  "[role=tab], [role=menuitem], [role=option], [role=heading], [role=img]";

const PHRASES = "span, b, i, u, s, em, strong, small, code, mark, sub, sup, abbr, time, br";

/**
 * The element whose line in an outline stands for what this one draws.
 * @param {Element} element
 * @returns {Element}
 */
function ownerOf(element) {
  const control = lineage(element).find((each) => is(each, NAMES_ITS_CONTENT));
  if (control) return control;
  // A bold word is a part of its sentence's line.
  const parent = element.parentElement;
  const isWord = is(element, PHRASES) && styleOf(element).display === "inline";
  const isSentence = isWord && parent && !is(parent, "body") && !parent.querySelector(`:not(${PHRASES}), [role]`);
  return isSentence ? ownerOf(parent) : element;
}

/**
 * Whether something opaque lies over the middle of the box, as a dialog does.
 * @param {Element} element
 * @param {DOMRect} box
 */
function isCovered(element, box) {
  const stack = document.elementsFromPoint(box.x + box.width / 2, box.y + box.height / 2);
  const above = stack.slice(0, Math.max(stack.indexOf(element), 0));
  return above.some((each) => !holds(element, each) && /^rgb\(/.test(styleOf(each).backgroundColor));
}

/**
 * The elements that draw something within an area, in the order of the source. Boxes are measured
 * from the corner of the root element.
 * @param {number[]} area Left, top, right and bottom.
 */
function drawnElements([left, top, right, bottom]) {
  const corner = document.documentElement.getBoundingClientRect();
  /** @param {DOMRect} box */
  const placed = (box) => [box.x - corner.x, box.y - corner.y, box.width, box.height];
  /** @param {DOMRect} box */
  const isInArea = (box) => {
    const [x, y, width, height] = placed(box);
    return width && height && x < right && y < bottom && x + width > left && y + height > top;
  };
  const drawn = [];
  for (const element of descendants(document)) {
    const box = element.getBoundingClientRect();
    if (!isInArea(box) || is(element, "html, body, svg *")) continue;
    if (!element.checkVisibility({ visibilityProperty: true }) || isCovered(element, box)) continue;
    const content = is(element, DRAWN_WHOLE) ? [box] : [];
    for (const child of childNodesOf(element)) {
      if (!(child instanceof Text) || !child.data.trim()) continue;
      const range = new Range();
      range.selectNodeContents(child);
      content.push(...range.getClientRects());
    }
    drawn.push({ key: keyOf(ownerOf(element)), box: placed(box), content: content.filter(isInArea).map(placed) });
  }
  return drawn;
}

const COMMON_FONTS = ["sans-serif", "serif", "monospace", "system-ui", "Arial", "Times New Roman"];
const OTHER_SCRIPTS = { emoji: "😀✓→★", CJK: "漢字かな한", Arabic: "مرحبا" };

// How wide a sample is in each installed font that the page may use, which tells fonts apart.
function measureFonts() {
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext("2d"));
  context.textRendering = "geometricPrecision";
  /** @param {string} name */
  const bare = (name) => name.trim().replace(/^"|"$/g, "");
  const stacks = new Set(descendants(document).slice(0, 2000).map((each) => styleOf(each).fontFamily));
  const named = [...stacks].flatMap((stack) => stack.split(",").map(bare));
  // The page brings these along, so they say nothing of the machine.
  const own = new Set([...document.fonts].map((font) => bare(font.family)));
  /** @type {(family: string, sample: string) => number} */
  const width = (family, sample) => {
    context.font = `100px ${/^[a-z-]+$/.test(family) ? family : JSON.stringify(family)}, serif`;
    return Math.round(context.measureText(sample).width);
  };
  const families = [...new Set([...COMMON_FONTS, ...named])].filter((each) => !own.has(each));
  return Object.fromEntries([
    ...families.slice(0, 40).map((family) => [family, width(family, "Hamburgefonstiv 0123456789")]),
    ...Object.entries(OTHER_SCRIPTS).map(([name, sample]) => [name, width("sans-serif", sample)]),
  ]);
}

Object.assign(api, {
  holdStill,
  stagePicture,
  paintOver,
  isOnTheMove,
  letGo,
  viewportBox,
  blankOut,
  clippedSides,
  drawnElements,
  measureFonts,
  rootElement: () => document.documentElement && keyOf(document.documentElement),
});
