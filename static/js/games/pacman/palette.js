import { INK, WHITE } from "../../shell/pen.js";

const LIGHT = {
  floor: "#f8f0dd",
  /** One for each level in turn: the top of a wall, the side that faces the viewer, a paler brick, and its edge. */
  walls: [
    { top: "#a698bd", side: "#6c5d88", brick: "#b5a9ca", edge: "#7a6b97" },
    { top: "#cf9c84", side: "#94604b", brick: "#daae98", edge: "#a06b55" },
    { top: "#8db0ab", side: "#527672", brick: "#a0bfbb", edge: "#5e827e" },
    { top: "#bfae84", side: "#84734a", brick: "#ccbe99", edge: "#8f7e54" },
  ],
  dot: "#b9791f",
  fog: "#2a2340",
  lamplight: "#ffcd3c10",
  outline: "#2e2540",
  fright: "#eef3fa",
  frightEdge: "#55698a",
  text: INK,
  trough: "#dbd7cd",
  danger: "#d63a2f",
  gold: "#f6b818",
  goldEdge: "#a86e00",
  arrow: INK,
  arrowEdge: WHITE,
};

const DARK = {
  ...LIGHT,
  floor: "#191622",
  walls: [
    { top: "#4f4569", side: "#332b48", brick: "#5a4f77", edge: "#7a6c9f" },
    { top: "#6b473d", side: "#462c26", brick: "#795246", edge: "#9a6a5b" },
    { top: "#38595a", side: "#233b3d", brick: "#416667", edge: "#588687" },
    { top: "#5f553b", side: "#3e3725", brick: "#6d6245", edge: "#8b7e59" },
  ],
  dot: "#ecd09a",
  fog: "#07060c",
  lamplight: "#ffd98a26",
  outline: "#120f1a",
  fright: "#c5d2e6",
  frightEdge: "#39486a",
  text: "#e9ebee",
  trough: "#363b44",
  danger: "#ff6b5e",
  gold: "#ffcd3c",
  goldEdge: "#ffe9a8",
  arrow: WHITE,
  arrowEdge: INK,
};

/** @typedef {typeof LIGHT} Palette */

/** @param {boolean} dark */
export const paletteFor = (dark) => (dark ? DARK : LIGHT);
