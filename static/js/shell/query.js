import { useShared } from "./shared.js";

/** @typedef {Record<string, string | number | null | undefined>} Changes null, undefined or "" removes a setting */

// Browsers limit how often a page may rewrite its address, and scrubbing would pass that limit.
const REWRITE_EVERY_MS = 350;
// Servers refuse a long address, so a large maze or position goes after the #, which they are not sent.
const LONGEST_SENT = 500;

/** @param {string} address */
const settingsIn = (address) => Object.fromEntries(new URLSearchParams(address.replace("#", "&")));

/** @type {Record<string, string | undefined>} */
let query = settingsIn(location.search + location.hash);
/** @type {Set<(next: typeof query) => void>} */
const listeners = new Set();
let rewrittenAt = -Infinity;
let rewriteTimer = 0;

/**
 * @param {string} path
 * @param {Changes} settings
 */
export function link(path, settings) {
  const [search, fragment] = [new URLSearchParams(), new URLSearchParams()];
  for (const [key, value] of Object.entries(settings)) {
    const text = String(value ?? "");
    if (text) (text.length > LONGEST_SENT ? fragment : search).set(key, text);
  }
  return `${path}${search.size > 0 ? `?${search}` : ""}${fragment.size > 0 ? `#${fragment}` : ""}`;
}

function rewriteAddress() {
  rewrittenAt = performance.now();
  history.replaceState(null, "", link(location.pathname, query));
}

/** @param {Changes} changes */
export function setQuery(changes) {
  query = settingsIn(link("", { ...query, ...changes }));
  for (const listener of listeners) listener(query);
  clearTimeout(rewriteTimer);
  const wait = rewrittenAt + REWRITE_EVERY_MS - performance.now();
  if (wait <= 0 || "match" in changes) rewriteAddress();
  else rewriteTimer = setTimeout(rewriteAddress, wait);
}

/** The page's settings. They live in the query string, so every screen can be linked and reloaded. */
export const useQuery = () => useShared(() => query, listeners);

/**
 * A setting as a whole number, or null if it is absent or anything else.
 * @param {string | undefined} text
 */
export const wholeNumber = (text) => (text !== undefined && /^\d+$/.test(text) ? Number(text) : null);

/**
 * The address of a match from its first move.
 * @param {string} match
 */
export const replayOf = (match) => `/match/${match}?move=0`;
