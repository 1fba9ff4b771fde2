import Cleave from "cleave.js";
import { field, show } from "../scene.js";

const formatted = (label, options) => () => {
  const widget = new Cleave(field(label), options);
  return () => widget.getRawValue();
};

show({
  card: formatted("Card", { creditCard: true }),
  invoice: formatted("Invoice", { prefix: "INV", delimiter: "-", blocks: [3, 4] }),
  time: formatted("Time", { time: true, timePattern: ["h", "m"] }),
});
