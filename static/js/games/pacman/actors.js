// Where everyone is, and how they look there.

import { centreOf } from "../../shell/grid.js";
import { drawBurst, oval, posed } from "../../shell/pen.js";
import { drawDial, drawEyes, drawGhost, drawPacman } from "./figures.js";
import { CELL, isHidden, PACMAN, pointOf, setbackOf, sizeOf } from "./maze.js";

/** @import { Point } from "../../shell/grid.js" */
/** @import { Ghost, Pen, Tables, View } from "./shapes" */

const FLIGHT_MOVES = 12;
const RALLYING_MOVES = 16;
const FAINT = 0.4;

/** @type {(from: number, to: number, share: number) => number} */
const between = (from, to, share) => from + (to - from) * Math.min(Math.max(share, 0), 1);

/**
 * A ghost that has caught Pac-Man stands back, so that both can be seen.
 * @param {View} view
 * @param {Ghost} ghost
 */
function standOf(view, ghost) {
  const isOnHim = view.over && ghost.cell === view.pacman?.cell && ghost.progress < CELL / 2;
  return pointOf(view, isOnHim ? { ...ghost, progress: -0.75 * CELL } : ghost);
}

/**
 * An eaten ghost's eyes fly home, where it waits, and at last it comes out to its gate.
 * @param {View} view
 * @param {Ghost} ghost
 * @param {Tables | undefined} tables
 */
export function stationOf(view, ghost, tables) {
  if (!ghost.away || !tables) return { ...standOf(view, ghost), flying: false };
  const [left, home, gate] = [ghost.cell, ghost.home, ghost.gate].map((cell) => centreOf(sizeOf(view), cell));
  const flown = ghost.cell === ghost.home ? 1 : (tables.return_moves - ghost.away - 1) / FLIGHT_MOVES;
  if (flown < 1) return { x: between(left.x, home.x, flown), y: between(left.y, home.y, flown), flying: true };
  const [across, down] = [Math.abs(gate.x - home.x), Math.abs(gate.y - home.y)];
  const come = (across + down) * (1 - ghost.away / tables.emerging_moves);
  const [x, y] = [
    between(home.x, gate.x, come / (across || 1)),
    between(home.y, gate.y, (come - across) / (down || 1)),
  ];
  return { x, y, flying: false };
}

/**
 * Draws an actor, and in a tunnel also the part of it that is at the other end.
 * @param {Pen} pen
 * @param {Point & { alpha?: number, turns?: number }} pose
 * @param {() => void} draw
 */
function place(pen, { x, y, ...pose }, draw) {
  /** @type {(value: number, side: number) => number[]} */
  const copies = (value, side) => [value, ...(value < 0.5 ? [value + side] : value > side - 0.5 ? [value - side] : [])];
  const scale = 0.82 + 2.5 * setbackOf(pen.view);
  for (const across of copies(x, pen.view.width)) {
    for (const down of copies(y, pen.view.height)) posed(pen, { ...pose, x: across, y: down, scale }, draw);
  }
}

/**
 * @param {Pen} pen
 * @param {View} view
 * @param {number} number
 * @param {Point & { flying: boolean, sway: number }} pose
 */
export function placeGhost(pen, view, number, { flying, sway, ...point }) {
  const ghost = view.ghosts[number];
  if (!ghost || isHidden(view, ghost)) return;
  const { heading, scared, steered, away, seen } = ghost;
  // Without a house it waits in a corridor, where it is harmless.
  const isFaint = !seen || (away > 0 && !flying && ghost.home === ghost.gate);
  // It shows its colour on and off as its fright runs out.
  const rallying = scared <= Math.min(RALLYING_MOVES, view.fright / 2) && scared % 4 >= 2;
  place(pen, { ...point, alpha: isFaint ? FAINT : 1 }, () => {
    if (steered && view.own && view.own.player !== PACMAN) {
      oval(pen, `${pen.palette.gold}50`, [0, 0, 1.05]);
      oval(pen, `${pen.palette.gold}70`, [0, 0, 0.8]);
    }
    if (flying) return drawEyes(pen, number, null);
    if (scared) drawDial(pen, pen.palette.dot, scared / view.fright);
    drawGhost(pen, number, { heading, sway, scared: scared > 0, rallying, steered });
  });
}

/**
 * He chomps once a cell. Caught, he spins and is left dazed; with the maze cleared, he hops.
 * @param {Pen} pen
 * @param {View} view
 * @param {Point & { left: number }} point `left` is how far he has yet to glide
 * @param {number} drama how far the end of a life or a level has played out, from 0 to 1
 */
export function placePacman(pen, { pacman, over, fate }, { x, y, left }, drama) {
  if (!pacman) return;
  const [dazed, hops] = [over && fate === "caught", over && fate === "cleared"];
  const turns = dazed ? 8 * (1 - (1 - drama) ** 3) : 0;
  const lift = hops ? 0.5 * Math.abs(Math.sin(3 * Math.PI * drama)) : 0;
  const gape = dazed ? 0.25 : 0.4 + 0.4 * Math.cos(2 * Math.PI * left);
  place(pen, { x, y: y - lift, turns }, () => {
    drawPacman(pen, { heading: pacman.heading, gape, dazed });
    if (dazed) drawBurst(pen, { x: 0, y: 0 }, pen.palette.danger, 0.3 * drama);
  });
}
