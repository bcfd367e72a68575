import { Easel } from "../../shell/easel.jsx";
import { setQuery, useQuery, wholeNumber } from "../../shell/query.js";
import { fixed } from "../figures.js";
import { poseName } from "./scene.jsx";

/** @import { Walk } from "./shapes" */

export const MOVES = ["arm up", "hand out", "arm down", "hand in"];
export const ARROWS = ["↑", "→", "↓", "←"];

/** @param {{ row: Walk["q"][number], least: number, most: number }} props */
function Pose({ row, least, most }) {
  const best = Math.max(...row.map((q) => q ?? -Infinity));
  const favourites = row.flatMap((q, move) => (q === best ? [move] : []));
  return (
    <>
      <path d="M-4.7-4.7h9.4v9.4h-9.4z" />
      {row.map((q, move) => {
        if (!q) return null;
        const share = Math.round((100 * (q - least)) / (most - least));
        return (
          <path
            key={move}
            d="M0 0L-4.7-4.7H4.7z"
            transform={`rotate(${90 * move})`}
            style={{ "--share": `${share}%` }}
          />
        );
      })}
      {favourites.length === 1 && (
        <path class="way" d="M0-2.6L1.7 1H-1.7z" transform={`rotate(${90 * favourites[0]})`} />
      )}
    </>
  );
}

/**
 * A cell for each pose, laid out so that each move leads to the cell beside it.
 * @param {{ walk: Walk }} props
 */
export function QTable({ walk: { build, q, trail, gait, best } }) {
  const [columns, rows] = [build.hand.notches, build.arm.notches];
  /** Turns a pose into its cell in reading order, and back. */
  const flipped = (/** @type {number} */ pose) => (rows - 1 - Math.floor(pose / columns)) * columns + (pose % columns);
  /** @param {number} pose */
  const middle = (pose) => [10 * (pose % columns) + 5, 10 * Math.floor(flipped(pose) / columns) + 5];
  /** @param {number} pose */
  const name = (pose) => poseName(build, Math.floor(pose / columns), pose % columns);
  /** @param {number} pose */
  const figures = (pose) =>
    q[pose].flatMap((value, move) => (value === null ? [] : [`${MOVES[move]} ${fixed(value)}`])).join(", ");

  const { arm, hand } = trail[trail.length - 1];
  const [here, asked] = [arm * columns + hand, wholeNumber(useQuery().pose)];
  const picked = asked !== null && asked < q.length ? asked : null;
  // The values soon bunch far above zero, so the shading spans only those that it has learned.
  const learned = q.flat().flatMap((value) => (value ? [value] : []));
  const [least, most] = [Math.min(...learned) - 1, Math.max(...learned)];
  return (
    <section class="lab-panel q-table" aria-label="Q-table">
      <header>
        <h2>Its Q-table</h2>
        <span class="key own">its gait</span>
        <span class="key best">the best gait</span>
      </header>
      <span class="axis upright">arm: low to high</span>
      <div class="poses">
        <svg viewBox={`0 0 ${10 * columns} ${10 * rows}`} aria-hidden="true">
          {q.map((row, pose) => (
            <g key={pose} class="pose" transform={`translate(${middle(pose)})`}>
              <Pose row={row} least={least} most={most} />
            </g>
          ))}
          {gait.poses.length > 2 && <polygon class="loop own" points={gait.poses.map(middle).join(" ")} />}
          <polygon class="loop best" points={best.poses.map(middle).join(" ")} />
          {picked !== null && <path class="picked" d="M-5-5H5V5H-5z" transform={`translate(${middle(picked)})`} />}
          <circle class="here" r={4} style={{ translate: `${middle(here).join("px ")}px` }} />
        </svg>
        <Easel
          columns={columns}
          rows={rows}
          inset="0"
          label="Poses. Arrows move, and Enter keeps one's Q-values on show."
          describe={(cell) => `${name(flipped(cell))}: ${figures(flipped(cell))}`}
          onPaint={(cell) => setQuery({ pose: flipped(cell) === picked ? null : flipped(cell) })}
        />
      </div>
      <span class="axis">hand: tucked in to stretched out</span>
      <p class="reading">
        <strong>
          {picked === null ? "Now at" : "At"} {name(picked ?? here)}
        </strong>
        {figures(picked ?? here)}
      </p>
    </section>
  );
}
