// Watches a gesture as it arrives. The page can change between our last look and the press;
// a press that would then land elsewhere is swallowed whole.

const GESTURE = [
  "pointerdown", "mousedown", "pointerup", "mouseup", "click", "dblclick", "auxclick", "contextmenu",
  "touchstart", "touchend",
];
let guarding = null;

function listen(types, listener) {
  const control = new AbortController();
  for (const type of types) {
    addEventListener(type, listener, { capture: true, signal: control.signal });
  }
  return () => control.abort();
}

const expansionOf = (target) => attribute(lineage(target).find((each) => is(each, PRESSABLE)) ?? target, "aria-expanded");

const STATES = ["aria-selected", "aria-checked", "aria-pressed", "aria-current"];
const contentOf = (box) => JSON.stringify([
  box.textContent,
  [box, ...box.querySelectorAll("*")].map((each) => STATES.map((name) => attribute(each, name))),
]);

// Whether the page claimed the press and then drew the widget anew with another text or choice, as
// a calendar does. What it took out of the page still shows how things were.
function showsTheResult(target, twin, press) {
  const old = lineage(target);
  const fresh = lineage(twin)[old.length - 1];
  return Boolean(press.down?.defaultPrevented && fresh) && contentOf(old.at(-1)) !== contentOf(fresh);
}

// Why a target that took the press will get no click, unless that is its own doing: menus and
// options act on the press, and then expand, hide or cover themselves.
function whyClickIsLost(target, press, x, y) {
  if (!target.isConnected) {
    const twin = lineage(elementAt(x, y)).find((each) => describe(each) === press.looks);
    return press.blurred || (twin && !showsTheResult(target, twin, press)) ? "was replaced or removed" : null;
  }
  if (expansionOf(target) !== press.expansion) return null;
  if (isDisabled(target)) return "was disabled";
  if (landsOn(target, x, y)) return null;
  if (whyNotDrawn(target)) return press.blurred ? "was hidden" : null;
  if (hasMoved(target, press.place)) return "moved away";
  return press.blurred ? "was covered" : null;
}

// The ancestor that has captured the pointer, and so gets the click in the target's stead. That is
// no loss if the target is just a part of it: a button's caption, or a slider's track.
function captorOf(target, { pointerId, pointerType }) {
  const line = lineage(target);
  const captor = pointerType === "mouse" && line.slice(1).find((each) => each.hasPointerCapture(pointerId));
  if (!captor) return null;
  const slider = "[role=slider], input[type=range]";
  const control = line.find((each) => is(each, `${PRESSABLE}, [onclick]`));
  if (control && holds(control, captor)) return null;
  const slides = control && holds(captor, control) ? is(control, slider) : captor.querySelector(slider);
  return slides ? null : captor;
}

// What a click on a face changes in the control behind it, if the face passes the click on.
const responseOf = (control) => String([attribute(control, "aria-expanded"), control.checked, control.value]);

const standingOf = (element) => [parentNodeOf(element), element.previousElementSibling];

// `target` is what the pointer goes to for the element. `whyOff` says why a point misses it.
function watchGesture(element, target, { whyOff, gesture }) {
  guarding?.stop();
  const seen = { pressed: scriptless, missed: null, lost: null, refused: false };
  const press = { standing: standingOf(target), event: null, blurred: false, released: false, touches: [] };
  const changes = new MutationObserver(() => (press.answered = true));
  const unlisten = listen([...gesture, "change", "blur", "dragstart", "dragend"], (event) => {
    const { type, clientX: x, clientY: y } = event;
    if (!event.isTrusted) return;
    if (type === "dragstart") {
      press.start = event;
      for (const root of [document, target.getRootNode()]) changes.observe(root, ALL_CHANGES);
    } else if (type === "dragend") {
      // A sortable list moves the item during the drag, and needs no drop.
      const stayed = standingOf(target).every((each, i) => each === press.standing[i]);
      seen.refused = stayed && event.dataTransfer.dropEffect === "none";
    } else if (!gesture.includes(type)) {
      // The press has been handled, the target is still there, and now another field is left.
      press.blurred ||= press.event?.eventPhase === Event.NONE && landsOn(target, press.event.x, press.event.y);
    } else {
      if (!seen.pressed && !seen.missed) {
        Object.assign(press, { place: placeOf(target), looks: describe(target), expansion: expansionOf(target) });
        seen.missed = target.isConnected ? (whyOff(x, y) ?? null) : "being replaced";
        seen.pressed = !seen.missed;
        // A face that lies on a transparent control is surely its own. Any other is a guess.
        const guessed = target === element
          ? !landsDirectlyOn(target, x, y) && !transparentAround(element)
          : !is(target, "label") && !is(element, "select");
        if (seen.pressed && guessed) Object.assign(press, { face: elementAt(x, y), response: responseOf(element) });
      }
      if (type.startsWith("touch")) press.touches.push(event);
      else press.event = event;
      if (type === "pointerdown" || (type === "mousedown" && !press.down?.defaultPrevented)) press.down = event;
      press.clicked ||= type === "click";
      if (seen.missed) {
        event.preventDefault();
        event.stopImmediatePropagation();
      } else if (type === "pointerup" && !press.released) {
        press.released = true;
        const captor = captorOf(target, event);
        seen.lost = captor ? `lost the pointer to ${describe(captor)}, which captured it` : whyClickIsLost(target, press, x, y);
      }
    }
  });
  const stop = () => {
    unlisten();
    changes.disconnect();
    guarding.open = false;
  };
  guarding = { element, seen, press, stop, open: true };
}

Object.assign(api, {
  guard(element) {
    const target = pointerTarget(element);
    const whyOff = (x, y) => (landsOn(target, x, y) ? null : whyMissed(target, x, y));
    watchGesture(element, target, { whyOff, gesture: GESTURE });
  },

  isDragging: () => Boolean(guarding?.open && guarding.press.start && !guarding.press.start.defaultPrevented),

  async verdict() {
    const { element, seen, press, stop } = guarding;
    const until = async (done, frames) => {
      while (!done() && frames--) await nextFrame();
    };
    await nextTask();
    // The click of a tap follows the touch, later still on a page that a double tap would zoom.
    await until(() => press.clicked || !press.touches.length || press.touches.some((each) => each.defaultPrevented), 30);
    stop();
    // Libraries that drag by mouse cancel the browser's drag too, but then they move something.
    seen.cancelled = press.start?.defaultPrevented && is(press.start.target, "[draggable=true]") && !press.answered;
    if (press.face) {
      const responded = () => !element.isConnected || hasFocus(element) || responseOf(element) !== press.response;
      await until(responded, 6);
      if (!responded()) seen.kept = describe(press.face);
    }
    return seen;
  },
});
