// Scrolling with the wheel, and measuring how far it went.

const pageScroller = () => document.scrollingElement ?? document.documentElement;

function scrolls(element, dx, dy) {
  const root = element === pageScroller();
  if (!root && is(element, "html")) return false;
  const { overflowX, overflowY } = styleOf(element);
  const allows = (overflow) => root || ["auto", "scroll"].includes(overflow);
  return (
    (dx !== 0 && allows(overflowX) && element.scrollWidth > element.clientWidth) ||
    (dy !== 0 && allows(overflowY) && element.scrollHeight > element.clientHeight)
  );
}

const scrollerOf = (element, dx, dy) =>
  lineage(element).find((each) => scrolls(each, dx, dy)) ?? pageScroller();

// Many applications keep the page still and scroll a pane that fills most of it.
function mainScroller(dx, dy) {
  if (scrolls(pageScroller(), dx, dy)) return pageScroller();
  const area = (element) => element.clientWidth * element.clientHeight;
  const panes = descendants(document).filter(
    (element) => area(element) > (innerWidth * innerHeight) / 2 && scrolls(element, dx, dy),
  );
  return panes.sort((a, b) => area(b) - area(a))[0] ?? pageScroller();
}

const offsetOf = (scroller) => [scroller.scrollLeft, scroller.scrollTop];

// How far it can go, so that the rest of a turn does not scroll what is around it.
function travel(scroller, dx, dy) {
  const clamp = (delta, offset, room, reversed) =>
    Math.max((reversed ? -room : 0) - offset, Math.min(delta, (reversed ? 0 : room) - offset));
  const { direction, flexDirection } = styleOf(scroller);
  const [left, top] = offsetOf(scroller);
  return [
    clamp(dx, left, scroller.scrollWidth - scroller.clientWidth, direction === "rtl"),
    clamp(dy, top, scroller.scrollHeight - scroller.clientHeight, flexDirection === "column-reverse"),
  ];
}

Object.assign(api, {
  // The scroller, the distance that it can go, and a point at which the wheel reaches it.
  readyScroll(element, dx, dy) {
    const why = element !== document && whyNotDrawn(element);
    if (why) return { why };
    const scroller = element === document ? mainScroller(dx, dy) : scrollerOf(element, dx, dy);
    const root = scroller === pageScroller();
    if (!root) scroller.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
    const view = onScreen();
    const viewport = SPOTS.flatMap((x) => SPOTS.map((y) => [view.x + x * view.width, view.y + y * view.height]));
    const spot = (root ? viewport : spotsOn(scroller)).find(([x, y]) => {
      const hit = elementAt(x, y);
      return hit && !api.isFrame(hit) && scrollerOf(hit, dx, dy) === scroller;
    });
    if (!spot && !root) {
      return { why: whyMissed(scroller, ...(spotsOn(scroller)[0] ?? [-1, -1])) };
    }
    const [x, y] = spot ?? viewport[0];
    return { key: keyOf(scroller), ...spotAt(x, y), from: offsetOf(scroller), by: travel(scroller, dx, dy) };
  },

  // The distance from `from`, once the scroller has arrived, has come to rest, or never started.
  async scrolled(scroller, from, by) {
    const moved = () => offsetOf(scroller).map((now, i) => now - from[i]);
    for (let last = "", resting = 0; ; ) {
      await nextFrame();
      const now = moved();
      resting = String(now) === last ? resting + 1 : 0;
      last = String(now);
      const arrived = now.every((distance, i) => Math.abs(distance - by[i]) < 1);
      if (resting >= (arrived ? 1 : now.some(Boolean) ? 6 : 30)) return now;
    }
  },
});
