// Where the pointer has to go to land on an element.

function elementAt(x, y) {
  let hit = document.elementFromPoint(x, y);
  for (let inner; hit && (inner = shadowOf(hit)?.elementFromPoint(x, y)) && inner !== hit; ) {
    if (inner.getRootNode() !== shadowOf(hit)) return inner;
    hit = inner;
  }
  return hit;
}

function landsOn(element, x, y) {
  const hit = elementAt(x, y);
  if (!hit) return false;
  if (holds(element, hit)) return true;
  // Slotted text is reported as its host, although the control around the slot gets the click.
  const root = element.getRootNode();
  if (hit === root.host && holds(element, root.elementsFromPoint(x, y)[0])) return true;
  const inner = lineage(hit).find((each) => is(each, "a[href], button, input, label"));
  return inner?.control === element;
}

// What a person clicks for a checkbox that the page has moved out of sight: its label.
function pointerTarget(element) {
  if (!is(element, "input[type=checkbox], input[type=radio], input[type=file]")) return element;
  const box = element.getBoundingClientRect();
  const away = box.right + scrollX <= 0 || box.bottom + scrollY <= 0;
  const clipped = styleOf(element).clip !== "auto" || styleOf(element).clipPath !== "none";
  const unusable = away || clipped || box.width < 3 || box.height < 3 || whyNotDrawn(element);
  return (unusable && [...element.labels].find((label) => !whyHidden(label))) || element;
}

const SPOTS = [0.5, 0.25, 0.75, 0.08, 0.92];
const OWN_CONTROLS = "a[href], button, input, select, textarea, summary, [role=button], [role=link]";

// Points on the visible part of each of the element's boxes, the centres first.
function spotsOn(element, position) {
  if (position) {
    const box = element.getBoundingClientRect();
    return [[box.left + element.clientLeft + position.x, box.top + element.clientTop + position.y]];
  }
  const boxes = boxesOf(element)
    .map(({ left, top, right, bottom }) => [
      Math.max(left, 0), Math.max(top, 0), Math.min(right, innerWidth), Math.min(bottom, innerHeight),
    ])
    .filter(([left, top, right, bottom]) => right - left >= 1 && bottom - top >= 1);
  const at = (across, down) =>
    boxes.map(([left, top, right, bottom]) => [left + (right - left) * across, top + (bottom - top) * down]);
  return SPOTS.flatMap((across) => SPOTS.flatMap((down) => at(across, down)));
}

// A click meant for a card or a label must not go to a button or a link inside it.
function hitsInnerControl(element, x, y) {
  for (const each of lineage(elementAt(x, y))) {
    if (each === element) return false;
    if (is(each, OWN_CONTROLS) && each !== element.control) return true;
  }
  return false;
}

function whyMissed(element, x, y) {
  const hit = elementAt(x, y);
  if (!hit) return "outside the viewport, and scrolling does not bring it in";
  if (styleOf(element).pointerEvents === "none") return "not clickable: it has pointer-events: none";
  const modal = document.querySelector(":modal");
  if (modal && !holds(modal, element)) return `covered by ${describe(modal)}`;
  if (element.closest("[inert]")) return "inert";
  if (holds(hit, element)) return `clipped or covered by ${describe(hit)}`;
  // The outermost part of the cover is what its author would know it by.
  const cover = lineage(hit).findLast((each) => !holds(each, element));
  return `covered by ${describe(hit)}${cover === hit ? "" : ` in ${describe(cover)}`}`;
}

// The element's transforms and its ancestors', without their translations.
function linearTransform(element) {
  let matrix = new DOMMatrix();
  for (const each of lineage(element)) {
    const { transform, rotate, scale, zoom } = styleOf(each);
    const own = new DOMMatrix().scale(Number(zoom) || 1);
    if (/^\S+deg$/.test(rotate)) own.rotateSelf(parseFloat(rotate));
    if (scale !== "none") own.scaleSelf(...scale.split(" ").map(Number));
    matrix = own.multiply(new DOMMatrix(transform)).multiply(matrix);
  }
  return matrix;
}

const placeOf = (element) => {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2, width, height];
};

// A button that pulses for ever around its centre is as still as it will get.
function hasMoved(element, before) {
  const differs = placeOf(element).map((now, i) => Math.abs(now - before[i]) > 0.01);
  if (differs[0] || differs[1]) return true;
  const endless = (animation) => animation.effect.getComputedTiming().endTime === Infinity;
  const pulses = () => lineage(element).some((each) => each.getAnimations().some(endless));
  return (differs[2] || differs[3]) && !pulses();
}

Object.assign(api, {
  // {x, y, place}, or {why}, with `scroll` if scrolling might help.
  aim(element, { enabled, position, uncovered }) {
    const target = pointerTarget(element);
    const why = whyNotDrawn(target) ?? (enabled && isDisabled(element) ? "disabled" : null);
    if (why) return { why };
    const spots = spotsOn(target, position);
    const lands = ([x, y]) => !uncovered || landsOn(target, x, y);
    const best = spots.find((spot) => lands(spot) && !(uncovered && hitsInnerControl(target, ...spot)));
    const spot = best ?? spots.find(lands);
    if (spot) return { x: spot[0], y: spot[1], place: placeOf(target) };
    return { why: whyMissed(target, ...(spots[0] ?? [-1, -1])), scroll: true };
  },

  reveal(element, block) {
    stir();
    (imageOf(element) || pointerTarget(element)).scrollIntoView({ block, inline: block, behavior: "instant" });
  },

  // A point of a frame, in the coordinates of the document that shows the frame.
  throughFrame(owner, x, y, uncovered) {
    const why = whyHidden(owner);
    if (why) return { why: `in a frame that is ${why}` };
    const style = styleOf(owner);
    const { a, b, c, d } = linearTransform(owner);
    const across = x + owner.clientLeft + parseFloat(style.paddingLeft) - owner.offsetWidth / 2;
    const down = y + owner.clientTop + parseFloat(style.paddingTop) - owner.offsetHeight / 2;
    const place = placeOf(owner);
    const spot = [place[0] + a * across + c * down, place[1] + b * across + d * down];
    const hit = elementAt(...spot);
    if (uncovered ? hit === owner : hit) return { x: spot[0], y: spot[1], place };
    return { why: whyMissed(owner, ...spot), scroll: true };
  },

  // With the pointer there: why the aim no longer holds, or null.
  async confirm(element, { x, y, place }, enabled, guarded) {
    guarding?.stop();
    const target = pointerTarget(element);
    for (let frames = 0; ; frames++) {
      if (!target.isConnected) return "being replaced again and again";
      if (hasMoved(target, place)) return "still moving";
      // A frame's document cannot tell whether the page around it is at rest.
      if (frames === FRAMES_TO_REST || (window === top && !scriptless && isAtRest())) break;
      await nextFrame();
    }
    const why = whyHidden(target) ?? (enabled && isDisabled(element) ? "disabled" : null);
    if (why) return why;
    if (!landsOn(target, x, y)) return whyMissed(target, x, y);
    // Input finds its frame by what was last drawn, which can lag behind the layout.
    // A bare :hover would match only links in quirks mode.
    if (!is(elementAt(x, y), ":hover:nth-child(n)")) return "not reached by the pointer";
    if (guarded) api.guard(element);
    return null;
  },
});
