// Pac-Man and the ghosts, each drawn about the origin.

import { WAYS } from "../../shell/grid.js";
import { line, oval, posed, WHITE } from "../../shell/pen.js";
import { CAST } from "./cast.js";

/** @import { Pen } from "./shapes" */

const [SKIN, CHEEK, PALE, CAP, STRIPE] = ["#ffc531", "#ff9a3d", "#e4d9b4", "#3d63d1", "#cfe0ff"];
const EDGE = 0.07;
const CROWN = "M-.24 0L-.3 -.28L-.13 -.16L0 -.34L.13 -.16L.3 -.28L.24 0Z";

/**
 * @param {Pen} pen
 * @param {string} colour
 * @param {string} shape
 * @param {string} [edge]
 */
export function cutOut(pen, colour, shape, edge = pen.palette.outline) {
  const path = new Path2D(shape);
  line(pen, edge, 1.6 * EDGE, path);
  pen.context.fillStyle = colour;
  pen.context.fill(path);
}

/**
 * @param {Pen} pen
 * @param {number} sway of its bobble, from -1 to 1
 */
function drawNightcap(pen, sway) {
  const [x, y] = [-0.66, -0.34 + 0.07 * sway];
  cutOut(pen, CAP, `M.08 -.48Q-.16 -.78 -.44 -.6Q-.58 -.5 ${x} ${y}Q-.56 -.36 -.5 -.34L-.48 -.1Q-.26 -.4 .08 -.48Z`);
  line(pen, STRIPE, 0.07, "M-.06 -.53Q-.3 -.47 -.44 -.27M-.24 -.61Q-.4 -.54 -.48 -.44");
  cutOut(pen, SKIN, `M${x} ${y - 0.06}a.07 .07 0 1 0 .001 0Z`);
}

/**
 * He is up in the night, in his nightcap. Heading left he is mirrored, so that it stays on top.
 * @param {Pen} pen
 * @param {{ heading: number, gape: number, dazed?: boolean }} look `gape` is from 0 to 1
 */
export function drawPacman(pen, { heading, gape, dazed }) {
  const { context, palette } = pen;
  const angle = 0.04 + 0.72 * gape;
  const [x, y] = [0.47 * Math.cos(angle), 0.47 * Math.sin(angle)];
  context.save();
  if (WAYS[heading].x < 0) context.scale(-1, 1);
  context.rotate((WAYS[heading].y * Math.PI) / 2);
  cutOut(pen, dazed ? PALE : SKIN, `M-.04 0L${x} ${y}A.47 .47 0 1 1 ${x} ${-y}Z`);
  if (dazed) line(pen, palette.outline, EDGE, "M-.08 -.3l.16 .16m0 -.16l-.16 .16");
  else {
    oval(pen, CHEEK, [-0.2, 0.13, 0.1, 0.08]);
    oval(pen, palette.outline, [0.02, -0.23, 0.07, 0.085]);
  }
  drawNightcap(pen, 2 * gape - 1);
  context.restore();
}

/**
 * @param {Pen} pen
 * @param {number} number
 * @param {number | null} heading where they look
 */
export function drawEyes(pen, number, heading) {
  const way = heading === null ? { x: 0, y: 0 } : WAYS[heading];
  for (const [x, y, size] of CAST[number].eyes) {
    oval(pen, pen.palette.outline, [x, y, size + 0.025]);
    oval(pen, WHITE, [x, y, size]);
    oval(pen, pen.palette.outline, [x + 0.42 * size * way.x, y + 0.42 * size * way.y, 0.52 * size]);
  }
}

/**
 * A frightened ghost keeps its outline, but goes pale, shrinks and screws its eyes shut.
 * @param {Pen} pen
 * @param {number} number
 * @param {{ heading: number | null, sway: number, scared?: boolean, rallying?: boolean, steered?: boolean }} look
 */
export function drawGhost(pen, number, { heading, sway, scared, rallying, steered }) {
  const { colour, body, face } = CAST[number];
  const { fright, frightEdge, outline, gold } = pen.palette;
  posed(pen, { x: 0, y: 0.03 * sway, scale: scared ? 0.82 : 1 }, () => {
    cutOut(pen, scared && !rallying ? fright : colour, body(sway), scared ? frightEdge : outline);
    if (scared) {
      line(pen, outline, EDGE, "M-.26 -.12l.15 .08l-.15 .08M.26 -.12l-.15 .08l.15 .08");
      oval(pen, outline, [0, 0.19, 0.07, 0.09]);
    } else {
      drawEyes(pen, number, heading);
      line(pen, outline, EDGE, face);
    }
    if (steered) posed(pen, { x: 0, y: -0.32, scale: 1.15 }, () => cutOut(pen, gold, CROWN));
  });
}

/**
 * A ring that runs down as time does.
 * @param {Pen} pen
 * @param {string} colour
 * @param {number} share what is left
 */
export function drawDial(pen, colour, share) {
  const ring = new Path2D();
  ring.arc(0, 0, 0.64, -Math.PI / 2, (2 * Math.min(share, 1) - 0.5) * Math.PI);
  line(pen, colour, 0.08, ring);
}
