import { useEffect } from "preact/hooks";
import { request } from "../net/api.js";
import { useShared } from "../shell/shared.js";

/** @import { Me } from "./players" */

/** @type {Me | null} */
let me = null;
let asked = false;
/** @type {Set<(next: Me | null) => void>} */
const listeners = new Set();

/** @param {Me} next */
function become(next) {
  me = next;
  for (const listener of listeners) listener(me);
}

/** The visitor's public id and nickname, or null until the server has said. */
export function useMe() {
  useEffect(() => {
    if (asked) return;
    asked = true;
    request("/api/me").then(become, () => {
      asked = false;
    });
  }, []);
  return useShared(() => me, listeners);
}

/**
 * @param {string} name
 * @returns {Promise<string>} as it will be shown
 */
export async function chooseName(name) {
  const named = await request("/api/me/name", JSON.stringify({ name }));
  become(named);
  return named.name;
}
