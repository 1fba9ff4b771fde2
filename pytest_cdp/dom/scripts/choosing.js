// Selects and file inputs.

const labelOfOption = (option) => squash(option.label);

function optionFor(select, { either, value, label, index, key }) {
  const options = [...select.options];
  const byValue = (wanted) => options.find((option) => option.value === wanted);
  const byLabel = (wanted) => options.find((option) => labelOfOption(option) === squash(wanted));
  if (either !== undefined) return byValue(either) ?? byLabel(either);
  if (key !== undefined) return options.find((option) => option === elementOf(key));
  if (index !== undefined) return options[index];
  return value !== undefined ? byValue(value) : byLabel(label);
}

// The first of the options that cannot be chosen, with those that there are; or null.
function missingAmong(select, options) {
  const missing = options.findIndex((option) => !option || is(option, ":disabled"));
  if (missing < 0) return null;
  const choices = [...select.options].map((o) => [labelOfOption(o), o.value, is(o, ":disabled")]);
  return { missing, disabled: Boolean(options[missing]), choices };
}

// Each file has a `name`, a `type`, and its `content` in Base64.
function transferOf(files) {
  const transfer = new DataTransfer();
  for (const { name, type, content } of files) {
    const text = atob(content);
    transfer.items.add(new File([new Uint8Array(text.length).map((_, i) => text.charCodeAt(i))], name, { type }));
  }
  return transfer;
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
    const missing = missingAmong(select, options);
    if (missing) return missing;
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

  readyFiles(key, count, { folder, evenDisabled }) {
    const input = elementOf(key);
    if (!evenDisabled && isDisabled(input)) return { why: "disabled" };
    if (folder && !input.webkitdirectory) {
      const phrase = "File input does not support directories, pass individual files instead";
      return { why: "a chooser of files, and was given a folder", phrase, never: true };
    }
    if (count > 1 && !input.multiple) {
      const phrase = "Non-multiple file input can only accept single file";
      return { why: `a chooser of one file, and was given ${count}`, phrase, never: true };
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

  giveFiles(files) {
    uploading.input.files = transferOf(files).files;
    announce(uploading.input);
  },

  // As if dragged in from outside the browser. False if the element does not take drops.
  drop(element, { x, y }, files, data) {
    const dataTransfer = transferOf(files);
    for (const [type, text] of Object.entries(data)) dataTransfer.setData(type, text);
    const init = { dataTransfer, clientX: x, clientY: y, bubbles: true, cancelable: true, composed: true };
    const send = (type) => element.dispatchEvent(new DragEvent(type, init));
    send("dragenter");
    const accepted = !send("dragover");
    send(accepted ? "drop" : "dragleave");
    return accepted;
  },

  // A folder is listed in the background, and only then do its files arrive.
  folderArrived: () => uploading.arrived !== null,
  uploadTarget: () => uploading.input,
  filesArrived: () => uploading.arrived ?? uploading.input.files.length,
});
