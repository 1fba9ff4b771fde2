import flatpickr from "flatpickr";
import "flatpickr/dist/flatpickr.css";
import { field, show } from "../scene.js";

const picker = (allowInput) => () => {
  const widget = flatpickr(field("Day"), { defaultDate: "2031-07-01", allowInput });
  return () => widget.formatDate(widget.selectedDates[0], "Y-m-d");
};

show({ calendar: picker(false), typed: picker(true) });
