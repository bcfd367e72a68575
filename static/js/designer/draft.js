import { useRef, useState } from "preact/hooks";
import { setQuery } from "../shell/query.js";
import { codeOf } from "./level.js";

/** @import { Level } from "./level.js" */

/**
 * @callback Edit
 * @param {(level: Level) => Level} change
 * @param {string} [gesture] changes in a row with the same gesture make one edit
 * @returns {void}
 */

/**
 * The level in hand and those before it, newest first. The address always holds the newest.
 * @param {() => Level} first
 */
export function useDraft(first) {
  const [versions, setVersions] = useState(() => [first()]);
  // A stroke changes several cells between two renders.
  const newest = useRef({ versions, gesture: "" });

  /** @type {(next: Level[], gesture: string) => void} */
  function keep(next, gesture) {
    newest.current = { versions: next, gesture };
    setVersions(next);
    setQuery({ level: codeOf(next[0]) });
  }

  /** @type {Edit} */
  function edit(change, gesture = "") {
    const { versions: now, gesture: last } = newest.current;
    const level = change(now[0]);
    if (codeOf(level) === codeOf(now[0]) && level.name === now[0].name) return;
    keep([level, ...now.slice(gesture && gesture === last ? 1 : 0)], gesture);
  }

  return { versions, edit, undo: versions.length > 1 ? () => keep(versions.slice(1), "") : undefined };
}
