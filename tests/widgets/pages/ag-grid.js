import { AllCommunityModule, createGrid } from "ag-grid-community";
import { CITIES, put, show } from "../scene.js";

show({
  grid() {
    const rowData = CITIES.map((city) => ({ city }));
    const options = { rowData, columnDefs: [{ field: "city", editable: true }] };
    createGrid(put('<div style="height: 300px"></div>'), options, { modules: [AllCommunityModule] });
    return () => rowData.map((row) => row.city);
  },
});
