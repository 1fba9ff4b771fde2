// Whether the page is still busy with what an action set off.

let ownTimers = 0;
let ownFrames = 0;

function onFrame(callback) {
  ownFrames++;
  return requestAnimationFrame(callback);
}

function later(callback, milliseconds) {
  ownTimers++;
  return setTimeout(callback, milliseconds);
}

// In a sandbox that allows no scripts, our timers and listeners do not run either.
const scriptless = matchMedia("(scripting: none)").matches;

const nextTask = async () => scriptless || new Promise((resolve) => later(resolve, 0));

// A frame that is out of sight, or a minimized window, draws nothing.
const nextFrame = () =>
  new Promise((resolve) => {
    onFrame(resolve);
    later(resolve, 100);
  });

// Timer ids count up through a document's life and all worlds share them, so one of our own
// tells how many the page has set, with no need to wrap its setTimeout.
function pageTimers() {
  const id = later(() => {}, 0);
  clearTimeout(id);
  return id - ownTimers;
}

// The same holds for requestAnimationFrame.
function pageFrames() {
  const id = onFrame(() => {});
  cancelAnimationFrame(id);
  return id - ownFrames;
}

const ALL_CHANGES = { subtree: true, childList: true, attributes: true, characterData: true };
let changed = false;
let timersSeen = 0;
let oldAnimations = new WeakSet();
const observer = new MutationObserver((records) => {
  changed ||= records.some((record) => ![...record.addedNodes, ...record.removedNodes].includes(banner));
});

function observeAll() {
  observer.observe(document, ALL_CHANGES);
  for (const element of descendants(document)) {
    if (shadowOf(element)) observer.observe(shadowOf(element), ALL_CHANGES);
  }
}

Object.assign(api, {
  nextTask,

  watchActivity() {
    observeAll();
    changed = false;
    timersSeen = pageTimers();
    oldAnimations = new WeakSet(document.getAnimations());
  },

  // What has happened since the last call, up to two frames from now.
  async activity() {
    if (scriptless) return { changed: false, timers: false };
    observeAll();
    await nextFrame();
    await nextFrame();
    const animating = document.getAnimations().some(
      (animation) =>
        !oldAnimations.has(animation) &&
        animation.playState === "running" &&
        animation.effect.getComputedTiming().endTime <= 1000,
    );
    const timers = pageTimers();
    const seen = { changed: changed || animating, timers: timers > timersSeen };
    [changed, timersSeen] = [false, timers];
    return seen;
  },

  stopWatching: () => observer.disconnect(),
});
