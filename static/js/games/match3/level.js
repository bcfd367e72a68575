// Enough of a level's file to show it. The server has checked it already.

import { CELLS, COLOUR_BOMB, COLOURS, movableOf, SIDE } from "./grid.js";

/** @import { Tables, View } from "./shapes" */

export const LETTERS = COLOURS.map((colour) => colour[0]).join("");

/**
 * A level's layout: "#" is fixed, a letter is a preset tile, and anything else is an empty cell.
 * @param {string[]} rows
 * @returns {View}
 */
export function layoutOf(rows) {
  const marks = CELLS.map((cell) => rows[Math.floor(cell / SIDE)]?.[cell % SIDE] ?? "#");
  return {
    size: [rows[0].length, rows.length],
    cells: marks.map((mark) => (mark === "*" ? COLOUR_BOMB : LETTERS.indexOf(mark) + 1)),
    fixed: CELLS.filter((cell) => marks[cell] === "#"),
  };
}

/**
 * @param {string[]} lines of a level or a position
 * @returns {{ headings: Record<string, string | undefined>, rows: string[] }}
 */
export function readLines(lines) {
  const headings = lines.filter((line) => line.includes(":")).map((line) => line.split(/:\s*(.*)/));
  return { headings: Object.fromEntries(headings), rows: lines.filter((line) => line && !line.includes(":")) };
}

/**
 * The one level that the `level` option stands for, or null where it names a set.
 * @param {string} option a built-in level's name, or a level on one line
 * @param {Tables} tables
 */
export function levelOf(option, { levels }) {
  if (Object.hasOwn(levels, option)) return readLines(levels[option].split("\n"));
  if (!option.includes("/")) return null;
  return readLines(option.split("/").map((line) => new URLSearchParams(`line=${line}`).get("line") ?? ""));
}

/**
 * A level's layout with some tiles in it, for a thumbnail.
 * @param {ReturnType<typeof readLines>} level
 */
export function sampleOf({ headings, rows }) {
  const layout = layoutOf(rows);
  const colours = Number(headings.colors);
  const { cells } = layout;
  for (const cell of movableOf(layout).filter((each) => !cells[each])) {
    const offered = COLOURS.map((_, step) => 1 + ((((cell * cell * 7) % 23) + step) % colours));
    cells[cell] = offered.find((code) => code !== cells[cell - 1] && code !== cells[cell - SIDE]) ?? 1;
  }
  return layout;
}
