// Whether the page has been at rest for the last two frames. If so, a click has no need to wait
// for two more to see that its target is still.

const FRAMES_TO_REST = 2;
// What moves with no script, and is not among getAnimations().
const SELF_MOVING = "marquee, animate, animateMotion, animateTransform";
const MOVES_NOTHING =
  /^(offset|computedOffset|easing|composite|background.*|outline.*|.*[cC]olor|.*Shadow|fill|stroke)$/;

// Long enough for the action that a search belongs to.
const MILLISECONDS_OF_A_SEARCH = 500;

let framesToRest = 0;
// Finding shadow roots takes a look at every element. A search by role can have just ruled them out.
let rootlessUntil = 0;
let requestsSeen = 0;
const watchedRoots = new WeakSet();
// What our own gesture changes is over with it, unless it set a timer or asked for a frame.
const stirrings = new MutationObserver((records) => {
  if (!guarding?.open) stir();
  if (records.some(({ addedNodes }) => addedNodes.length)) rootlessUntil = 0;
  if (!owedFrame && !records.every(changesOnlyText)) oweFrame();
});

function noteSearch(hasShadowRoots) {
  rootlessUntil = hasShadowRoots ? 0 : performance.now() + MILLISECONDS_OF_A_SEARCH;
}

function stir() {
  if (!framesToRest) onFrame(countDown);
  framesToRest = FRAMES_TO_REST;
}

function countDown() {
  if (--framesToRest) onFrame(countDown);
}

function watch(root) {
  // document.open() removes listeners; adding one twice does nothing.
  root.addEventListener("scroll", stir, { capture: true, passive: true });
  if (watchedRoots.has(root)) return;
  watchedRoots.add(root);
  stirrings.observe(root, ALL_CHANGES);
  watchPasswords(root);
  stir();
}

function noteRequests() {
  const requests = pageTimers() + pageFrames();
  if (requests !== requestsSeen) stir();
  requestsSeen = requests;
}

const canMove = (animation) =>
  animation.playState === "running" &&
  animation.effect.getKeyframes().flatMap(Object.keys).some((name) => !MOVES_NOTHING.test(name));

function isAtRest() {
  const roots = performance.now() < rootlessUntil ? [document] : treesUnder(document);
  roots.forEach(watch);
  noteRequests();
  const moves = (root) => root.getAnimations().some(canMove) || root.querySelector(SELF_MOVING);
  return !framesToRest && !roots.some(moves);
}

api.isAtRest = isAtRest;

if (!scriptless) {
  watch(document);
  noteRequests();
}
