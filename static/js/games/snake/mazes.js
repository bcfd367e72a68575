import { insetOf } from "./grid.js";

/** @import { Mazes } from "../game" */
/** @import { Tables, View } from "./shapes" */

const [FLOOR, WALL] = [".", "#"];
const FIRST_SIDE = 20;

/** @type {Mazes["blank"]} */
const blank = (width, height) => Array(height).fill(FLOOR.repeat(width));

/** @type {Mazes<View>} */
export const mazes = {
  option: "maze",
  builtIn: (tables) => /** @type {Tables} */ (tables).mazes,
  sides: (tables) => [2, /** @type {Tables} */ (tables).longest_side],
  brushes: [
    { title: "Wall", value: WALL },
    { title: "Floor", value: FLOOR },
  ],
  floor: FLOOR,
  blank,
  extension: "txt",
  insetOf,

  // One line, with / between rows and a number for a run of floor.
  encode: (rows) => rows.join("/").replace(/\.+/g, (run) => String(run.length)),
  decode: (line) =>
    line.includes("/")
      ? line.replace(/\d+/g, (run) => FLOOR.repeat(Number(run))).split("/")
      : blank(FIRST_SIDE, FIRST_SIDE),

  preview(rows, start) {
    const [width, height] = [rows[0].length, rows.length];
    const walls = [...rows.join("")].flatMap((mark, cell) => (mark === WALL ? [cell] : []));
    const snakes = start?.width === width && start.height === height ? start.snakes : [];
    const rules = { wraps: start?.wraps ?? false, grows: true, solid_tail: false };
    return { width, height, walls, snakes, ...rules, fruit: null, bonus: null, age: 0, over: false };
  },
};
