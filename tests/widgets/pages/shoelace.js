import "@shoelace-style/shoelace/dist/components/checkbox/checkbox.js";
import "@shoelace-style/shoelace/dist/components/input/input.js";
import "@shoelace-style/shoelace/dist/components/option/option.js";
import "@shoelace-style/shoelace/dist/components/select/select.js";
import "@shoelace-style/shoelace/dist/themes/light.css";
import { cityOptions, component } from "../component-scene.js";
import { show } from "../scene.js";

show({
  select: component(`<sl-select label=City>${cityOptions("sl-option")}</sl-select>`, "value"),
  checkbox: component("<sl-checkbox>Breakfast</sl-checkbox>", "checked"),
  input: component("<sl-input label=Guest></sl-input>", "value"),
});
