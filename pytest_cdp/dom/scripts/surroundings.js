// @ts-check
// An outline joins the text of many elements into one line. This tells where a part stands in it.

const MAKES_A_LINE = `${NAMES_ITS_CONTENT}, td, th, li, [role=cell], [role=gridcell]`;

/**
 * The element whose outline has the line that this one's text went into, and the text before it.
 * @param {Element} element
 */
function surroundings(element) {
  const around = lineage(parentOf(element));
  const block = around.findIndex((each) => !/^(inline|contents)/.test(styleOf(each).display));
  const host = around[Math.max(block, around.findIndex((each) => is(each, MAKES_A_LINE)))];
  if (!host) return null;
  const range = new Range();
  range.setStart(host, 0);
  range.setEndBefore(element);
  return { host: keyOf(host), before: range.toString().slice(-200) };
}

api.surroundings = surroundings;
