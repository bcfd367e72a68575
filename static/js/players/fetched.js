import { useAnswer } from "../net/answer.js";
import { request } from "../net/api.js";

/** @import { Answer } from "../net/answer.js" */

/**
 * What the server has at an address. Its value is null while that is not known.
 * @template T
 * @param {string | null} path
 * @param {unknown} [version] asks again when it changes
 * @returns {Answer<T>}
 */
export function useFetched(path, version) {
  const answer = useAnswer((asked) => request(asked.path), path === null ? null : { path, version });
  return { ...answer, value: answer.fresh ? answer.value : null };
}
