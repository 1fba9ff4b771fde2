import { useState } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import { stage } from "./scene.js";

// A scene of one controlled widget: `draw` gets the value and its setter.
export const controlled = (initial, draw) => () => {
  let believed;
  function Application() {
    const [value, set] = useState(initial);
    believed = value;
    return draw(value, set);
  }
  flushSync(() => createRoot(stage).render(<Application />));
  return () => believed;
};

export const moved = (items, from, to) => items.toSpliced(from, 1).toSpliced(to, 0, items[from]);
