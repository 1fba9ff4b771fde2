// The request is synchronous, so that the record has an event before the tool has its answer.
for (const type of ["mousedown", "click", "keydown", "input", "change", "submit"]) {
  addEventListener(type, (event) => {
    const target = event.composedPath()[0];
    const request = new XMLHttpRequest();
    request.open("POST", "/events", false);
    request.send(JSON.stringify({
      type,
      page: location.pathname,
      target: target.id || target.localName,
      trusted: event.isTrusted,
      key: event.key,
      value: typeof target.value === "string" ? target.value : null,
    }));
  }, true);
}
