// @ts-check
// Which fields hold a password, also while a "Show password" button has made it readable.

const SECRET_FIELDS =
  "input[type=password], input[autocomplete~=current-password i], input[autocomplete~=new-password i]";
const formerPasswords = new WeakSet();

/** @param {MutationRecord[]} records */
function noteFormerPasswords(records) {
  for (const { target, oldValue } of records) {
    if (oldValue?.toLowerCase() === "password") formerPasswords.add(target);
  }
}

const typeChanges = new MutationObserver(noteFormerPasswords);

/** @param {Node} root */
function watchPasswords(root) {
  typeChanges.observe(root, { subtree: true, attributeFilter: ["type"], attributeOldValue: true });
}

/** @param {Element} element */
function isSecret(element) {
  noteFormerPasswords(typeChanges.takeRecords());
  const control = controlOf(element);
  return is(control, SECRET_FIELDS) || formerPasswords.has(control);
}

api.isSecret = isSecret;
