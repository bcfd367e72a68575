import { line, oval, posed, WHITE } from "../../shell/pen.js";
import { cutOut, drawDial } from "./figures.js";
import { CAPSULE, cellsWith, DOT, setbackOf } from "./maze.js";

/** @import { Pen, View } from "./shapes" */

const SMALLEST_DOT_PX = 0.8;
/** In cells. On a thumbnail, any larger and the dots would hide the maze. */
const LARGEST_DOT = 0.25;

/** By level, and then round again. */
const FRUITS = [
  { name: "plum", colour: "#8e4fc9", shape: "M0 -.26C.5 -.44 .52 .4 0 .42C-.52 .4 -.5 -.44 0 -.26Z" },
  {
    name: "pear",
    colour: "#a9cc3f",
    shape: "M0 -.34C.2 -.34 .14 -.1 .28 .04C.56 .54 -.56 .54 -.28 .04C-.14 -.1 -.2 -.34 0 -.34Z",
  },
  { name: "lemon", colour: "#f7e04a", shape: "M-.44 .08C-.3 -.38 .3 -.38 .44 .08C.3 .46 -.3 .46 -.44 .08Z" },
  {
    name: "fig",
    colour: "#b5456e",
    shape: "M0 -.36C.1 -.12 .38 -.1 .38 .14C.38 .52 -.38 .52 -.38 .14C-.38 -.1 -.1 -.12 0 -.36Z",
  },
];

/** @param {View} view */
export const fruitOf = ({ level }) => FRUITS[(level - 1) % FRUITS.length];

/**
 * @param {Pen} pen
 * @param {View} view
 */
export function drawFruit(pen, view) {
  const { colour, shape } = fruitOf(view);
  cutOut(pen, colour, shape);
  cutOut(pen, "#57b24d", "M0 -.3Q.08 -.56 .34 -.48Q.24 -.26 0 -.3Z");
  line(pen, `${WHITE}a0`, 0.07, "M-.2 .04Q-.22 .14 -.16 .2");
}

/** @param {Pen} pen */
function drawCapsule(pen) {
  oval(pen, `${pen.palette.gold}40`, [0, 0, 0.6]);
  cutOut(pen, WHITE, "M-.2 0V-.19a.2 .2 0 0 1 .4 0V0Z");
  cutOut(pen, "#17b3b0", "M-.2 0V.19a.2 .2 0 0 0 .4 0V0Z");
}

/**
 * @param {Pen} pen
 * @param {Pick<View, "rows">} view
 * @param {number} sway from -1 to 1
 */
export function drawFood(pen, view, sway) {
  const { context, centreOf, palette, pixels } = pen;
  const radius = Math.max(0.1 + setbackOf(pen.view) / 5, Math.min(SMALLEST_DOT_PX / pixels, LARGEST_DOT));
  context.beginPath();
  for (const { x, y } of cellsWith(view, DOT).map(centreOf)) {
    context.moveTo(x + radius, y);
    context.arc(x, y, radius, 0, 2 * Math.PI);
  }
  context.fillStyle = palette.dot;
  context.fill();
  const size = 0.6 + 2 * setbackOf(pen.view);
  for (const point of cellsWith(view, CAPSULE).map(centreOf)) {
    posed(pen, { ...point, turns: 0.5 + 0.1 * sway, scale: size + 0.06 * sway }, () => drawCapsule(pen));
  }
}

/**
 * The fruit that is on offer, and the time left to take it.
 * @param {Pen} pen
 * @param {View} view
 */
export function drawPrize(pen, view) {
  const { fruit } = view;
  if (!fruit) return;
  posed(pen, { ...pen.centreOf(fruit.cell), scale: 0.75 + 2 * setbackOf(pen.view) }, () => {
    drawFruit(pen, view);
    drawDial(pen, pen.palette.gold, fruit.left / fruit.of);
  });
}
