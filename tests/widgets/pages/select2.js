import $ from "jquery";
import install from "select2";
import "select2/dist/css/select2.css";
import { citySelect, show } from "../scene.js";

install(window, $);

function enhanced(attributes) {
  const select = $(citySelect(attributes)).select2();
  return () => select.select2("data").map((option) => option.text);
}

show({ single: () => enhanced(), multiple: () => enhanced("multiple") });
