import { OTPInput } from "input-otp";
import { controlled } from "../react-scene.jsx";
import { show } from "../scene.js";

const slot = ({ char }, key) => <span key={key} style={{ float: "left", width: 36, height: 36, border: "1px solid" }}>{char}</span>;

show({
  code: controlled("", (code, set) => (
    <OTPInput aria-label="Code" maxLength={5} value={code} onChange={set} render={({ slots }) => <div style={{ height: 38 }}>{slots.map(slot)}</div>} />
  )),
});
