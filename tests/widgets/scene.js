// What the gallery's pages share. A page shows the scene that its query names, and a scene returns
// a function that tells what the application believes. Tests judge by that alone.

export const CITIES = ["Bergen", "Lisbon", "Osaka", "Quito"];
export const stage = document.getElementById("stage");

export async function show(scenes) {
  window.belief = await scenes[location.search.slice(1)]();
}

export function put(html) {
  stage.innerHTML = html;
  return stage.firstElementChild;
}

export const citySelect = (attributes = "") =>
  put(`<select id=city aria-label=City style="width: 240px" ${attributes}>${CITIES.map((city) => `<option>${city}`).join("")}</select>`);

export const cityList = () =>
  put(`<div style="width: 240px">${CITIES.map((city) => `<div style="padding: 14px; border: 1px solid; cursor: grab">${city}</div>`).join("")}</div>`);

export const field = (label) => put(`<input aria-label="${label}" style="width: 240px">`);
export const textsIn = (list) => [...list.children].map((item) => item.textContent);

// For libraries that fetch their own parts, and so are not bundled.
export const load = (path, type = "") =>
  new Promise((onload) => document.head.append(Object.assign(document.createElement("script"), { src: `/node_modules/${path}`, type, onload })));
