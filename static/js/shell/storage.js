// Preferences kept in this browser. Storage may be blocked or full, and the arcade works without it.

/** @param {string} key */
export function recall(key) {
  try {
    return localStorage.getItem(`qcade.${key}`);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(`qcade.${key}`, value);
  } catch {
    // The preference then lasts until the page is left.
  }
}

export function forgetAll() {
  try {
    for (const key of Object.keys(localStorage)) if (key.startsWith("qcade.")) localStorage.removeItem(key);
  } catch {
    // Nothing was kept.
  }
}
