// Watches a gesture as it arrives. The page can change between our last look and the press;
// a press that would then land elsewhere is swallowed whole.

const GESTURE = [
  "pointerdown", "mousedown", "pointerup", "mouseup", "click", "dblclick", "auxclick", "contextmenu",
];
let guarding = null;

function listen(types, listener) {
  const control = new AbortController();
  for (const type of types) {
    addEventListener(type, listener, { capture: true, signal: control.signal });
  }
  return () => control.abort();
}

// Why a target that took the press will get no click, unless that is its own doing: menus and
// options act on the press, and then hide or cover themselves.
function whyClickIsLost(target, press, x, y) {
  if (!target.isConnected) {
    const twin = lineage(elementAt(x, y)).some((each) => describe(each) === press.looks);
    return twin || press.blurred ? "was replaced or removed" : null;
  }
  if (isDisabled(target)) return "was disabled";
  if (landsOn(target, x, y)) return null;
  if (whyNotDrawn(target)) return press.blurred ? "was hidden" : null;
  if (hasMoved(target, press.place)) return "moved away";
  return press.blurred ? "was covered" : null;
}

const standingOf = (element) => [parentNodeOf(element), element.previousElementSibling];

Object.assign(api, {
  guard(element) {
    guarding?.stop();
    const target = pointerTarget(element);
    const seen = { pressed: scriptless, missed: null, lost: null, refused: false };
    const press = { standing: standingOf(target), event: null, blurred: false, released: false };
    const unlisten = listen([...GESTURE, "change", "blur", "dragend"], (event) => {
      const { type, clientX: x, clientY: y } = event;
      if (!event.isTrusted) return;
      if (type === "dragend") {
        // A sortable list moves the item during the drag, and needs no drop.
        const stayed = standingOf(target).every((each, i) => each === press.standing[i]);
        seen.refused = stayed && event.dataTransfer.dropEffect === "none";
      } else if (!GESTURE.includes(type)) {
        // The press has been handled, the target is still there, and now another field is left.
        press.blurred ||= press.event?.eventPhase === Event.NONE && landsOn(target, press.event.x, press.event.y);
      } else {
        if (!seen.pressed && !seen.missed) {
          Object.assign(press, { place: placeOf(target), looks: describe(target) });
          if (target.isConnected && landsOn(target, x, y)) seen.pressed = true;
          else seen.missed = target.isConnected ? whyMissed(target, x, y) : "being replaced";
        }
        press.event = event;
        if (seen.missed) {
          event.preventDefault();
          event.stopImmediatePropagation();
        } else if (type === "pointerup" && !press.released) {
          press.released = true;
          seen.lost = whyClickIsLost(target, press, x, y);
        }
      }
    });
    const stop = () => {
      unlisten();
      guarding.open = false;
    };
    guarding = { seen, stop, open: true };
  },

  async verdict() {
    await nextTask();
    guarding.stop();
    return guarding.seen;
  },
});
