import { useMemo } from "preact/hooks";
import { number } from "../shell/format.js";
import { isSlip, VERDICTS } from "./verdicts.jsx";

/** @import { Grade, Review } from "./review" */

const MOST_COLUMNS = 240;
// Heights out of 100: the course of the match is above the floor, and what each move gave away hangs below it.
const [CEILING, FLOOR] = [12, 68];
const SNAP_PX = 10;
/** The share of a phone's graph that a moment's badge covers, and how many fit one above another. */
const [BADGE_WIDTH, BADGE_ROWS] = [0.045, 3];

/**
 * Neighbouring moves that share a column, and the place of the worst among them.
 * @param {Grade[]} grades
 * @param {number} total
 */
function columnsOf(grades, total) {
  const size = Math.ceil(total / MOST_COLUMNS);
  return Array.from({ length: Math.ceil(grades.length / size) }, (_, column) => {
    const [first, members] = [column * size, grades.slice(column * size, (column + 1) * size)];
    const costs = members.map(({ cost }) => cost);
    return { first, last: first + members.length - 1, worst: first + costs.indexOf(Math.max(...costs)) };
  });
}

/**
 * The row of each moment's badge: the lowest in which it hides no worse moment's.
 * @param {number[]} moments
 * @param {number} total
 */
function rowsOf(moments, total) {
  /** @type {number[]} */
  const rows = [];
  for (const move of moments) {
    const taken = rows.filter((_, rank) => Math.abs(moments[rank] - move) < BADGE_WIDTH * total);
    rows.push([...Array(BADGE_ROWS).keys()].find((row) => !taken.includes(row)) ?? BADGE_ROWS - 1);
  }
  return rows;
}

/** @param {{ grades: Grade[], total: number, columns: ReturnType<typeof columnsOf> }} props */
function Drawing({ grades, total, columns }) {
  const standings = columns.flatMap(({ last }) => grades[last].standing);
  const [least, most] = [Math.min(0, ...standings), Math.max(1, ...standings)];
  /** @type {(move: number, side: number) => number} */
  const height = (move, side) => FLOOR - ((grades[move].standing[side] - least) / (most - least)) * (FLOOR - CEILING);
  /** @param {number} side */
  const course = (side) =>
    `M0 ${height(columns[0].last, side)}${columns.map(({ last }) => `L${last + 1} ${height(last, side)}`).join("")}`;
  const narrowest = total / 160;
  return (
    <svg viewBox={`0 0 ${total} 100`} preserveAspectRatio="none" aria-hidden="true">
      <path class="own-area" d={`${course(0)}V${FLOOR}H0Z`} />
      {grades[0].standing.length > 1 && <path class="rival-course" d={course(1)} />}
      <path class="own-course" d={course(0)} />
      <path class="floor" d={`M0 ${FLOOR}H${total}`} />
      {columns
        .filter(({ worst }) => grades[worst].cost > 0)
        .toSorted((one, other) => grades[one.worst].cost - grades[other.worst].cost)
        .map(({ worst }) => {
          const { verdict, cost } = grades[worst];
          const width = Math.max(0.8, narrowest);
          const box = { x: worst + 0.5 - width / 2, y: FLOOR + 1, width, height: cost * (97 - FLOOR) };
          return <rect key={worst} class={verdict} {...box} />;
        })}
    </svg>
  );
}

/**
 * How the match went, and what each move gave away. It is a slider over the moves, which the page's keys move.
 * @param {object} props
 * @param {Review} props.review
 * @param {number} props.cursor
 * @param {string[]} props.names of the lines
 * @param {(move: number) => void} props.onSeek
 */
export function Graph({ review: { grades, moments, moves, progress, done }, cursor, names, onSeek }) {
  // While grades come in, room is left for about as many as there will be.
  const total = done ? grades.length : Math.max(Math.round(moves / (progress || 1)), grades.length);
  const columns = useMemo(() => columnsOf(grades, total), [grades, total]);
  const drawing = useMemo(() => <Drawing grades={grades} total={total} columns={columns} />, [columns]);
  /** @param {number} move */
  const across = (move) => ({ left: `${(100 * (move + 0.5)) / total}%` });

  /**
   * A press lands on the worst slip within a finger's reach, and a drag goes move by move.
   * @param {PointerEvent & { currentTarget: HTMLElement }} event
   */
  function seekTo({ type, clientX, currentTarget }) {
    const { left, width } = currentTarget.getBoundingClientRect();
    const at = ((clientX - left) / width) * total - 0.5;
    const reach = type === "pointerdown" ? (SNAP_PX / width) * total : 0;
    const near = [...moments, ...columns.map(({ worst }) => worst)].filter(
      (move) => move < grades.length && Math.abs(move - at) < reach && isSlip(grades[move]),
    );
    onSeek(near.toSorted((one, other) => grades[other].cost - grades[one].cost)[0] ?? Math.round(at));
  }

  const { verdict, standing } = grades[cursor];
  const rows = rowsOf(moments, total);
  return (
    <figure class="review-graph">
      <div
        role="slider"
        tabIndex={0}
        aria-label="Graph of the match"
        aria-valuemin={1}
        aria-valuemax={grades.length}
        aria-valuenow={cursor + 1}
        aria-valuetext={`${cursor + 1} of ${grades.length}: ${VERDICTS[verdict].title}`}
        onPointerDown={(event) => {
          event.currentTarget.setPointerCapture(event.pointerId);
          seekTo(event);
        }}
        onPointerMove={(event) => event.buttons === 1 && Math.abs(event.movementX) > 0 && seekTo(event)}
      >
        {drawing}
        <span class="graph-cursor" style={across(cursor)} />
        {done &&
          moments.map((move, rank) => (
            <b
              key={move}
              class={`graph-moment ${grades[move].verdict}`}
              style={{ ...across(move), "--row": rows[rank] }}
              aria-hidden="true"
            >
              {rank + 1}
            </b>
          ))}
      </div>
      <figcaption>
        {standing.map((value, side) => (
          <span key={side} class={side === 0 ? "own-key" : "rival-key"}>
            {names[side]} <b>{number(value)}</b>
          </span>
        ))}
        <span class="loss-key">Given away</span>
      </figcaption>
    </figure>
  );
}
