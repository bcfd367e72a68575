import { count, sentences } from "../../shell/format.js";
import { DIRECTIONS, placeOf } from "../../shell/grid.js";
import { called } from "../../shell/titles.js";
import { CAST } from "./cast.js";
import { fruitOf } from "./food.js";
import { CAPSULE, cellsWith, DOT, exitsOf, isHidden, PACMAN, sizeOf } from "./maze.js";

/** @import { Events, Ghost, View } from "./shapes" */

/** A screen reader is told this many moves before a fright ends. */
const WARNING_MOVES = 12;

/**
 * @param {View} view
 * @param {Ghost | null} ghost
 * @param {number} number
 */
function describeGhost(view, ghost, number) {
  const isYours = ghost?.steered && view.own && view.own.player !== PACMAN;
  const name = `${CAST[number].name}${isYours ? ", your ghost," : ghost?.steered ? ", the steered ghost," : ""}`;
  if (!ghost || isHidden(view, ghost)) return `${name} is out of sight`;
  if (ghost.away) return `${name} comes out in ${count(ghost.away, "move")}`;
  return [
    `${name} is ${ghost.seen ? "" : "unseen "}at ${placeOf(sizeOf(view), ghost.cell)}`,
    ghost.heading !== null && `heading ${DIRECTIONS[ghost.heading]}`,
    ghost.scared > 0 && `frightened for ${count(ghost.scared, "move")}`,
  ]
    .filter(Boolean)
    .join(", ");
}

/** @param {View} view */
export function describe(view) {
  const { pacman, fruit, lives, over, fate } = view;
  const size = sizeOf(view);
  const [dots, capsules] = [DOT, CAPSULE].map((mark) => cellsWith(view, mark).length);
  const exits = pacman && exitsOf(view, pacman.cell).map((way) => DIRECTIONS[way]);
  return sentences([
    `${size.width} by ${size.height}, with ${count(dots, "dot")} and ${count(capsules, "capsule")}`,
    view.arcade && `level ${view.level}${lives === null ? "" : `, ${lives} ${lives === 1 ? "life" : "lives"}`}`,
    pacman && `${called("Pac-Man")} is at ${placeOf(size, pacman.cell)}, heading ${DIRECTIONS[pacman.heading]}`,
    over ? fate === "caught" && "he is caught" : exits?.length && `he can go ${exits.join(" or ")}`,
    ...view.ghosts.map((ghost, number) => describeGhost(view, ghost, number)),
    fruit && `a ${fruitOf(view).name} worth ${fruit.points} is at ${placeOf(size, fruit.cell)}`,
  ]);
}

/**
 * How a life or a level ended, in a few words.
 * @param {View} view
 * @param {Events} events
 */
export function headline({ own, ghosts }, { caught_by }) {
  if (caught_by === null) return "Maze cleared!";
  const isYours = ghosts[caught_by]?.steered && own && own.player !== PACMAN;
  return isYours ? "You caught him!" : `Caught by ${CAST[caught_by].name}`;
}

/**
 * Dots go by too fast to read out.
 * @param {View} view
 * @param {Events} events
 */
export function narrate(view, events) {
  const { fruit, ghosts } = view;
  if (!events.moved) return "";
  if (events.fate !== "none") return `${sentences([headline(view, events)])} ${describe(view)}`;
  return sentences([
    events.ate === "capsule" && "a capsule: the ghosts are frightened",
    events.ate === "fruit" && `${called("Pac-Man")} ate the ${fruitOf(view).name}`,
    ...events.ghosts_eaten.map(({ ghost, points }) => `${CAST[ghost].name} is eaten, for ${points}`),
    ghosts.some((ghost) => ghost?.scared === WARNING_MOVES) && "the fright is ending",
    fruit && fruit.left === fruit.of - 1 && `a ${fruitOf(view).name} at ${placeOf(sizeOf(view), fruit.cell)}`,
  ]);
}
