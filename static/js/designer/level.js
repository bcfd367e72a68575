// A level as the designer edits it, and its two written forms: a file's text, and that text on one line.

import { COLOURS, SIDE } from "../games/match3/grid.js";
import { LETTERS, levelOf } from "../games/match3/level.js";

/** @import { Tables } from "../games/match3/shapes" */

/**
 * @typedef {object} Level
 * @property {string} name
 * @property {string[]} rows top first: MOVABLE, FIXED or a preset tile's letter
 * @property {number} colours
 * @property {number} moves
 * @property {boolean} specials
 * @property {Record<string, number>} goal amounts of "score" or of a colour
 */

export const [MOVABLE, FIXED] = [".", "#"];
export const LONGEST_NAME = 60;

/** @type {Record<"side" | "colours" | "moves" | "goal", [number, number]>} */
export const RANGES = { side: [1, SIDE], colours: [3, COLOURS.length], moves: [1, 1000], goal: [1, 1_000_000] };

const DEFAULT_MOVES = 100;

/** @type {Level} */
export const FIRST_LEVEL = {
  name: "My level",
  rows: ["##....##", "#......#", "........", "...##...", "...##...", "........", "#......#", "##....##"],
  colours: 5,
  moves: 25,
  specials: true,
  goal: { red: 36, blue: 36 },
};

/** @type {(value: number, range: [number, number]) => number} */
export const within = (value, [least, most]) => Math.min(Math.max(Math.round(value), least), most);

/**
 * A preset tile's colour, from 0, or -1 for any other cell.
 * @param {string} mark
 */
export const colourOf = (mark) => LETTERS.indexOf(mark);

/** @param {string} mark */
export const wordsFor = (mark) => (mark === FIXED ? "fixed" : (COLOURS[colourOf(mark)] ?? "movable"));

/** @type {(level: Level, width: number, height: number) => Level} */
export const resized = (level, width, height) => ({
  ...level,
  rows: Array.from({ length: height }, (_, y) => (level.rows[y] ?? "").padEnd(width, MOVABLE).slice(0, width)),
});

/**
 * Presets and goals of the colours that it loses go too.
 * @type {(level: Level, colours: number) => Level}
 */
export function recoloured(level, colours) {
  const kinds = ["score", ...COLOURS.slice(0, colours)];
  return {
    ...level,
    colours,
    rows: level.rows.map((row) => row.replace(/[a-z]/g, (mark) => (colourOf(mark) < colours ? mark : MOVABLE))),
    goal: Object.fromEntries(kinds.flatMap((kind) => (level.goal[kind] ? [[kind, level.goal[kind]]] : []))),
  };
}

/** @param {Level} level */
function headingsOf({ colours, name, moves, specials, goal }) {
  const amounts = ["score", ...COLOURS].flatMap((kind) => (goal[kind] ? [`${kind} ${goal[kind]}`] : []));
  const given = { colors: colours, name: name.trim(), moves, specials: specials && "on", goal: amounts.join(", ") };
  return Object.entries(given).filter(([, value]) => value);
}

/** @param {Level} level */
export const textOf = (level) =>
  [...headingsOf(level).map(([key, value]) => `${key}: ${value}`), ...level.rows, ""].join("\n");

/** @param {Level} level */
export function codeOf(level) {
  const headings = headingsOf(level).map(([key, value]) => `${key}:${new URLSearchParams({ "": String(value) })}`);
  return [...headings.map((heading) => heading.replace(":=", ":")), ...level.rows].join("/");
}

/**
 * A built-in level's name, or a level on one line; null for anything else. A level that cannot be played is still
 * read, so that it can be mended.
 * @param {string} option
 * @param {Tables} tables
 * @returns {Level | null}
 */
export function readLevel(option, tables) {
  const { headings, rows } = levelOf(option, tables) ?? { headings: {}, rows: [] };
  const cells = new RegExp(`^[${MOVABLE}${FIXED}${LETTERS}]{1,${SIDE}}$`);
  const isGrid = rows.length <= SIDE && rows.every((row) => cells.test(row) && row.length === rows[0].length);
  const colours = Number(headings.colors ?? headings.colours);
  if (!colours || rows.length === 0 || !isGrid) return null;
  const amounts = [...(headings.goal ?? "").toLowerCase().matchAll(/([a-z]+)[\s:=]*(\d+)/g)];
  const level = {
    name: [...(headings.name ?? "")].slice(0, LONGEST_NAME).join(""),
    rows,
    colours: within(colours, RANGES.colours),
    moves: within(Number(headings.moves) || DEFAULT_MOVES, RANGES.moves),
    specials: /^(on|true|yes)$/i.test(headings.specials ?? ""),
    goal: Object.fromEntries(amounts.map(([, kind, amount]) => [kind, within(Number(amount), RANGES.goal)])),
  };
  return recoloured(level, level.colours);
}

/**
 * The server places a fault by line and column of the level's text. Here that is a cell, or nothing to show.
 * @param {Level} level
 * @param {string} message
 */
export function faultIn(level, message) {
  const [place = "", line, column] = /^line (\d+), column (\d+): /.exec(message) ?? [];
  const row = Number(line) - 1 - headingsOf(level).length;
  const cell = row >= 0 ? row * level.rows[0].length + Number(column) - 1 : null;
  return { reason: message.slice(place.length), cell };
}
