import Select from "react-select";
import { controlled } from "../react-scene.jsx";
import { CITIES, show } from "../scene.js";

const option = (city) => city && { label: city, value: city };
const select = (initial, isSearchable) =>
  controlled(initial, (city, set) => (
    <Select aria-label="City" options={CITIES.map(option)} value={option(city)} onChange={(to) => set(to.value)} isSearchable={isSearchable} />
  ));

show({ search: select(null, true), plain: select("Bergen", false) });
