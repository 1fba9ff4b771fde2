// @ts-check
// Sends a synthetic event of the class that its type calls for. It runs in the page's own world,
// where the objects in `init` live.

/** @type {(target: EventTarget, given: [string, object]) => void} */
(target, [type, init]) => {
  const classes = {
    MouseEvent: /^(mouse(?!wheel)|(aux|dbl)?click$|contextmenu$)/,
    PointerEvent: /pointer/,
    KeyboardEvent: /^key(down|up|press)$/,
    TouchEvent: /^touch/,
    FocusEvent: /^(focus(in|out)?|blur)$/,
    DragEvent: /^(drag(start|end|over|enter|leave|exit)?|drop)$/,
    WheelEvent: /^wheel$/,
    DeviceOrientationEvent: /^deviceorientation/,
    DeviceMotionEvent: /^devicemotion$/,
  };
  const name = Object.entries(classes).find(([, types]) => types.test(type))?.[0] ?? "Event";
  /** @type {any} */
  const options = { bubbles: true, cancelable: true, composed: true, ...init };
  for (const list of name === "TouchEvent" ? ["touches", "targetTouches", "changedTouches"] : []) {
    options[list] = options[list]?.map((/** @type {any} */ each) => (each instanceof Touch ? each : new Touch({ target, ...each })));
  }
  target.dispatchEvent(new (Reflect.get(window, name) ?? Event)(type, options));
};
