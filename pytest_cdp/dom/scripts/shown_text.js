// @ts-check
// Text as the layout shows it: with its white space collapsed, its case transformed, and what
// style sheets add to it.

/** @typedef {{spaces: string, transform: string, masked: boolean}} TextStyle */

const REPLACED = setOf("audio canvas embed iframe img input meter object progress select svg textarea video");
const CONTENT_TOKENS = /"(?:\\[^]|[^"\\])*"|[\w-]+\((?:"(?:\\[^]|[^"\\])*"|\([^)]*\)|[^)"])*\)|[\w-]+|\//g;

/** @type {(literal: string) => string} */
const cssString = (literal) =>
  literal.slice(1, -1).replace(/\\(?:([0-9a-f]{1,6}) ?|([^]))/gi, (_, hex, plain) => plain ?? String.fromCodePoint(parseInt(hex, 16)));

/** @type {(element: Element, token: string) => string} */
const textOfContentToken = (element, token) =>
  token[0] === '"' ? cssString(token) : token.startsWith("attr(") ? (attribute(element, token.slice(5, -1)) ?? "") : "";

/** @param {Item} item @param {"::before" | "::after"} pseudo */
function generatedPart(item, pseudo) {
  const style = getComputedStyle(item.node, pseudo);
  const { content } = style;
  if (content === "none" || content === "normal" || content === "" || style.display === "none") return null;
  const part = new Item(item.node, item, pseudo);
  Object.assign(part, { style, display: style.display, invisible: style.visibility !== "visible" });
  /** @type {string[]} */
  const tokens = content.match(CONTENT_TOKENS) ?? [];
  /** @type {(token: string) => string} */
  const textOfToken = (token) => textOfContentToken(item.node, token);
  const slash = tokens.indexOf("/");
  if (slash >= 0) {
    // What follows the slash is the alternative text, and stands for all of the content.
    const alt = tokens.slice(slash + 1).map(textOfToken).join("");
    part.attributes = { alt };
    part.role = /^(url|image-set|[\w-]*gradient)\(/.test(tokens[0]) ? "img" : "text";
    part.parts = [];
    return part;
  }
  const written = tokens.map(textOfToken).join("");
  // An empty block at the end of a block only clears floats.
  const isBlank = tokens.every((token) => token[0] === '"') && !written.trim();
  part.ariaHidden ||= isBlank && [item, part].every((each) => !/^(inline|contents)/.test(each.display));
  // Only the layout knows a counter's value, and which marks a quotation gets.
  const [counts, quotes] = [/^counters?\(/, /^(open|close)-quote/].map((kind) => tokens.some((token) => kind.test(token)));
  const pieces = (counts || quotes) && !part.hidden ? reading.ask(item.node, pseudo)?.texts : undefined;
  const data = pieces?.join("") ?? written;
  part.parts = data ? [Object.assign(newText(item.node, part, data), { index: 0, pieces })] : [];
  // Chromium leaves counters out of names. At the end of a line, the rest has lost its last space.
  if (counts && data) part.parts[0].attributes = { alt: written.trim() && data.endsWith(written.trimEnd()) ? written.trimEnd() : written };
  return part;
}

/** @param {Item} item @returns {TextStyle} */
function textStyleOf(item) {
  if (item.textStyle) return item.textStyle;
  if (!item.mayStyleText) return (item.textStyle = textStyleOf(above(item)));
  const style = item.plain ? styleOf(item.node) : item.style;
  return (item.textStyle = {
    spaces: style.whiteSpaceCollapse,
    transform: style.textTransform,
    masked: item.mayBeRare && style.getPropertyValue("-webkit-text-security") !== "none",
  });
}

/** @type {(item: Item) => Item} */
const above = (item) => /** @type {Item} */ (item.parent);
/** @type {(item: Item) => boolean} */
const isOutOfFlow = ({ style }) => style.float !== "none" || /absolute|fixed/.test(style.position);
/** @type {(item: Item) => boolean} */
const isInlineBox = (item) => !isBlock(item) && !REPLACED.has(item.tag);
/** @type {(item: Item) => boolean} */
const isAtomic = (item) => (item.display === "inline" ? REPLACED.has(item.tag) : /^inline|^math$/.test(item.display));

// The character next to an item on its line: "" at the line's end, and U+FFFC for a picture or the like.
/** @param {Item} item @param {1 | -1} step @returns {string} */
function characterBeside(item, step) {
  for (let at = item; at.parent; at = at.parent) {
    const found = firstCharacter(partsOf(at.parent), at.index + step, step);
    if (found !== undefined) return found;
    if (!isInlineBox(at.parent)) break;
  }
  return "";
}

// White space that comes later is collapsed into an earlier space, so forwards it does not count.
/** @param {Item[]} parts @param {number} from @param {1 | -1} step @returns {string | undefined} */
function firstCharacter(parts, from, step) {
  for (let i = from; i >= 0 && i < parts.length; i += step) {
    const part = parts[i];
    if (part.unrendered) continue;
    if (part.tag === "#text") {
      if (!part.data) continue;
      const { spaces } = textStyleOf(above(part));
      if (spaces === "preserve-breaks" && (step > 0 ? /^[ \t\r]*\n/ : /\n[ \t\r]*$/).test(part.data)) return "";
      const collapses = spaces === "collapse" || spaces === "preserve-breaks";
      if (step > 0 && collapses && !/[^ \t\n\r]/.test(part.data)) continue;
      const character = part.data[step > 0 ? 0 : part.data.length - 1];
      return collapses ? character.replace(/[\t\n\r]/, " ") : character === "\n" ? "" : character.replace(" ", "\xa0");
    }
    if (part.tag === "br") return "";
    if (isAtomic(part) || (part.role && part.tag[0] === ":" && part.attributes.alt !== undefined && isInlineBox(part))) return "\ufffc";
    if (!isInlineBox(part)) {
      if (isOutOfFlow(part)) continue;
      return "";
    }
    const inner = partsOf(part);
    const found = firstCharacter(inner, step > 0 ? 0 : inner.length - 1, step);
    if (found !== undefined) return found;
  }
  return undefined;
}

// The node before or after another in the source, from whatever level, or a pseudo-element there.
/** @param {Node} node @param {1 | -1} step @returns {Node | Item | null} */
function sourceNeighbour(node, step) {
  for (let at = node; ; at = parentNodeOf(at)) {
    const sibling = step > 0 ? nextSiblingOf(at) : previousSiblingOf(at);
    if (sibling || !(parentNodeOf(at) instanceof Element)) return sibling;
    const generated = partsOf(itemOf(parentNodeOf(at))).at(step > 0 ? -1 : 0);
    if (generated?.tag === (step > 0 ? "::after" : "::before")) return generated;
  }
}

// Chromium drops a text that is only a space unless there is inline content on both of its sides.
// It takes a comment or a hidden element there for the end of the line, and so joins two words.
/** @param {Node} space @param {1 | -1} step */
function isSpaceDropped(space, step) {
  let next = sourceNeighbour(space, step);
  for (let depth = 0; next && depth <= 3; depth++) {
    if (next instanceof Text) return !/[^ \t\n\r]/.test(next.data);
    /** @type {Item | null} */
    const item = next instanceof Element ? itemOf(next) : next instanceof Item ? next : null;
    if (!item || item.unrendered || item.display === "contents") return true;
    if (item.tag === "#text") return !/[^ \t\n\r]/.test(item.data);
    if (item.tag === "img" || item.tag === "wbr") return false;
    if (!isInlineBox(item) || item.tag === "br" || /cell|header/.test(explicitRole(item))) return true;
    const inner = boxesIn(item).at(step > 0 ? 0 : -1);
    next = inner ?? (item.tag[0] === ":" ? null : sourceNeighbour(item.node, step));
  }
  return false;
}

/** @param {Item} item @returns {Item[]} */
function boxesIn(item) {
  const drawn = partsOf(item).filter((each) => !each.unrendered && (each.tag !== "#text" || each.data));
  return drawn.flatMap((each) => (each.display === "contents" ? boxesIn(each) : each));
}

/** @param {Item} item @param {string} spaces */
function collapsedText(item, spaces) {
  if (spaces === "preserve" || spaces === "break-spaces") return item.data;
  if (!/[\t\n\r]|^ | $| {2}/.test(item.data)) return item.data;
  let text = item.data.replace(spaces === "collapse" ? /[ \t\n\r]+/g : /[ \t\r]+/g, " ").replace(/ ?\n ?/g, "\n");
  if (item.boxless) return text;
  if (text[0] === " " && !characterBeside(item, -1).replace(" ", "")) text = text.slice(1);
  if (text.endsWith(" ") && !characterBeside(item, 1)) text = text.slice(0, -1);
  return text;
}

/** @param {Item} item @param {string} text @param {string} transform */
function transformedText(item, text, transform) {
  if (transform === "capitalize") {
    const before = characterBeside(item, -1);
    const words = [...new Intl.Segmenter(undefined, { granularity: "word" }).segment(before + text)];
    /** @type {(first: string) => string} */
    const capital = (first) => (first.toUpperCase().length === first.length ? first.toUpperCase() : first);
    return words.map(({ segment }) => segment.replace(/^./u, capital)).join("").slice(before.length);
  }
  const plain = transform === "uppercase" || transform === "lowercase";
  // These languages have rules of their own for capitals.
  if (plain && !is(above(item).node, ":lang(tr), :lang(az), :lang(el), :lang(lt)")) {
    return transform === "uppercase" ? text.toUpperCase() : text.toLowerCase();
  }
  return (item.node instanceof Text && text.trim() && reading.ask(item.node)?.name) || text;
}

/** @param {Item} item */
function shownText(item) {
  if (item.text !== undefined) return item.text;
  if (item.unrendered) return (item.text = item.data);
  const { spaces, transform, masked } = textStyleOf(above(item));
  const text = collapsedText(item, spaces);
  if (text === " " && !/^(preserve|break-spaces)$/.test(spaces) && item.node instanceof Text && !item.boxless) {
    const between = sourceNeighbour(item.node, -1) && sourceNeighbour(item.node, 1);
    if (between && (isSpaceDropped(item.node, -1) || isSpaceDropped(item.node, 1))) return (item.text = "");
  }
  // Chromium's tree has a generated line break as a space.
  if (!(item.node instanceof Text) && above(item).tag[0] === ":" && text.includes("\n")) return (item.text = text.replaceAll("\n", " "));
  if (masked) return (item.text = text.replace(/[^]/gu, "•"));
  if (item.boxless) return (item.text = text);
  return (item.text = transform === "none" ? withFirstLetter(item, text) : transformedText(item, text, transform));
}

// Reading the style of ::first-letter takes time, so that is done only where it could matter.
/** @param {Item} item @param {string} text */
function withFirstLetter(item, text) {
  if (!above(item).mayBeRare || !/^[\p{P}\s]*\p{Ll}/u.test(text) || characterBeside(item, -1)) return text;
  let block = item;
  do {
    if (partsOf(above(block)).find((each) => !each.unrendered && (each.tag !== "#text" || each.data.trim())) !== block) return text;
    block = above(block);
  } while (block.parent && isInlineBox(block));
  const capital = !/flex|grid/.test(block.display) && /uppercase|capitalize/.test(getComputedStyle(block.node, "::first-letter").textTransform);
  return capital ? text.replace(/\p{Ll}/u, (first) => first.toUpperCase()) : text;
}
