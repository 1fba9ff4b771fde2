import { CITIES, put } from "./scene.js";

export const cityOptions = (tag) => CITIES.map((city) => `<${tag} value=${city}>${city}</${tag}>`).join("");

// A scene of one web component, which is believed by one of its properties.
export const component = (html, property) => async () => {
  const element = put(html);
  await customElements.whenDefined(element.localName);
  await (element.updateComplete ?? element.componentOnReady());
  return () => element[property];
};
