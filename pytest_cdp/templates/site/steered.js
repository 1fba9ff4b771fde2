// @ts-check
// Runs the scripts that a check sends through the site, so that the tool need not evaluate them.
{
  const scripts = new EventSource("/steering");
  scripts.onmessage = (event) => {
    let outcome = "";
    try {
      (0, eval)(JSON.parse(event.data));
    } catch (error) {
      outcome = String(error);
    }
    fetch("/steering", { method: "POST", body: outcome, keepalive: true });
  };
  // A page that is kept for the back button would hold one of the browser's six connections.
  addEventListener("pagehide", () => scripts.close());
}
