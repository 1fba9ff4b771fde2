import { DatePicker, Input, InputNumber, Segmented, Select } from "antd";
import { controlled } from "../react-scene.jsx";
import { CITIES, show } from "../scene.js";

const options = CITIES.map((value) => ({ value }));
const select = (initial, props) =>
  controlled(initial, (value, set) => <Select aria-label="City" style={{ width: 240 }} options={options} value={value} onChange={set} {...props} />);

show({
  select: select("Bergen"),
  search: select("Bergen", { showSearch: true }),
  multiple: select(["Bergen"], { mode: "multiple" }),
  date: controlled(null, (_, set) => <DatePicker aria-label="Day" onChange={(_, text) => set(text)} />),
  code: controlled("", (_, set) => <Input.OTP length={5} onChange={set} />),
  number: controlled(3, (value, set) => <InputNumber aria-label="Guests" value={value} onChange={set} />),
  segments: controlled("Bergen", (value, set) => <Segmented options={CITIES} value={value} onChange={set} />),
});
