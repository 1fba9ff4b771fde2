import dragula from "dragula";
import "dragula/dist/dragula.css";
import { cityList, show, stage, textsIn } from "../scene.js";

show({
  lists() {
    const cities = cityList();
    stage.insertAdjacentHTML("beforeend", '<section aria-label=Trip style="height: 120px; width: 240px; border: 1px solid"></section>');
    const trip = stage.lastElementChild;
    let planned = [];
    dragula([cities, trip]).on("drop", () => (planned = textsIn(trip)));
    return () => planned;
  },
});
