// The request is synchronous, so that the record has an event before the tool has its answer.
function report(event) {
  const request = new XMLHttpRequest();
  request.open("POST", "/events", false);
  request.send(JSON.stringify({ page: location.pathname, ...event }));
}

function note(subject, value) {
  report({ type: "note", target: subject, trusted: true, value: String(value) });
}

for (const type of ["mousedown", "click", "keydown", "input", "change", "submit"]) {
  addEventListener(type, (event) => {
    const target = event.composedPath()[0];
    const value = target.isContentEditable ? target.innerText : target.value;
    report({
      type,
      target: target.id || target.localName,
      trusted: event.isTrusted,
      key: event.key,
      value: typeof value === "string" ? value : null,
    });
  }, true);
}
