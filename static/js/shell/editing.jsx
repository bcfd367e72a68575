// What the games' position editors are made of.

import { useRef } from "preact/hooks";
import { useQuery } from "./query.js";

/** @import { ComponentChildren } from "preact" */

/**
 * The "key: value" lines of position text.
 * @param {string} text
 * @param {RegExp} [dropped] those that an edit makes untrue
 */
export const factsOf = (text, dropped) => text.split("\n").filter((line) => line.includes(":") && !dropped?.test(line));

/**
 * Strokes outrun the server's checks, so they build on their own draft for as long as its text is the one being edited.
 * @template {{ text: string }} Draft
 * @param {Draft} checked the last valid position
 * @param {(draft: Draft, cell: number, begins: boolean) => Draft} paint
 * @param {(text: string) => void} onChange
 * @returns {(cell: number, begins: boolean) => void}
 */
export function useStrokes(checked, paint, onChange) {
  const draft = useRef(checked);
  const { edit } = useQuery();
  return (cell, begins) => {
    draft.current = paint(!begins || draft.current.text === edit ? draft.current : checked, cell, begins);
    onChange(draft.current.text);
  };
}

/**
 * The line under an editor: a list to choose from, and how to use the board.
 * @template {string | number} T
 * @param {object} props
 * @param {string} props.label
 * @param {{ title: string, value: T }[]} props.choices
 * @param {T} props.value
 * @param {(value: T) => void} props.onPick
 * @param {ComponentChildren} props.children
 */
export function BrushList({ label, choices, value, onPick, children }) {
  return (
    <p class="controls">
      <select
        aria-label={label}
        value={value}
        onChange={({ currentTarget }) => onPick(choices[currentTarget.selectedIndex].value)}
      >
        {choices.map((choice) => (
          <option key={choice.value} value={choice.value}>
            {choice.title}
          </option>
        ))}
      </select>
      {children}
    </p>
  );
}
