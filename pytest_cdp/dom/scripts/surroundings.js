// @ts-check
// An outline joins the text of many elements into one line. This tells where a part stands in it.

const MAKES_A_LINE = `${NAMES_ITS_CONTENT}, td, th, li, [role=cell], [role=gridcell]`;

/**
 * The elements whose lines this one's text went into, each with the text before it. The first has
 * that line somewhere in its outline. The others are named after it, as a heading is after its link.
 * @param {Element} element
 */
function surroundings(element) {
  const around = lineage(parentOf(element));
  const block = around.findIndex((each) => !/^(inline|contents)/.test(styleOf(each).display));
  const line = around.findIndex((each) => is(each, MAKES_A_LINE));
  const first = line >= 0 ? line : block;
  const hosts = around.filter((each, index) => index === first || (index > first && is(each, MAKES_A_LINE)));
  return hosts.map((host) => {
    const range = new Range();
    range.setStart(host, 0);
    range.setEndBefore(element);
    return { host: keyOf(host), before: range.toString().slice(-200) };
  });
}

api.surroundings = surroundings;
