// @ts-check
// Giving the page its turn between two actions. Chromium delivers some events only with the next
// frame (a dialog's `close`, `scroll`, the calls of observers) and lets input jump that queue.
// No person is that quick, so pages are not written for it.

// By then, whatever an input asked of the next frame has happened.
const MILLISECONDS_OF_AN_AFTERMATH = 250;

/** @type {Promise<unknown> | null} */
let owedFrame = null;
/** @type {{ state: string, at: number } | null} */
let lastInput = null;

function oweFrame() {
  // Observers are called after the frame's callbacks, some of them in a task of their own.
  owedFrame ??= new Promise(onFrame).then(nextTask).then(() => (owedFrame = null));
}

// Counters and fields rewrite their text at every input, and that queues no event.
/** @param {MutationRecord} record */
function changesOnlyText({ type, attributeName, addedNodes, removedNodes }) {
  if (type === "attributes") return attributeName === "value";
  return [...addedNodes, ...removedNodes].every((node) => node instanceof Text || is(node, "pytest-cdp-step"));
}

const requestsAndScroll = () => String([pageTimers(), pageFrames(), scrollX, scrollY]);

function noteInput() {
  lastInput = { state: lastInput?.state ?? requestsAndScroll(), at: performance.now() };
}

function watchInput() {
  // document.open() removes listeners; adding one twice does nothing.
  for (const type of ["pointerdown", "pointerup", "keydown", "beforeinput"]) {
    addEventListener(type, noteInput, { capture: true, passive: true });
  }
  addEventListener("beforetoggle", oweFrame, true);
}

// Returns at once unless the page has changed since its last frame, or has just answered an input
// with a timer, a request for a frame or a scroll.
async function giveFrame() {
  if (scriptless) return;
  watchInput();
  const recent = lastInput && performance.now() - lastInput.at < MILLISECONDS_OF_AN_AFTERMATH;
  if (recent && lastInput?.state !== requestsAndScroll()) {
    noteRequests();
    oweFrame();
  }
  lastInput = null;
  if (!owedFrame) return;
  // A busy machine is late with its frames; a frame that is out of sight draws none at all.
  const patience = window === top && !document.hidden ? 500 : 100;
  await Promise.race([owedFrame, new Promise((resolve) => later(resolve, patience))]);
}

api.giveFrame = giveFrame;
