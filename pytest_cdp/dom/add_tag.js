// @ts-check
// Adds a script or a style sheet to the document, and gives its element once it has loaded.

/** @param {{name: string, attributes: Record<string, string>, text: string | null}} tag */
async ({ name, attributes, text }) => {
  const element = document.createElement(name);
  for (const key in attributes) element.setAttribute(key, attributes[key]);
  if (text !== null) element.append(text);
  const ended = new Promise((resolve) => {
    element.onload = () => resolve(true);
    element.onerror = () => resolve(false);
  });
  (document.head ?? document.documentElement).append(element);
  const loads = text === null || (name === "style" && text.includes("@import"));
  if (loads && !(await ended)) {
    const what = name === "script" ? "script" : "style sheet";
    const { src, href } = /** @type {{src?: string, href?: string}} */ (element);
    throw `Failed to load ${what} at ${src ?? href ?? "an @import"}`;
  }
  return element;
};
