import AutoNumeric from "autonumeric";
import { field, show } from "../scene.js";

show({
  price() {
    const widget = new AutoNumeric(field("Price"), 12, { currencySymbol: " €", currencySymbolPlacement: "s" });
    return () => widget.getNumber();
  },
});
