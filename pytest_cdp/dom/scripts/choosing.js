// Selects and file inputs.

const labelOfOption = (option) => squash(option.label);

function optionFor(select, { either, value, label, index }) {
  const options = [...select.options];
  const byValue = (wanted) => options.find((option) => option.value === wanted);
  const byLabel = (wanted) => options.find((option) => labelOfOption(option) === squash(wanted));
  if (either !== undefined) return byValue(either) ?? byLabel(either);
  if (index !== undefined) return options[index];
  return value !== undefined ? byValue(value) : byLabel(label);
}

function isInert(element) {
  const modal = document.querySelector(":modal");
  return Boolean(modal && !holds(modal, element)) || lineage(element).some((each) => each.inert);
}

let uploading = null;

Object.assign(api, {
  async selectOptions(element, wanted, force) {
    await giveFrame();
    const select = controlOf(element);
    if (!is(select, "select")) {
      return { why: `no select: it is ${describe(select)}; click it and its option`, never: true };
    }
    const mirror = !force && mirrorOf(select);
    const why = !force && (whyHidden(mirror || select) ?? (isDisabled(select) ? "disabled" : null));
    if (why) return { why, forcible: true };
    if (wanted.length !== 1 && !select.multiple) {
      return { why: `a single select, and was given ${wanted.length} options`, never: true };
    }
    const options = wanted.map((each) => optionFor(select, each));
    const missing = options.findIndex((option) => !option || is(option, ":disabled"));
    if (missing >= 0) {
      const choices = [...select.options].map((o) => [labelOfOption(o), o.value, is(o, ":disabled")]);
      return { missing, disabled: Boolean(options[missing]), choices };
    }
    const reached = mirror ? !isInert(mirror) : takeFocus(select);
    if (!reached && !force) return { why: "not taking the focus; is a modal dialog open?", forcible: true };
    const asked = [...select.options].filter((o) => options.includes(o)).map((o) => o.value);
    for (const option of select.options) option.selected = options.includes(option);
    announce(select);
    return { asked, key: keyOf(select), mirror: mirror ? keyOf(mirror) : null };
  },

  // Some widgets write to their select and never read it, so they keep the old choice.
  async mirrors(mirrorKey, selectKey) {
    const [mirror, select] = [mirrorKey, selectKey].map(api.element);
    const follows = () => !mirror?.isConnected || !select || showsLabels(mirror, chosenLabels(select));
    for (let frames = 0; frames < 6 && !follows(); frames++) await nextFrame();
    return follows();
  },

  async selectedValues(key) {
    await nextTask();
    const select = api.element(key);
    return select && [...select.selectedOptions].map((option) => option.value);
  },

  // The file input that the element is or labels, or null.
  fileInput(element) {
    const input = controlOf(element);
    return is(input, "input[type=file]") ? keyOf(input) : null;
  },

  // A chooser's input is often made on the spot and never put in the page.
  adoptChooser: (input) => keyOf((uploading = { input }).input),

  readyFiles(key, count) {
    const input = elementOf(key);
    if (isDisabled(input)) return { why: "disabled" };
    if (count > 1 && !input.multiple) {
      return { why: `a chooser of one file, and was given ${count}`, never: true };
    }
    // Pages empty the input as soon as they have its files, so they are counted on arrival.
    const seen = (uploading = { input, arrived: null });
    const note = () => (seen.arrived = input.files.length);
    input.addEventListener("input", note, { once: true, capture: true });
    if (!count) {
      input.value = "";
      announce(input);
    }
    return {};
  },

  uploadTarget: () => uploading.input,
  filesArrived: () => uploading.arrived ?? uploading.input.files.length,
});
