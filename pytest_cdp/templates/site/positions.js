// @ts-check
// Tells the site, whenever that changes, at which point each element with an id can be seen.
{
  let told = "";

  /** @param {Element} element */
  const pointOn = (element) =>
    [...element.getClientRects()]
      .map((box) => [Math.round(box.left + box.width / 2), Math.round(box.top + box.height / 2)])
      .find(([x, y]) => element.contains(document.elementFromPoint(x, y)));

  const tell = () => {
    const points = [...document.querySelectorAll("[id]")].map((each) => [`#${each.id}`, pointOn(each)]);
    const now = JSON.stringify(Object.fromEntries(points));
    if (now === told || document.hidden) return;
    const request = new XMLHttpRequest();
    request.open("POST", "/positions", false);
    request.send((told = now));
  };

  if (window === top) {
    addEventListener("load", tell);
    setInterval(tell, 50);
  }
}
