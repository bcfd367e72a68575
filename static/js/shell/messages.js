const TOAST_MS = 3500;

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
  // Nothing outside a dialog shows above it.
  (document.querySelector("dialog[open]") ?? document.body).append(element);
  setTimeout(() => element.remove(), TOAST_MS);
  announce(text);
}

/**
 * For a promise's `catch`: shows why a request failed.
 * @param {Error} error
 */
export const complain = (error) => toast(error.message);

/**
 * @param {string} text
 * @param {string} name what it is, such as "Link"
 */
export async function copyText(text, name) {
  try {
    await navigator.clipboard.writeText(text);
    toast(`${name} copied`);
  } catch {
    // Pages served over plain HTTP have no clipboard.
    prompt(`Copy this ${name.toLowerCase()}`, text);
  }
}

/** @param {string} path */
export const copyLink = (path) => copyText(new URL(path, location.href).href, "Link");
