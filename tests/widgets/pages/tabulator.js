import { TabulatorFull } from "tabulator-tables";
import "tabulator-tables/dist/css/tabulator.css";
import { CITIES, put, show } from "../scene.js";

show({
  async grid() {
    const columns = [{ title: "City", field: "city", editor: "input", width: 200 }];
    const table = new TabulatorFull(put("<div></div>"), { data: CITIES.map((city) => ({ city })), columns });
    await new Promise((resolve) => table.on("tableBuilt", resolve));
    return () => table.getData().map((row) => row.city);
  },
});
