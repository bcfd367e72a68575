// What the search tree's list and its diagram both show.

import { number } from "../shell/format.js";
import { fateOf } from "./inspection.js";

/** @import { Branch, Decision } from "../net/protocol" */

const CHANCE = -1;
const BOUNDS = { "at most": "≤", "at least": "≥" };

/** The textbook's shapes, pointing up for max and down for min, and widened to leave room for a number. */
const SHAPES = {
  max: "M20 -3L32 9L39 28H1L8 9Z",
  min: "M20 35L32 23L39 4H1L8 23Z",
  chance: "M1 16a19 15 0 1 0 38 0a19 15 0 1 0 -38 0Z",
  choice: "M8 4H32L39 16L32 28H8L1 16Z",
  leaf: "M2 5H38V27H2Z",
  folded: "M2 5H38V27H2ZM20 27l-9 8M20 27v8M20 27l9 8",
  pruned: "M13 9L27 23M27 9L13 23",
};

/** @typedef {keyof typeof SHAPES} Kind */

/** @param {{ kind: Kind }} props */
export function NodeShape({ kind }) {
  return (
    <svg class={`node-shape ${kind}-node`} viewBox="0 0 40 32" aria-hidden="true">
      <path d={SHAPES[kind]} />
    </svg>
  );
}

/**
 * Whether nobody picks this branch, so that the best is merely the one expected. Minimax takes chance for an enemy.
 * @param {Branch} branch
 */
export const isGuess = ({ chooser, player }) => (chooser ? chooser === "chance" : player === CHANCE);

/** @param {Pick<Branch, "value" | "bound" | "pruned">} branch */
export function worthOf({ value, bound, pruned }) {
  if (value === null) return pruned ? "pruned" : "";
  return `${bound ? BOUNDS[bound] : ""}${fateOf(value) ?? number(value)}`;
}

/**
 * How much work pruning saved.
 * @param {{ decision: Decision }} props
 */
export function NodeCounts({ decision: { nodes, unpruned_nodes: unpruned } }) {
  if (nodes === null || !unpruned) return null;
  const counts = { "With pruning": nodes, "Plain minimax": unpruned };
  return (
    <table class="node-counts">
      <caption>Positions examined</caption>
      <tbody>
        {Object.entries(counts).map(([name, amount]) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            <td>
              <span class="meter" style={{ "--share": amount / unpruned }} />
            </td>
            <td class="figure">{number(amount)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
