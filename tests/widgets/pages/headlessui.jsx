import { Dialog, DialogPanel, Listbox, ListboxButton, ListboxOption, ListboxOptions } from "@headlessui/react";
import { controlled } from "../react-scene.jsx";
import { CITIES, show } from "../scene.js";

show({
  dialog: controlled("new", (step, set) => (
    <>
      <button onClick={() => set("asked")}>Book</button>
      <Dialog open={step === "asked"} onClose={() => set("dropped")} aria-label="Booking">
        <DialogPanel style={{ position: "fixed", inset: 80, background: "white" }}><button onClick={() => set("booked")}>Confirm</button></DialogPanel>
      </Dialog>
    </>
  )),
  listbox: controlled("Bergen", (city, set) => (
    <Listbox value={city} onChange={set}>
      <ListboxButton>City</ListboxButton>
      <ListboxOptions>{CITIES.map((each) => <ListboxOption key={each} value={each}>{each}</ListboxOption>)}</ListboxOptions>
    </Listbox>
  )),
});
