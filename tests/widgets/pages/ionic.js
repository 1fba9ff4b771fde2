import "@ionic/core/css/core.css";
import { component } from "../component-scene.js";
import { load, show } from "../scene.js";

load("@ionic/core/dist/ionic/ionic.esm.js", "module");

show({
  input: component("<ion-input label=Guest label-placement=floating fill=outline></ion-input>", "value"),
  switch: component("<ion-toggle>Breakfast</ion-toggle>", "checked"),
  code: component("<ion-input-otp length=5></ion-input-otp>", "value"),
});
