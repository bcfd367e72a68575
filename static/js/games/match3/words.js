import { count, number, sentences } from "../../shell/format.js";
import { COLOURS, cellsWithin, colourOf, ROW_CLEARER, SIDE, specialOf } from "./grid.js";

/** @import { Events, Goal, View } from "./shapes" */

const SPECIALS = ["", "row clearer", "column clearer", "bomb", "colour bomb"];

/** @param {number} cell */
export const cellName = (cell) => `${"abcdefghi"[cell % SIDE]}${Math.floor(cell / SIDE) + 1}`;

/** @param {number} code */
export const tileName = (code) =>
  [COLOURS[colourOf(code) - 1], SPECIALS[specialOf(code) / ROW_CLEARER]].filter(Boolean).join(" ") || "empty";

/**
 * @param {View} view
 * @param {number} cell
 */
export const contentOf = ({ cells, fixed }, cell) => (fixed.includes(cell) ? "fixed" : tileName(cells[cell]));

/** @param {Goal[]} goal */
export function stillWanted(goal) {
  const parts = goal.filter(({ got, of }) => got < of);
  const amounts = parts.map(({ kind, got, of }) =>
    kind === "score" ? count(of - got, "point") : `${number(of - got)} ${kind}`,
  );
  return new Intl.ListFormat("en-GB").format(amounts);
}

/** @param {View} view */
export const won = ({ goal = [] }) => goal.length > 0 && goal.every(({ got, of }) => got >= of);

/** @param {View} view */
function standing(view) {
  const { goal = [], moves_left: movesLeft } = view;
  const aim = won(view) ? "goal reached" : goal.length > 0 && `${stillWanted(goal)} to go`;
  return [aim, movesLeft && `${count(Math.max(...movesLeft), "move")} left`];
}

/** @param {View} view */
export function describe(view) {
  const contents = cellsWithin(view).map((cell) => contentOf(view, cell));
  const [columns, rows] = view.size;
  const lines = Array.from({ length: rows }, (_, row) => contents.slice(row * columns, (row + 1) * columns).join(", "));
  return sentences([...standing(view), `Board, top row first: ${lines.join("; ")}`]);
}

/**
 * @param {View} view
 * @param {Events} events
 */
export function narrate(view, { waves, points, shuffled }) {
  const made = waves.flatMap((wave) => wave.made).map(([, special]) => `made a ${tileName(special)}`);
  const chain = waves.length > 1 ? ` in ${waves.length} waves` : "";
  return sentences([
    waves.length > 0 ? `cleared ${count(points, "tile")}${chain}` : "nothing matched",
    ...made,
    shuffled && "no swap would match, so the tiles were shuffled",
    ...standing(view),
  ]);
}
