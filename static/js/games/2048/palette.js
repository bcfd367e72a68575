import { INK, WHITE } from "../../shell/pen.js";

// [face, digits] by exponent: from shallow water through dusk to the sun at 2048, and then the night sky.
const TILES = [
  ["#f9fcfa", "#3c4a4c"],
  ["#cdeee4", "#24504c"],
  ["#6fd3bf", "#0e3f3a"],
  ["#2b9fc4", WHITE],
  ["#3c78dc", WHITE],
  ["#6b5bdb", WHITE],
  ["#a64fcb", WHITE],
  ["#dc4a8f", WHITE],
  ["#ee5f55", WHITE],
  ["#ee7f22", WHITE],
  ["#ffc531", "#4d3200"],
  ["#14544f", "#8ff5df"],
  ["#1c3f7d", "#aad3ff"],
  ["#42278a", "#dbc6ff"],
  ["#711f57", "#ffc0e2"],
  ["#7c2a14", "#ffd0a3"],
  ["#101114", "#ffd760"],
];

const LIGHT = {
  board: "#cfcabf",
  hollow: "#dfdbd2",
  tiles: TILES,
  arrow: INK,
  arrowEdge: WHITE,
  heat: "#f0682c",
  shade: "#cfcabfc4",
};

// The two palest tiles would glare on a dark page.
const DARK = {
  board: "#25282f",
  hollow: "#30343c",
  tiles: [["#4d5563", "#eef1f5"], ["#3f7a76", "#eafffa"], ...TILES.slice(2)],
  arrow: WHITE,
  arrowEdge: INK,
  heat: "#e2571c",
  shade: "#25282fc4",
};

/** @typedef {typeof LIGHT} Palette */

export const LARGEST_EXPONENT = TILES.length;

/** @param {boolean} dark */
export const paletteFor = (dark) => (dark ? DARK : LIGHT);
