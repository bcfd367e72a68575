import { called } from "../../shell/titles.js";
import { CAPSULE, CELL, cellsWith, DOOR, DOT, FLOOR, GHOST, layoutOf, START, WALL } from "./maze.js";

/** @import { Mazes } from "../game" */
/** @import { Ghost, Tables, View } from "./shapes" */

const NUMBERED_GHOSTS = "1234";
const [FIRST_WIDTH, FIRST_HEIGHT] = [19, 15];
const LEFT = 3;

/**
 * A walled room full of dots, with Pac-Man at the bottom.
 * @param {number} width
 * @param {number} height
 */
const blank = (width, height) =>
  Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => {
      if (x % (width - 1) === 0 || y % (height - 1) === 0) return WALL;
      return y === height - 2 && x === width >> 1 ? START : DOT;
    }).join(""),
  );

/**
 * In the order of a `.lay` file: by digit, where G is 1, then from the left, then from the bottom.
 * @param {string[]} rows
 * @returns {Ghost[]}
 */
function ghostsOf(rows) {
  const [marks, width] = [rows.join("").replaceAll(GHOST, "1"), rows[0].length];
  const still = {
    heading: null,
    progress: 0,
    speed: CELL,
    scared: 0,
    away: 0,
    steered: false,
    seen: true,
    target: null,
  };
  return cellsWith({ rows }, GHOST + NUMBERED_GHOSTS)
    .sort((a, b) => Number(marks[a]) - Number(marks[b]) || (a % width) - (b % width) || b - a)
    .slice(0, NUMBERED_GHOSTS.length)
    .map((cell) => ({ ...still, cell, home: cell, gate: cell }));
}

/** @type {Mazes<View>} */
export const mazes = {
  option: "maze",
  builtIn: (tables) => /** @type {Tables} */ (tables).mazes,
  generator: { value: "random", rowsOf: (view) => view.rows },
  sides: (tables) => [3, /** @type {Tables} */ (tables).longest_side],
  extension: "lay",
  brushes: [
    { title: "Wall", value: WALL },
    { title: "Dot", value: DOT },
    { title: "Floor", value: FLOOR },
    { title: "Capsule", value: CAPSULE },
    { title: called("Pac-Man"), value: START, most: 1 },
    { title: "Ghost", value: GHOST, alike: NUMBERED_GHOSTS, most: NUMBERED_GHOSTS.length },
    { title: "Door", value: DOOR },
  ],
  floor: FLOOR,
  blank,
  insetOf: (view) => layoutOf(view).inset,

  // One line, with / between rows and _ for floor.
  encode: (rows) => rows.join("/").replaceAll(FLOOR, "_"),
  decode: (line) => (line.includes("/") ? line.replaceAll("_", FLOOR).split("/") : blank(FIRST_WIDTH, FIRST_HEIGHT)),

  preview(rows) {
    const [cell] = cellsWith({ rows }, START);
    const pacman = cell === undefined ? null : { cell, heading: LEFT };
    const counts = { fright: 0, lives: null, level: 1, sight: null, age: 0 };
    return { rows, arcade: false, pacman, ghosts: ghostsOf(rows), ...counts, fruit: null, fate: "none", over: false };
  },
};
