import { useShared } from "./shared.js";

/** @typedef {Record<string, string | number | null | undefined>} Changes null, undefined or "" removes a setting */

// Browsers limit how often a page may rewrite its address, and scrubbing would pass that limit.
const REWRITE_EVERY_MS = 350;

/** @type {Record<string, string | undefined>} */
let query = Object.fromEntries(new URLSearchParams(location.search));
/** @type {Set<(next: typeof query) => void>} */
const listeners = new Set();
let rewrittenAt = -Infinity;
let rewriteTimer = 0;

/**
 * @param {string} path
 * @param {Changes} settings
 */
export function link(path, settings) {
  const search = new URLSearchParams();
  for (const [key, value] of Object.entries(settings)) {
    if (value !== null && value !== undefined && value !== "") search.set(key, String(value));
  }
  return search.size > 0 ? `${path}?${search}` : path;
}

function rewriteAddress() {
  rewrittenAt = performance.now();
  history.replaceState(null, "", link(location.pathname, query));
}

/** @param {Changes} changes */
export function setQuery(changes) {
  query = Object.fromEntries(new URLSearchParams(link("", { ...query, ...changes })));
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
