import Inputmask from "inputmask";
import { field, show } from "../scene.js";

const masked = (label, options) => () => {
  const mask = new Inputmask(options).mask(field(label));
  return () => mask.unmaskedvalue();
};

show({ plate: masked("Plate", { mask: "AA-9999" }), price: masked("Price", { alias: "currency", prefix: "$ " }) });
