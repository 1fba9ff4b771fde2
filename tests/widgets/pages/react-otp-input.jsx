import OtpInput from "react-otp-input";
import { controlled } from "../react-scene.jsx";
import { show } from "../scene.js";

show({ code: controlled("", (code, set) => <OtpInput value={code} onChange={set} numInputs={5} renderInput={(props) => <input {...props} />} />) });
