/** @type {Record<string, string>} the same as in engine/tetris/picture.py */
export const COLOURS = {
  "#": "#8a93a3",
  I: "#3cc8d8",
  J: "#4a7fe8",
  L: "#f0913a",
  O: "#f2cd42",
  S: "#56c46a",
  T: "#b06ae0",
  Z: "#ec5f62",
};

export const WHITE = "#ffffff";
export const DANGER = "#ff5a52";
export const GOLD = "#ffd760";

// The well is dark in both themes, since the pieces' colours need it.
const LIGHT = {
  well: "#1b1f27",
  sky: "#262b36",
  edge: "#1b1f27",
  grid: "#ffffff0f",
  label: "#5e626b",
  figure: "#22252c",
};
const DARK = {
  well: "#0c0e12",
  sky: "#1c2027",
  edge: "#363b44",
  grid: "#ffffff12",
  label: "#a3a9b3",
  figure: "#e9ebee",
};

/** @typedef {typeof LIGHT} Palette */

/** @param {boolean} dark */
export const paletteFor = (dark) => (dark ? DARK : LIGHT);
