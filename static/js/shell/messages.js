const TOAST_MS = 3500;

// Nothing outside an open dialog shows above it, or can take the focus.
const foreground = () => document.querySelector("dialog[open]") ?? document.body;

/**
 * Says something to screen readers only.
 * @param {string} text
 */
export function announce(text) {
  document.getElementById("announcer")?.replaceChildren(text);
}

/**
 * Shows a passing remark, and says it.
 * @param {string} text
 */
export function toast(text) {
  document.querySelector(".toast")?.remove();
  const element = Object.assign(document.createElement("p"), { className: "toast", textContent: text });
  element.setAttribute("aria-hidden", "true");
  foreground().append(element);
  setTimeout(() => element.remove(), TOAST_MS);
  announce(text);
}

/**
 * For a promise's `catch`: shows why a request failed.
 * @param {Error} error
 */
export const complain = (error) => toast(error.message);

/**
 * A page served over plain HTTP has no clipboard, but can still copy what is selected.
 * @param {string} text
 */
function copyBySelecting(text) {
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  const field = Object.assign(document.createElement("textarea"), { className: "unseen", value: text, readOnly: true });
  foreground().append(field);
  field.focus({ preventScroll: true });
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  focused?.focus({ preventScroll: true });
  return copied;
}

/**
 * @param {string} text
 * @param {string} [name] what it is, such as "Link"
 */
export async function copyText(text, name = "Text") {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    if (!copyBySelecting(text)) return void prompt(`Copy this ${name.toLowerCase()}`, text);
  }
  toast(`${name} copied`);
}
