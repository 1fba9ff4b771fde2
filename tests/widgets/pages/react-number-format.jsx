import { NumericFormat, PatternFormat } from "react-number-format";
import { controlled } from "../react-scene.jsx";
import { show } from "../scene.js";

show({
  rent: controlled(80, (rent, set) => (
    <NumericFormat aria-label="Rent" value={rent ?? ""} prefix="EUR " suffix=" a week" thousandSeparator onValueChange={(to) => set(to.floatValue ?? null)} />
  )),
  phone: controlled("2025550100", (phone, set) => (
    <PatternFormat aria-label="Phone" value={phone} format="+1 (###) ###-####" mask="_" allowEmptyFormatting onValueChange={(to) => set(to.value)} />
  )),
});
