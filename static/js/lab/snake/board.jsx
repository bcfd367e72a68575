import { Easel } from "../../shell/easel.jsx";
import { DIRECTIONS } from "../../shell/grid.js";
import { fixed } from "../figures.js";

/** @import { Cell, Comparison, Side } from "./shapes" */

// A cell is 100 units wide, with its origin in the middle.
const TILE = { x: -47, y: -47, width: 94, height: 94, rx: 12 };

/** @param {{ cell: Cell, side: Side, share: (value: number) => number }} props */
function Head({ cell, side, share }) {
  const verdict = cell[side];
  return (
    <>
      <rect class="tile" {...TILE} style={{ "--share": `${verdict ? share(verdict.value) : 0}%` }} />
      <path class="neck" d="M-13 47a13 13 0 0 1 26 0z" transform={`rotate(${90 * cell.heading})`} />
      <text class={verdict ? "" : "unmet"}>{verdict ? fixed(verdict.value, 1) : "?"}</text>
      {verdict?.best.map((way) => (
        <path key={way} d="M0-45L12-33H-12z" class="way" transform={`rotate(${90 * way})`} />
      ))}
      {side === "learner" && verdict && cell.strays && <rect class="strays" {...TILE} />}
    </>
  );
}

/**
 * One side's value and best moves, for the head on each cell. Both sides are shaded on the planner's scale.
 * @param {{ comparison: Comparison, side: Side, label: string, onPick?: (cell: number) => void }} props
 */
export function ValueBoard({ comparison: { width, walls, fruit, cells }, side, label, onPick }) {
  const height = cells.length / width;
  const exact = cells.flatMap((cell) => (cell ? [cell.planner.value] : []));
  const [least, most] = [Math.min(...exact), Math.max(...exact)];
  /** @param {number} value */
  const share = (value) => Math.round(Math.min(Math.max(12 + (88 * (value - least)) / (most - least || 1), 0), 100));
  /** @param {number} place */
  function describe(place) {
    const cell = cells[place];
    if (!cell) return place === fruit ? "fruit" : walls.includes(place) ? "wall" : "out of reach";
    const verdict = cell[side];
    if (!verdict) return "never tried";
    const ways = verdict.best.map((way) => DIRECTIONS[way]).join(" or ");
    return `${fixed(verdict.value, 1)} ${ways}${side === "learner" && cell.strays ? " (not the best)" : ""}`;
  }
  const words = cells.map((_, place) => `${describe(place)}${(place + 1) % width ? "," : ";"}`);

  return (
    <div class="snake-values" style={{ "--aspect": width / height }}>
      <svg viewBox={`0 0 ${100 * width} ${100 * height}`} role="img" aria-label={`${label}: ${words.join(" ")}`}>
        {cells.map((cell, place) => (
          <g key={place} transform={`translate(${100 * (place % width) + 50} ${100 * Math.floor(place / width) + 50})`}>
            {cell ? (
              <Head cell={cell} side={side} share={share} />
            ) : (
              <rect class={walls.includes(place) ? "brick" : "bare"} {...TILE} />
            )}
          </g>
        ))}
        <g
          class="apple"
          style={{ translate: `${100 * (fruit % width) + 50}px ${100 * Math.floor(fruit / width) + 50}px` }}
        >
          <path d="M0-17C22-32 38-8 27 15S8 30 0 27C-8 30-16 38-27 15S-22-32 0-17z" />
          <path class="leaf" d="M0-19C0-32 8-38 19-37C19-26 11-20 0-19z" />
        </g>
      </svg>
      {onPick && (
        <Easel
          columns={width}
          rows={height}
          inset="0"
          label={`${label}. Arrows move, and Enter puts the fruit there.`}
          describe={describe}
          onPaint={(cell) => walls.includes(cell) || onPick(cell)}
        />
      )}
    </div>
  );
}
