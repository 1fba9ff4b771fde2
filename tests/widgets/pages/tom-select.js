import TomSelect from "tom-select";
import "tom-select/dist/css/tom-select.css";
import { citySelect, show } from "../scene.js";

show({
  single() {
    const widget = new TomSelect(citySelect());
    return () => widget.getValue();
  },
});
