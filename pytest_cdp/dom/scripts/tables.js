// @ts-check
// Tables. An outline prints the rows of a table that holds data, and only the content of one that
// merely lays the page out.

const ROWS_OF_SURE_DATA = 20;
const CELLS_OF_SURE_DATA = 10;
const TABLE_ROLES = setOf("table grid treegrid");
const SECTION_ORDER = ["caption", "thead", "tbody", "tfoot"];

// A head and a foot are shown in their places, wherever the source has them.
/** @param {Item[]} parts */
function inTableOrder(parts) {
  const sections = parts.filter((each) => each.tag !== "#text" && each.tag !== "colgroup");
  const isRegular = sections.every(
    ({ tag }) => tag === "tbody" || (SECTION_ORDER.includes(tag) && sections.filter((each) => each.tag === tag).length === 1),
  );
  return isRegular ? sections.sort((a, b) => SECTION_ORDER.indexOf(a.tag) - SECTION_ORDER.indexOf(b.tag)) : parts;
}

/** @param {Item} item */
function holdsData(item) {
  /** @type {HTMLTableElement} */
  const table = item.node;
  const { summary, rules, role } = item.attributes;
  if (item.unrendered || item.boxless || item.display === "contents" || role !== undefined || summary || rules || table.isContentEditable) return true;
  if (table.querySelector(":scope > :is(caption, thead, tfoot, colgroup, col)")) return true;
  if (table.rows.length >= ROWS_OF_SURE_DATA) return true;
  const rows = [...table.rows];
  if (!rows.length || (rows.length === 1 && rows[0].cells.length === 1)) return false;
  const cells = rows.flatMap((row) => [...row.cells]);
  if (cells.some((cell) => cell.localName === "th" || cell.headers || cell.abbr || cell.axis || attribute(cell, "scope"))) return true;
  return looksLikeData(item, cells.filter((cell) => cell.offsetWidth >= 1 && cell.offsetHeight >= 1 && styleOf(cell).display !== "inline"));
}

// With nothing in the markup to go by, ruled or coloured cells and striped rows are taken for data.
/** @param {Item} table @param {HTMLTableCellElement[]} cells */
function looksLikeData({ style }, cells) {
  if (cells.some((cell) => styleOf(cell).emptyCells === "hide")) return true;
  if (cells.length < 2) return false;
  const spaced = style.borderSpacing.split(" ").every((length) => parseFloat(length) > 0);
  const sides = cells.map((cell) => bordersOf(cell, style.borderCollapse === "collapse"));
  const boxed = sides.filter(([top, right, bottom, left]) => (top && bottom) || (left && right));
  const coloured = cells.filter((cell) => {
    const { backgroundColor } = styleOf(cell);
    return spaced && backgroundColor !== style.backgroundColor && !isClear(backgroundColor);
  });
  const half = Math.floor(cells.length / 2);
  if (Math.max(boxed.length, coloured.length) >= Math.min(half, CELLS_OF_SURE_DATA)) return true;
  if ([0, 1, 2, 3].some((side) => sides.filter((each) => each[side]).length >= half)) return true;
  const rows = [...new Set(cells.map(parentOf))].filter((row, i) => i < 5 && row.rowIndex === i);
  const colours = rows.map((row) => styleOf(row).backgroundColor);
  return colours.length > 2 && colours.every((colour, i) => (colour === colours[0]) === (i % 2 === 0));
}

// Top, right, bottom and left. A collapsed border may come from a neighbour, a row or the table.
/** @param {HTMLTableCellElement} cell @param {boolean} collapsed */
function bordersOf(cell, collapsed) {
  /** @type {(element: Element | null | undefined, side: string) => boolean} */
  const has = (element, side) => Boolean(element) && parseFloat(styleOf(element).getPropertyValue(`border-${side}-width`)) > 0;
  if (!collapsed) return ["top", "right", "bottom", "left"].map((side) => has(cell, side));
  const row = parentOf(cell);
  const table = row.closest("table");
  /** @type {(step: number, side: string, facing: string) => boolean} */
  const level = (step, side, facing) => {
    const next = table.rows[row.rowIndex + step];
    return has(cell, side) || has(row, side) || (next ? has(next, facing) || has(next.cells[cell.cellIndex], facing) : has(table, side));
  };
  /** @type {(step: number, side: string, facing: string) => boolean} */
  const upright = (step, side, facing) => {
    const next = row.cells[cell.cellIndex + step];
    return has(cell, side) || (next ? has(next, facing) : has(row, side) || has(table, side));
  };
  return [level(-1, "top", "bottom"), upright(1, "right", "left"), level(1, "bottom", "top"), upright(-1, "left", "right")];
}

/** @param {Item} item */
function headerRole({ node, attributes }) {
  const scope = attributes.scope?.toLowerCase() ?? "";
  if (/^(row|col)(group)?$/.test(scope)) return scope[0] === "r" ? "rowheader" : "columnheader";
  const { previousSibling, nextSibling } = node;
  if (is(previousSibling, "th") && is(nextSibling, "th")) return "columnheader";
  // The corner between the row headers and the column headers is often an empty cell.
  const { firstElementChild: first, lastElementChild: last } = parentNodeOf(node);
  const near = [previousSibling, nextSibling, first, last, first.nextElementSibling, last.previousElementSibling];
  return near.some((each) => is(each, "td") && each.hasChildNodes()) ? "rowheader" : "columnheader";
}

// The role of a table's own tag. With `always`, it is the one that ARIA gives, data or not.
/** @param {Item} item @param {boolean} always @returns {string} */
function tablePartRole(item, always) {
  if (item.tag === "table") return always || (item.holdsData ??= holdsData(item)) ? "table" : "layout";
  let table = item.parent;
  while (table && table.tag !== "table" && !TABLE_ROLES.has(explicitRole(table))) table = table.parent;
  const around = table ? roleOf(table) : "";
  if (around === "none") return "none";
  if (around === "layout" && !always) return /^t[rdh]$/.test(item.tag) ? "layout" : "generic";
  if (around !== "layout" && !TABLE_ROLES.has(around)) return "generic";
  if (item.tag !== "td" && item.tag !== "th") return item.tag === "tr" ? "row" : "rowgroup";
  const row = above(item);
  if (!/^(row|layout)$/.test(roleOf(row))) return roleOf(row) === "none" ? "none" : "generic";
  return item.tag === "th" ? headerRole(item) : around.endsWith("grid") ? "gridcell" : "cell";
}
