import { Autocomplete, MenuItem, Slider, Switch, TextField } from "@mui/material";
import { DateField, LocalizationProvider } from "@mui/x-date-pickers";
import { AdapterDayjs } from "@mui/x-date-pickers/AdapterDayjs";
import { controlled } from "../react-scene.jsx";
import { CITIES, show } from "../scene.js";

const date = (sections) =>
  controlled(null, (_, set) => (
    <LocalizationProvider dateAdapter={AdapterDayjs}>
      <DateField label="Arrival" enableAccessibleFieldDOMStructure={sections} onChange={(day) => set(day?.format("YYYY-MM-DD"))} />
    </LocalizationProvider>
  ));

show({
  select: controlled("", (city, set) => (
    <TextField select fullWidth label="City" value={city} onChange={(event) => set(event.target.value)}>
      {CITIES.map((each) => <MenuItem key={each} value={each}>{each}</MenuItem>)}
    </TextField>
  )),
  complete: controlled(null, (city, set) => (
    <Autocomplete options={CITIES} value={city} onChange={(_, to) => set(to)} renderInput={(props) => <TextField {...props} label="City" />} />
  )),
  switch: controlled(false, (on, set) => <Switch inputProps={{ "aria-label": "Breakfast" }} checked={on} onChange={(_, to) => set(to)} />),
  slider: controlled(20, (value, set) => <Slider aria-label="Budget" value={value} onChange={(_, to) => set(to)} />),
  date: date(false),
  sections: date(true),
});
