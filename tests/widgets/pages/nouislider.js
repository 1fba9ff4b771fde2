import noUiSlider from "nouislider";
import "nouislider/dist/nouislider.css";
import { put, show } from "../scene.js";

show({
  slider() {
    const track = put("<div style='width: 400px'></div>");
    track.insertAdjacentHTML("afterend", "<p style='width: 400px; text-align: center'>Middle</p>");
    const widget = noUiSlider.create(track, { start: 20, step: 10, range: { min: 0, max: 100 }, handleAttributes: [{ "aria-label": "Budget" }] });
    return () => widget.get(true);
  },
});
