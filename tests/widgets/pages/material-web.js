import "@material/web/select/outlined-select.js";
import "@material/web/select/select-option.js";
import "@material/web/slider/slider.js";
import "@material/web/switch/switch.js";
import "@material/web/textfield/outlined-text-field.js";
import { cityOptions, component } from "../component-scene.js";
import { show } from "../scene.js";

show({
  select: component(`<md-outlined-select label=City>${cityOptions("md-select-option")}</md-outlined-select>`, "value"),
  switch: component("<md-switch aria-label=Breakfast></md-switch>", "selected"),
  input: component("<md-outlined-text-field label=Guest></md-outlined-text-field>", "value"),
  slider: component("<md-slider aria-label=Budget value=20></md-slider>", "value"),
});
