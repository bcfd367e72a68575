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

/** @param {string} path */
export async function copyLink(path) {
  const address = new URL(path, location.href).href;
  try {
    await navigator.clipboard.writeText(address);
    toast("Link copied");
  } catch {
    // Pages served over plain HTTP have no clipboard.
    prompt("Copy this link", address);
  }
}
