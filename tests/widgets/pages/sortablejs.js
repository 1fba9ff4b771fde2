import Sortable from "sortablejs";
import { cityList, show } from "../scene.js";

const sortable = (options) => () => {
  let move = null;
  Sortable.create(cityList(), { ...options, onEnd: ({ oldIndex, newIndex }) => (move = [oldIndex, newIndex]) });
  return () => move;
};

show({ native: sortable({ animation: 200 }), emulated: sortable({ forceFallback: true }), delayed: sortable({ delay: 150 }) });
