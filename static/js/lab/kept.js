import { useRef } from "preact/hooks";

/**
 * The latest answer that came. It outlasts a refusal, so that the page stays and the setting can be mended.
 * @template T
 * @param {T | null} value
 */
export function useKept(value) {
  const kept = useRef(value);
  kept.current = value ?? kept.current;
  return kept.current;
}
