// @ts-check
// The review page: its filter, its keys and its sliders, and when it is served, its decisions.

(() => {
  /** @type {(root: ParentNode, css: string) => HTMLElement[]} */
  const all = (root, css) => /** @type {HTMLElement[]} */ ([...root.querySelectorAll(css)]);
  /** @type {(root: ParentNode, css: string) => HTMLElement} */
  const one = (root, css) => /** @type {HTMLElement} */ (root.querySelector(css));

  const filter = /** @type {HTMLInputElement} */ (one(document, "#filter"));
  const status = one(document, "#left");
  const isServed = Boolean(one(document, "#finish"));
  const sections = all(document, "section");
  // The outlines in full are left out, or a word of the menu would match every change.
  const searched = new Map(
    sections.map((section) => {
      const parts = all(section, "header > div, .members, .elements, ins, del");
      return [section, parts.map((part) => part.textContent).join(" ").toLowerCase()];
    }),
  );
  /** @type {HTMLElement | undefined} */
  let current;
  // Decisions go out one after the other, and a quick second key is for the next change.
  let queue = Promise.resolve();

  const waiting = () => sections.filter((each) => !each.hidden && !each.matches(".decided"));

  /** @param {HTMLElement | undefined} section */
  function choose(section, scroll = true) {
    current?.classList.remove("current");
    current = section;
    section?.classList.add("current");
    if (!scroll) return;
    section?.focus({ preventScroll: true });
    section?.scrollIntoView();
  }

  /** @param {1 | -1} direction */
  function neighbour(direction) {
    const at = current ? sections.indexOf(current) : -1;
    const beyond = waiting().filter((each) => (sections.indexOf(each) - at) * direction > 0);
    return beyond.at(direction > 0 ? 0 : -1);
  }

  function count() {
    const left = sections.filter((each) => !each.matches(".decided")).length;
    const shown = waiting().length;
    const changes = `${left} ${left === 1 ? "change" : "changes"}`;
    status.textContent = left ? `${changes} left${shown < left ? `, ${shown} shown` : ""}` : "All decided";
  }

  function applyFilter() {
    const words = filter.value.toLowerCase().split(/\s+/);
    for (const [section, text] of searched) section.hidden = !words.every((word) => text.includes(word));
    if (!current || current.hidden) choose(waiting()[0], false);
    count();
  }

  /**
   * @param {string} path
   * @param {string[]} ids
   * @returns {Promise<Record<string, string>>} By id, why a change could not be decided.
   */
  async function post(path, ids) {
    try {
      return await (await fetch(path, { method: "POST", body: JSON.stringify(ids) })).json();
    } catch {
      const why = "The review has ended. Start it again with: pytest-cdp review --web";
      return Object.fromEntries(ids.map((id) => [id, why]));
    }
  }

  /**
   * In one request, so that the page is laid out once however many there are.
   * @param {HTMLElement[]} chosen Sections.
   * @param {string} decision
   * @param {HTMLElement | null} [member] The only snapshot of the section that is meant.
   */
  async function decide(chosen, decision, member) {
    /** @param {HTMLElement} section */
    const meant = (section) => (member ? [member] : all(section, "[data-id]"));
    const ids = chosen.flatMap(meant).flatMap((each) => each.dataset.id ?? []);
    if (!ids.length) return;
    const problems = await post(decision, ids);
    const outcome = decision === "accept" ? "Accepted" : "Rejected";
    for (const section of chosen) {
      const refusals = new Set();
      for (const each of meant(section)) {
        const problem = problems[each.dataset.id ?? ""];
        if (problem) refusals.add(problem);
        else markDecided(each, outcome);
      }
      one(section, ".problem").textContent = [...refusals].join("\n");
      if (one(section, "[data-id]")) continue;
      const outcomes = new Set(all(section, "[data-outcome]").map((each) => each.dataset.outcome));
      one(section, ".outcome").textContent = [...outcomes].join(", ");
      section.classList.add("decided");
    }
    if (current?.matches(".decided")) choose(neighbour(1) ?? neighbour(-1));
    count();
  }

  /**
   * @param {HTMLElement} snapshot
   * @param {string} outcome
   */
  function markDecided(snapshot, outcome) {
    delete snapshot.dataset.id;
    snapshot.dataset.outcome = outcome;
    all(snapshot, "button").forEach((button) => button.remove());
    all(snapshot, ".outcome").forEach((label) => (label.textContent = outcome));
  }

  /** @param {() => Promise<void> | void} work */
  function enqueue(work) {
    queue = queue.then(work);
  }

  /** @param {HTMLInputElement} range */
  function slide(range) {
    range.closest("figure")?.style.setProperty("--at", `${range.value}%`);
  }

  /** @param {number} by */
  function nudge(by) {
    const range = current?.querySelector("input");
    if (!range) return;
    range.valueAsNumber += by;
    slide(range);
  }

  /** @param {string} decision */
  const decideCurrent = (decision) => (isServed && current ? decide([current], decision) : undefined);

  /** @type {Record<string, () => Promise<void> | void>} */
  const KEYS = {
    j: () => choose(neighbour(1) ?? current),
    k: () => choose(neighbour(-1) ?? current),
    a: () => decideCurrent("accept"),
    r: () => decideCurrent("reject"),
    s: () => void document.body.classList.toggle("beside"),
    ArrowLeft: () => nudge(-25),
    ArrowRight: () => nudge(25),
  };

  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (target === filter) {
      if (key === "Enter" || key === "Escape") {
        filter.blur();
        choose(waiting()[0]);
      }
    } else if (key === "/") {
      event.preventDefault();
      filter.focus();
    } else if (key in KEYS && !(target instanceof HTMLInputElement && key.startsWith("Arrow"))) {
      event.preventDefault();
      // A key that is held down must not decide what nobody has seen.
      if (!event.repeat || !"ar".includes(key)) enqueue(KEYS[key]);
    }
  });

  document.addEventListener("input", ({ target }) => {
    if (target === filter) applyFilter();
    else if (target instanceof HTMLInputElement) slide(target);
  });

  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLElement)) return;
    const section = target.closest("section");
    const { decision } = target.dataset;
    if (section && !section.matches(".decided")) choose(section, false);
    if (section && decision) enqueue(() => decide([section], decision, target.closest("li")));
    if (target.id === "all") {
      const shown = waiting();
      enqueue(() => decide(shown, "accept"));
    } else if (target.id === "finish") {
      enqueue(async () => {
        await post("finish", []);
        all(document, "button").forEach((button) => button.setAttribute("disabled", ""));
        status.textContent = "The review has ended. You can close this tab.";
      });
    }
  });

  applyFilter();
})();
