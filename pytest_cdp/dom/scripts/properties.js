// @ts-check
// An item's states, level and value.

const RANGE_ROLES = setOf("meter progressbar scrollbar separator slider spinbutton");
const CHECKABLE_ROLES = setOf("checkbox menuitemcheckbox menuitemradio option radio switch treeitem");
const NEVER_MIXED_ROLES = setOf("menuitemradio radio switch");
const SELECTABLE_ROLES = setOf("columnheader gridcell option row rowheader tab treeitem");
const EXPANDABLE_ROLES = setOf(
  "application button checkbox columnheader combobox gridcell link listitem menuitem menuitemcheckbox " +
    "menuitemradio row rowheader switch tab treeitem",
);
const REQUIRABLE_ROLES = setOf("columnheader combobox gridcell listbox radiogroup rowheader spinbutton textbox tree treegrid");
const TEXT_INPUTS = setOf("email number password search tel text url");
const FORM_TAGS = setOf("input select textarea");

/** @type {(item: Item) => boolean} */
const isNativeTextField = ({ tag, node }) => tag === "textarea" || (tag === "input" && TEXT_INPUTS.has(node.type));
/** @type {(item: Item) => boolean} */
const isTextField = (item) => isNativeTextField(item) || /^(textbox|searchbox)$/.test(explicitRole(item)) || isEditingHost(item);

/** @param {Item} item @returns {Item[]} */
function optionsOf(item) {
  return childrenOf(item).flatMap((each) => (each.tag === "#text" ? [] : roleOf(each) === "option" ? [each] : optionsOf(each)));
}

/** @param {Item} item */
function checkedOf(item) {
  const { tag, node, attributes } = item;
  const role = roleOf(item);
  if (!CHECKABLE_ROLES.has(role)) return "";
  const native = tag === "input" && /^(checkbox|radio)$/.test(node.type);
  const said = native ? (node.indeterminate && node.type === "checkbox" ? "mixed" : String(node.checked)) : attributes["aria-checked"];
  if (said?.toLowerCase() === "mixed") return NEVER_MIXED_ROLES.has(role) ? "" : "mixed";
  return ariaTrue(said) ? "checked" : "";
}

/** @param {Item} item */
function isSelected(item) {
  const { tag, node, attributes } = item;
  const role = roleOf(item);
  if (!SELECTABLE_ROLES.has(role)) return false;
  if (/^(row|columnheader|rowheader)$/.test(role) && !nearest(item, /^(grid|treegrid)$/)) return false;
  if (attributes["aria-selected"]) return ariaTrue(attributes["aria-selected"]);
  if (tag === "option") return node.selected && !is(node, ":disabled");
  // Where the page does not say what is selected, the selection follows the focus.
  const focused = activeIn(document);
  if (!/^(option|tab|treeitem)$/.test(role) || !focused) return false;
  const panels = role === "tab" ? namedIn(node, "aria-controls") : [];
  if (panels.some((panel) => explicitRole(itemOf(panel)) === "tabpanel" && holds(panel, focused))) return true;
  if (focused !== node && focused.ariaActiveDescendantElement !== node) return false;
  const widget = nearest(item, /^(listbox|tablist|tree)$/);
  if (!widget || ariaTrue(widget.attributes["aria-multiselectable"])) return false;
  /** @type {(each: Item) => boolean} */
  const says = (each) => Boolean(each.attributes["aria-selected"] || each.attributes["aria-checked"]) || (each.tag !== "#text" && childrenOf(each).some(says));
  return !says(widget);
}

/** @param {Item} item @param {RegExp} roles */
function nearest(item, roles) {
  let each = item.parent;
  while (each && !roles.test(roleOf(each))) each = each.parent;
  return each;
}

// True, false, or undefined for what does not open and close.
/** @param {Item} item */
function expandedOf(item) {
  const { node, attributes } = item;
  if (item.answer) return item.answer.details.states?.includes("expanded") || (item.answer.traits.includes("collapsed") ? false : undefined);
  // Chromium does not say whether its own summary is expanded.
  if (isSummary(item)) return above(item).node.open && parentNodeOf(node) === above(item).node;
  if (isMenuList(item)) return CSS.supports("selector(:open)") && is(node, ":open");
  if (!EXPANDABLE_ROLES.has(roleOf(item))) return undefined;
  const said = attributes["aria-expanded"];
  if (said && said !== "undefined") return ariaTrue(said);
  const popover = node.popoverTargetElement ?? node.commandForElement;
  return popover?.popover && !popover.contains(node) ? is(popover, ":popover-open") : undefined;
}

/** @param {Item} item */
function isInvalid(item) {
  const { tag, node, attributes } = item;
  if (attributes["aria-invalid"]) return ariaTrue(attributes["aria-invalid"]);
  if (!FORM_TAGS.has(tag) || !node.willValidate || node.validity.valid) return false;
  // A field that is merely still to be filled in is not wrong yet.
  return !(node.validity.valueMissing && isNativeTextField(item));
}

/** @param {Item} item */
function isShownDisabled(item) {
  const { tag, node } = item;
  if (tag !== "fieldset" && tag !== "optgroup" && (FOCUSABLE_TAGS.has(tag) || tag === "option") && is(node, ":disabled")) return true;
  if (ariaTrue(item.attributes["aria-disabled"])) return true;
  if (!isFocusable(item)) return false;
  for (let each = item.parent; each; each = each.parent) {
    if (each.tag === "button" && is(each.node, ":disabled")) return true;
    if (each.hasAria && each.attributes["aria-disabled"]) return ariaTrue(each.attributes["aria-disabled"]);
  }
  return false;
}

/** @param {Item} item */
function isReadOnly(item) {
  const { attributes } = item;
  if (!/^(textbox|gridcell)$/.test(roleOf(item)) || (item.tag === "input" && !isNativeTextField(item))) return false;
  if (isNativeTextField(item) && "readonly" in attributes) return true;
  return ariaTrue(attributes["aria-readonly"]);
}

// The states that are set, in any order.
/** @param {Item} item @returns {string[]} */
function statesOf(item) {
  const { tag, attributes } = item;
  if (tag === "audio" || tag === "video") return reading.ask(item.node)?.details.states ?? [];
  const isRequiredField = FORM_TAGS.has(tag) && "required" in attributes;
  if (item.answer) return [...(item.answer.details.states ?? []), ...(isRequiredField ? ["required"] : [])];
  const role = roleOf(item);
  let pressed = role === "button" && !isSummary(item) ? attributes["aria-pressed"] : undefined;
  if (pressed && tag === "input" && /^(checkbox|radio)$/.test(item.node.type)) pressed = String(item.node.checked);
  const required = isRequiredField || (REQUIRABLE_ROLES.has(role) && ariaTrue(attributes["aria-required"]));
  const disabled = isShownDisabled(item);
  return [
    checkedOf(item),
    pressed?.toLowerCase() === "mixed" ? "mixed" : ariaTrue(pressed) && "pressed",
    isSelected(item) && "selected",
    expandedOf(item) && "expanded",
    required && "required",
    isInvalid(item) && "invalid",
    disabled ? "disabled" : isReadOnly(item) && "readonly",
  ].filter((state) => typeof state === "string" && state !== "").map(String);
}

/** @param {Item} item @returns {number | undefined} */
function levelOf(item) {
  if (item.answer) return item.answer.details.level;
  const role = roleOf(item);
  const said = parseInt(item.attributes["aria-level"] ?? "");
  if (role === "heading") return said >= 1 && said <= 9 ? said : /^h[1-6]$/.test(item.tag) ? Number(item.tag[1]) : isSvg(item) ? undefined : 2;
  if (said >= 1) return said;
  if (role !== "treeitem") return undefined;
  let level = 1;
  for (let each = item.parent; each && roleOf(each) !== "tree"; each = each.parent) level += Number(roleOf(each) === "group");
  return level;
}

/** @param {Item} item */
function rangeValueOf(item) {
  const { tag, node, attributes } = item;
  const role = roleOf(item);
  if (role === "separator" && !isFocusable(item)) return undefined;
  const indeterminate = role === "progressbar" && !attributes["aria-valuenow"] && !(node.position >= 0);
  if (indeterminate) return undefined;
  if (attributes["aria-valuetext"]) return attributes["aria-valuetext"];
  const [now, min, max] = ["now", "min", "max"].map((bound) => parseFloat(attributes[`aria-value${bound}`] ?? ""));
  const [least, most] = role === "spinbutton" ? [-Infinity, Infinity] : [0, 100];
  const [low, high] = [Number.isNaN(min) ? least : min, Number.isNaN(max) ? most : max];
  if (!Number.isNaN(now)) return Math.fround(Math.max(Math.min(now, high), low));
  if (tag === "input") return Math.fround(node.valueAsNumber);
  if (tag === "meter" || tag === "progress") return Math.fround(node.value);
  return role === "spinbutton" ? 0 : role === "meter" ? low : Math.fround((low + high) / 2);
}

// A password leaves the page only as bullets.
/** @param {Item} item @param {Naming} [naming] @returns {string | number | undefined} */
function valueOfItem(item, naming) {
  const { tag, node } = item;
  if (item.answer) return item.answer.details.value;
  if (isNativeTextField(item)) {
    if (node.type === "password") return "•".repeat(node.value.length);
    // What has been typed is not the value if it is no number, or a domain that is spelt otherwise.
    const differs = node.validity.badInput || (node.type === "email" && node.value.includes("xn--"));
    return differs ? reading.ask(node)?.details.value : node.value && (item.attributes["aria-valuetext"] || node.value);
  }
  const role = roleOf(item);
  if (RANGE_ROLES.has(role)) return rangeValueOf(item);
  if (tag === "input") {
    if (node.type === "file") return node.files.length ? reading.ask(node)?.details.value : undefined;
    return /^(button|checkbox|image|radio|reset|submit)$/.test(node.type) ? undefined : node.value;
  }
  if (isMenuList(item)) {
    const [option] = node.selectedOptions;
    // A select with `appearance: base-select` draws the markup in its options.
    if (option?.firstElementChild) return reading.ask(node)?.details.value;
    return option && (attribute(option, "aria-label") ?? transformedLabel(item, option.label));
  }
  if (isTextField(item)) return node.innerText;
  return role === "combobox" && isFocusable(item) ? (naming ?? new Naming(item, false)).ofContent(item) : undefined;
}

/** @param {Item} select @param {string} label */
function transformedLabel(select, label) {
  return textStyleOf(select).transform === "none" ? label : (reading.ask(select.node)?.details.value ?? label);
}
