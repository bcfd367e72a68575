import { INK, WHITE } from "../../shell/pen.js";

const LIGHT = {
  rim: "#56705a",
  field: "#e6efd3",
  check: "#dde9c6",
  wall: "#56705a",
  wallTop: "#6a866d",
  text: INK,
  faint: "#5e626b",
  trough: "#dbd7cd",
  danger: "#d63a2f",
  fruit: "#e5403a",
  leaf: "#3f8f3a",
  gold: "#f6b818",
  goldEdge: "#a86e00",
  arrow: INK,
  arrowEdge: WHITE,
  snakes: [
    { skin: "#3aa856", edge: "#1d6b35", pattern: "#b4ec9c" },
    { skin: "#f0a030", edge: "#8f4f0c", pattern: "#6b3708" },
  ],
  dead: { skin: "#9aa39a", edge: "#5c665e", pattern: "#c9cfc7" },
};

const DARK = {
  ...LIGHT,
  rim: "#4a5d55",
  field: "#1b2420",
  check: "#1f2a25",
  wall: "#4a5d55",
  wallTop: "#5b7168",
  text: "#e9ebee",
  faint: "#a3a9b3",
  trough: "#363b44",
  danger: "#ff6b5e",
  fruit: "#ff5a52",
  leaf: "#74cf62",
  gold: "#ffcd3c",
  goldEdge: "#ffe9a8",
  arrow: WHITE,
  arrowEdge: INK,
  snakes: [
    { skin: "#55cc72", edge: "#0e3a1d", pattern: "#d2f7bd" },
    { skin: "#f2ab45", edge: "#4a2705", pattern: "#6b3708" },
  ],
};

/** @typedef {typeof LIGHT} Palette */
/** @typedef {Palette["dead"]} Skin */

/** @param {boolean} dark */
export const paletteFor = (dark) => (dark ? DARK : LIGHT);
