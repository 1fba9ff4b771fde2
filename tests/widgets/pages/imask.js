import IMask from "imask";
import { field, show } from "../scene.js";

function masked(label, options, initial) {
  const mask = IMask(field(label), options);
  mask.unmaskedValue = initial;
  return () => mask.unmaskedValue;
}

show({
  phone: () => masked("Phone", { mask: "+47 000 00 000", lazy: false }, "11122333"),
  weight: () => masked("Weight", { mask: "num kg", lazy: false, blocks: { num: { mask: Number, thousandsSeparator: " " } } }, "70"),
});
