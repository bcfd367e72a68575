// A person's own Pac-Man or ghost between the server's frames. Every meeting is left to the server.

import { beside, centreOf, directionOf, opposite, withMark } from "../../shell/grid.js";
import { CAPSULE, CELL, DOT, EATEN, exitsOf, foodLeft, markAt, PACMAN, pointOf, STOP, sizeOf } from "./maze.js";

/** @import { Helm } from "../game" */
/** @import { Events, Ghost, View } from "./shapes" */

const TOUCHING = 0.7;

/** @type {Record<string, Events["ate"]>} */
const FOODS = { [DOT]: "dot", [CAPSULE]: "capsule" };

/** @type {Events} */
const UNEVENTFUL = {
  moved: true,
  player: PACMAN,
  action: STOP,
  to: 0,
  ate: null,
  ghosts_eaten: [],
  fate: "none",
  caught_by: null,
  restarted: false,
};

/**
 * The last key is held as a wish, which waits for the first opening. Meanwhile Pac-Man goes straight on until a
 * wall stops him. A ghost's action is the wish itself.
 * @param {number} player
 * @returns {Helm<View>}
 */
export function createHelm(player) {
  /** @type {number | null} */
  let wish = null;
  return {
    steer(key) {
      wish = directionOf(key);
    },
    take(view) {
      const { pacman, ghosts } = view;
      if (player !== PACMAN || !pacman) return wish ?? ghosts[0]?.heading ?? 0;
      const exits = exitsOf(view, pacman.cell);
      return [wish ?? STOP, pacman.heading].find((way) => exits.includes(way)) ?? STOP;
    },
    clear() {
      wish = null;
    },
    show: (view) => ({ ...view, own: { player, wish } }),
  };
}

/**
 * A steered ghost one move on. It turns only as it leaves the middle of a cell, and turns back only at a dead end.
 * @param {View} view
 * @param {Ghost} ghost
 * @param {number} wish
 * @returns {Ghost}
 */
function steered(view, ghost, wish) {
  const { cell, heading, progress, speed, scared, away } = ghost;
  if (away > 0) return { ...ghost, away: away - 1, cell: away > 1 ? cell : ghost.gate };
  const travelled = progress + speed;
  const junction = progress === 0 ? cell : travelled > CELL ? beside(sizeOf(view), cell, heading ?? 0) : null;
  const exits = junction === null ? [heading ?? 0] : exitsOf(view, junction);
  const ways = exits.length > 1 ? exits.filter((way) => way !== opposite(heading ?? STOP)) : exits;
  const way = [wish, heading ?? STOP].find((each) => ways.includes(each)) ?? ways[0];
  return {
    ...ghost,
    cell: travelled === CELL ? beside(sizeOf(view), cell, way) : (junction ?? cell),
    heading: way,
    progress: travelled % CELL,
    scared: Math.max(scared - 1, 0),
    speed: scared > 1 ? speed : CELL,
  };
}

/**
 * The view once Pac-Man has made a move and eaten what he finds, with the ghosts where they were.
 * @param {View} view
 * @param {number} to
 * @param {number} action
 * @returns {View}
 */
export function walked(view, to, action) {
  const found = markAt(view, to);
  /** @param {Ghost | null} ghost */
  const frighten = (ghost) => (ghost && !ghost.away ? { ...ghost, scared: view.fright } : ghost);
  return {
    ...view,
    rows: found in EATEN ? withMark(view.rows, to, EATEN[found]) : view.rows,
    pacman: { cell: to, heading: action === STOP ? (view.pacman?.heading ?? 0) : action },
    ghosts: found === CAPSULE ? view.ghosts.map(frighten) : view.ghosts,
    fruit: view.fruit?.cell === to ? null : view.fruit,
  };
}

/** @param {View} view */
function walksIntoGhost(view) {
  const { x, y } = centreOf(sizeOf(view), view.pacman?.cell ?? 0);
  const dangers = view.ghosts.flatMap((ghost) => (ghost && !ghost.scared && !ghost.away ? [pointOf(view, ghost)] : []));
  return dangers.some((ghost) => Math.abs(ghost.x - x) + Math.abs(ghost.y - y) <= TOUCHING);
}

/**
 * @param {View} view
 * @param {number} player
 * @param {number} action
 * @returns {{ view: View, events: Events } | null}
 */
export function predict(view, player, action) {
  const { pacman, ghosts, fruit } = view;
  if (!pacman) return null;
  const [next, events] = [
    { ...view, age: view.age + 1, fate: UNEVENTFUL.fate },
    { ...UNEVENTFUL, player, action, to: pacman.cell },
  ];
  if (player !== PACMAN) {
    return { view: { ...next, ghosts: ghosts.with(0, ghosts[0] && steered(view, ghosts[0], action)) }, events };
  }
  const to = action === STOP ? pacman.cell : beside(sizeOf(view), pacman.cell, action);
  const after = walked(next, to, action);
  if (foodLeft(after) === 0 || walksIntoGhost(after)) return null;
  return {
    view: after,
    events: { ...events, to, ate: to === fruit?.cell ? "fruit" : (FOODS[markAt(view, to)] ?? null) },
  };
}
