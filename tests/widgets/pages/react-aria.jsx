import { DateField, DateInput, DateSegment, Input, NumberField, Switch } from "react-aria-components";
import { controlled } from "../react-scene.jsx";
import { show } from "../scene.js";

show({
  date: controlled(null, (_, set) => (
    <DateField aria-label="Arrival" onChange={(day) => set(day?.toString())}><DateInput>{(segment) => <DateSegment segment={segment} />}</DateInput></DateField>
  )),
  price: controlled(5, (price, set) => (
    <NumberField aria-label="Price" value={price} onChange={set} formatOptions={{ style: "currency", currency: "USD" }}><Input /></NumberField>
  )),
  switch: controlled(false, (on, set) => <Switch isSelected={on} onChange={set}>Breakfast</Switch>),
});
