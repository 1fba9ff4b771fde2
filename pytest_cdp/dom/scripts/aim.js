// Where the pointer has to go to land on an element.

function elementAt(x, y) {
  let hit = document.elementFromPoint(x, y);
  for (let inner; hit && (inner = shadowOf(hit)?.elementFromPoint(x, y)) && inner !== hit; ) {
    if (inner.getRootNode() !== shadowOf(hit)) return inner;
    hit = inner;
  }
  return hit;
}

// Slotted text is reported as its host, although the control around the slot gets the click.
function landsThroughSlot(element, hit, x, y) {
  const root = element.getRootNode();
  return hit === root.host && holds(element, root.elementsFromPoint(x, y)[0]);
}

function landsDirectlyOn(element, x, y) {
  const hit = elementAt(x, y);
  if (!hit) return false;
  if (holds(element, hit) || landsThroughSlot(element, hit, x, y)) return true;
  const inner = lineage(hit).find((each) => is(each, "a[href], button, input, label"));
  return inner?.control === element || passesPointerTo(element, hit);
}

function landsOn(element, x, y) {
  if (landsDirectlyOn(element, x, y)) return true;
  const hit = elementAt(x, y);
  return Boolean(hit) && isOwnFace(element, hit);
}

// What a person clicks for a control that the page has moved out of sight: its label or its face.
function pointerTarget(element) {
  if (is(element, "select")) return mirrorOf(element) ?? element;
  const face = () => (isTucked(element) && faceOf(element)) || element;
  if (!is(element, "input[type=checkbox], input[type=radio], input[type=file]")) return face();
  const box = element.getBoundingClientRect();
  const away = box.right + scrollX <= 0 || box.bottom + scrollY <= 0;
  const clipped = styleOf(element).clip !== "auto" || styleOf(element).clipPath !== "none";
  const unusable = away || clipped || box.width < 3 || box.height < 3 || whyNotDrawn(element);
  return (unusable && [...element.labels].find((label) => !whyHidden(label))) || face();
}

// The part of the viewport that is on the screen. A phone shows less than all of a wide page, and
// input counts from the corner of that part.
function onScreen() {
  if (window !== top) return new DOMRect(0, 0, innerWidth, innerHeight);
  const { offsetLeft, offsetTop, width, height } = visualViewport;
  return new DOMRect(offsetLeft, offsetTop, width, height);
}

const spotAt = (x, y) => ({ x, y, origin: [onScreen().x, onScreen().y] });

function isOnScreen(x, y) {
  const { left, top, right, bottom } = onScreen();
  return x >= left && x < right && y >= top && y < bottom;
}

const SPOTS = [0.5, 0.25, 0.75, 0.08, 0.92];
const OWN_CONTROLS = "a[href], button, input, select, textarea, summary, [role=button], [role=link]";

// Points on the visible part of each of the element's boxes, the centres first.
function spotsOn(element, position) {
  if (position) {
    const box = element.getBoundingClientRect();
    return [[box.left + element.clientLeft + position.x, box.top + element.clientTop + position.y]];
  }
  const view = onScreen();
  const boxes = boxesOf(element)
    .map(({ left, top, right, bottom }) => [
      Math.max(left, view.left), Math.max(top, view.top), Math.min(right, view.right), Math.min(bottom, view.bottom),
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
  if (!hit || !isOnScreen(x, y)) return "outside the viewport, and scrolling does not bring it in";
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

const hasMoved = (element, before) => placeOf(element).some((now, i) => Math.abs(now - before[i]) > 0.01);

// Whether it stays in its place for two frames, or the page has been at rest for as long.
async function isStill(element) {
  const place = placeOf(element);
  for (let frames = 0; frames < FRAMES_TO_REST && !scriptless && !(window === top && isAtRest()); frames++) {
    await nextFrame();
    if (hasMoved(element, place)) return false;
  }
  return true;
}

// A point of a frame, in the coordinates of the document that shows the frame.
function outOfFrame(owner, x, y) {
  const style = styleOf(owner);
  const { a, b, c, d } = linearTransform(owner);
  const across = x + owner.clientLeft + parseFloat(style.paddingLeft) - owner.offsetWidth / 2;
  const down = y + owner.clientTop + parseFloat(style.paddingTop) - owner.offsetHeight / 2;
  const place = placeOf(owner);
  return [place[0] + a * across + c * down, place[1] + b * across + d * down];
}

const MILLISECONDS_TO_DWELL = 60;
const trails = new WeakMap();

// A button that pulses or bobs for ever is as still as it will get. An animation says that it is
// endless; a script shows it by turning back again and again, within the button's own size.
function movesForEver(element) {
  const moving = lineage(element).flatMap((each) => each.getAnimations()).filter(canMove);
  if (moving.length) return moving.every((each) => each.effect.getComputedTiming().endTime === Infinity);
  const place = placeOf(element);
  const trail = [...(trails.get(element) ?? []).slice(-40), place];
  trails.set(element, trail);
  const ways = place.map((_, i) => trail.map((each) => each[i]));
  const confined = ways.every((way, i) => Math.max(...way) - Math.min(...way) < place[2 + (i % 2)] / 2);
  const turns = (way) => {
    const steps = way.slice(1).map((now, i) => Math.sign(now - way[i])).filter(Boolean);
    return steps.filter((step, i) => i && step !== steps[i - 1]).length;
  };
  return confined && ways.some((way) => turns(way) >= 2);
}

function captionOf(element) {
  const generated = ["::before", "::after"].map((pseudo) => getComputedStyle(element, pseudo).content);
  return String([attribute(element, "aria-label"), attribute(element, "title"), generated, element.innerText]).slice(0, 200);
}

// With the pointer there: why the aim no longer holds, or null.
async function whyAimIsOff(element, target, { x, y, place }, { enabled, hovering }) {
  for (let frames = 0; ; frames++) {
    if (!target.isConnected) return "being replaced again and again";
    if (hasMoved(target, place) && !(movesForEver(target) && landsOn(target, x, y))) return "still moving";
    // A frame's document cannot tell whether the page around it is at rest.
    if (frames === FRAMES_TO_REST || (window === top && !scriptless && isAtRest())) break;
    await nextFrame();
  }
  const why = whyHidden(target) ?? (enabled && isDisabled(element) ? "disabled" : null);
  if (why) return why;
  if (!landsOn(target, x, y)) return whyMissed(target, x, y);
  // Input finds its frame by what was last drawn, which can lag behind the layout.
  // A bare :hover would match only links in quirks mode.
  return hovering && !is(elementAt(x, y), ":hover:nth-child(n)") ? "not reached by the pointer" : null;
}

Object.assign(api, {
  // {x, y, place}, or {why}, with `scroll` if scrolling might help and `forcible` if force would.
  async aim(element, { enabled, position, uncovered }) {
    await giveFrame();
    if (!element.isConnected) return { why: "being replaced again and again" };
    const target = pointerTarget(element);
    const undrawn = whyNotDrawn(target);
    if (undrawn) return { why: undrawn };
    if (enabled && isDisabled(element)) return { why: "disabled", forcible: true };
    const all = spotsOn(target, position);
    const spots = all.filter((spot) => isOnScreen(...spot));
    const direct = (spot) => landsDirectlyOn(target, ...spot);
    const spot = uncovered
      ? (spots.find((each) => direct(each) && !hitsInnerControl(target, ...each)) ??
        spots.find(direct) ??
        spots.find((each) => landsOn(target, ...each)))
      : spots[0];
    if (spot) return { ...spotAt(...spot), place: placeOf(target), caption: captionOf(target) };
    return { why: whyMissed(target, ...(all[0] ?? [-1, -1])), scroll: true, forcible: spots.length > 0 };
  },

  reveal(element, block) {
    stir();
    (imageOf(element) || pointerTarget(element)).scrollIntoView({ block, inline: block, behavior: "instant" });
  },

  throughFrame(owner, x, y, uncovered) {
    const why = whyHidden(owner);
    if (why) return { why: `in a frame that is ${why}` };
    const spot = outOfFrame(owner, x, y);
    const hit = isOnScreen(...spot) && elementAt(...spot);
    if (uncovered ? hit === owner : hit) return { ...spotAt(...spot), place: placeOf(owner) };
    return { why: whyMissed(owner, ...spot), scroll: true, forcible: Boolean(hit) };
  },

  // {} if the aim holds, or {why}, with `recaptioned` if the pointer has changed what the target says.
  async confirm(element, spot, options) {
    guarding?.stop();
    const target = pointerTarget(element);
    const why = await whyAimIsOff(element, target, spot, options);
    if (why) return { why, forcible: true, recaptioned: is(target, ":hover:nth-child(n)") && captionOf(target) !== spot.caption };
    if (options.guarded) api.guard(element);
    return {};
  },

  // Waits for a drag's last move to be taken up. Some libraries look at the pointer only on a
  // timer, and ignore it while their items slide.
  async dwell() {
    if (scriptless) return;
    const sliding = () =>
      document.getAnimations().some((each) => canMove(each) && each.effect.getComputedTiming().endTime <= 1000);
    await new Promise((resolve) => later(resolve, MILLISECONDS_TO_DWELL));
    for (let frames = 0; frames < 60 && sliding(); frames++) await nextFrame();
    await giveFrame();
  },
});
