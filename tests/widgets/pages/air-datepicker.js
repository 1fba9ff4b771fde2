import AirDatepicker from "air-datepicker";
import "air-datepicker/air-datepicker.css";
import english from "air-datepicker/locale/en";
import { field, show } from "../scene.js";

show({
  calendar() {
    const widget = new AirDatepicker(field("Day"), { locale: english.default ?? english, startDate: new Date(2031, 6, 1) });
    return () => widget.selectedDates.map((day) => widget.formatDate(day, "yyyy-MM-dd"))[0];
  },
});
