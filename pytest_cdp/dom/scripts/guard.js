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

Object.assign(api, {
  guard(element) {
    guarding?.stop();
    const target = pointerTarget(element);
    const seen = (guarding = { pressed: scriptless, missed: null, slipped: false, dragged: false });
    let place;
    seen.stop = listen([...GESTURE, "dragstart", "dragend"], (event) => {
      if (!event.isTrusted) return;
      const { type, clientX: x, clientY: y } = event;
      if (type === "dragstart") seen.dragged = true;
      if (type === "dragend") seen.refused = event.dataTransfer.dropEffect === "none";
      if (!GESTURE.includes(type)) return;
      if (!seen.pressed && !seen.missed) {
        place = placeOf(target);
        if (target.isConnected && landsOn(target, x, y)) seen.pressed = true;
        else seen.missed = target.isConnected ? whyMissed(target, x, y) : "being replaced";
      }
      if (seen.missed) {
        event.preventDefault();
        event.stopImmediatePropagation();
      } else if (type === "pointerup" && !seen.released) {
        seen.released = true;
        const gone = !target.isConnected || whyNotDrawn(target);
        seen.slipped = !gone && hasMoved(target, place) && !landsOn(target, x, y);
      }
    });
  },

  async verdict() {
    await nextTask();
    const { stop, ...seen } = guarding;
    stop();
    return seen;
  },
});
