// The stack, as rows of text from the bottom up. Nothing here touches the page.

/** @import { Cell, Pose, Tables } from "./shapes" */

export const WIDTH = 10;
export const CEILING = 24;
export const EMPTY = ".";
export const UNPAINTED = "#";
export const EMPTY_ROW = EMPTY.repeat(WIDTH);

/**
 * @param {string[]} rows
 * @param {Cell} cell
 */
export const isFilled = (rows, [x, y]) => (rows[y] ?? EMPTY_ROW)[x] !== EMPTY;

/**
 * @param {string[]} rows
 * @param {Cell[]} cells
 */
export const fits = (rows, cells) =>
  cells.every(([x, y]) => x >= 0 && x < WIDTH && y >= 0 && y < CEILING && !isFilled(rows, [x, y]));

/**
 * @param {Tables} tables
 * @param {string} piece
 * @param {Pose} pose
 */
export const cellsAt = (tables, piece, [rotation, x, y]) => shifted(tables.pieces[piece].cells[rotation], x, y);

/**
 * @param {Tables} tables
 * @param {string} piece
 * @returns {Pose}
 */
export const spawnOf = (tables, piece) => [0, ...tables.pieces[piece].spawn];

/**
 * @param {Cell[]} cells
 * @param {number} across
 * @param {number} up
 * @returns {Cell[]}
 */
export const shifted = (cells, across, up) => cells.map(([x, y]) => [x + across, y + up]);

/** @param {Cell[]} cells */
export function boundsOf(cells) {
  const [xs, ys] = [cells.map(([x]) => x), cells.map(([, y]) => y)];
  return { left: Math.min(...xs), right: Math.max(...xs) + 1, bottom: Math.min(...ys), top: Math.max(...ys) + 1 };
}

/**
 * @param {string[]} rows
 * @param {Cell[]} cells
 * @param {string} mark
 */
export function stamped(rows, cells, mark) {
  const after = Array.from({ length: Math.max(rows.length, boundsOf(cells).top) }, (_, y) => rows[y] ?? EMPTY_ROW);
  for (const [x, y] of cells) after[y] = after[y].slice(0, x) + mark + after[y].slice(x + 1);
  return trimmed(after);
}

/** @param {string[]} rows */
export const trimmed = (rows) => rows.slice(0, rows.findLastIndex((row) => row !== EMPTY_ROW) + 1);

/** @param {string[]} rows */
export const fullRows = (rows) => rows.flatMap((row, y) => (row.includes(EMPTY) ? [] : [y]));

/** @param {string[]} rows */
export const withoutFullRows = (rows) => trimmed(rows.filter((row) => row.includes(EMPTY)));

/**
 * @param {string[]} rows
 * @param {number} lines
 * @param {number} hole
 * @returns {string[]}
 */
export function raised(rows, lines, hole) {
  const garbage = (UNPAINTED.repeat(hole) + EMPTY).padEnd(WIDTH, UNPAINTED);
  return [...Array(lines).fill(garbage), ...rows];
}

/**
 * Rows without their colours.
 * @param {string[]} rows
 */
export const unpainted = (rows) => rows.map((row) => row.replace(/[A-Z]/g, UNPAINTED));
