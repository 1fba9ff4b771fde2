import Choices from "choices.js";
import "choices.js/public/assets/styles/choices.css";
import { citySelect, show } from "../scene.js";

show({
  single() {
    const widget = new Choices(citySelect());
    return () => widget.getValue(true);
  },
});
