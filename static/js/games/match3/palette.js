/** By colour from 1: hue, saturation and lightness. */
const GEMS = [
  [352, 88, 57],
  [138, 62, 44],
  [219, 92, 60],
  [50, 98, 56],
  [280, 76, 64],
  [25, 98, 56],
  [182, 78, 62],
];
const COLOURLESS = [0, 0, 96];

/**
 * @param {number} colour from 1, or 0 for white
 * @param {number} [lighter] points of lightness to add
 */
export function tint(colour, lighter = 0) {
  const [hue, saturation, lightness] = GEMS[colour - 1] ?? COLOURLESS;
  return `hsl(${hue} ${saturation}% ${Math.min(lightness + lighter, 98)}%)`;
}

/** The well is dark in both themes, since gems glow best against it. */
export const NIGHT = "#1b1533";
export const GOLD = "#ffd76a";

const LIGHT = {
  sky: ["#f1e4f4", "#dfdcf6"],
  rim: "#ffffff",
  rimShadow: "#8b74b84d",
  cells: ["#352c5e", "#3d3469"],
  chip: "#ffffff",
  ink: "#2c2350",
  faint: "#625886",
  done: "#1c7c43",
  urgent: "#c0262d",
};

const DARK = {
  sky: ["#44365f", "#343459"],
  rim: "#8877c4",
  rimShadow: "#00000059",
  cells: ["#17132b", "#1f1a38"],
  chip: "#211b3b",
  ink: "#f3efff",
  faint: "#d0c8ea",
  done: "#7fe3a4",
  urgent: "#ff9d94",
};

/** @typedef {typeof LIGHT} Palette */

/** @param {boolean} dark */
export const paletteFor = (dark) => (dark ? DARK : LIGHT);
