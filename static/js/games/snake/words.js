import { capitalise, count, sentences } from "../../shell/format.js";
import { DIRECTIONS, placeOf } from "../../shell/grid.js";
import { isFatal, WARNING_MOVES } from "./grid.js";

/** @import { Events, Fate, View } from "./shapes" */

export const SNAKE_NAMES = ["spotted snake", "banded snake"];

/** @type {Record<Fate, string>} */
const FATES = {
  none: "",
  wall: "hit a wall",
  itself: "ran into itself",
  rival: "ran into the other",
  "head-on": "lost head to head",
  starved: "starved",
  filled: "filled the board",
  toured: "cleared every level",
  circled: "was cut off for circling",
  time: "is out of time",
};

/**
 * @param {View} view
 * @param {number} snake
 */
const nameOf = (view, snake) => `the ${view.snakes.length > 1 ? SNAKE_NAMES[snake] : "snake"}`;

/** @param {View} view */
export function describe(view) {
  const { width, height, walls, fruit, bonus, level, round } = view;
  const snakes = view.snakes.map(({ body, heading, health, fate }, snake) => {
    const facts = [
      `${nameOf(view, snake)} is ${body.length} long at ${placeOf(view, body[0])}, heading ${DIRECTIONS[heading]}`,
    ];
    if (health !== undefined) facts.push(`with health ${health}`);
    if (view.over && FATES[fate]) facts.push(`and ${FATES[fate]}`);
    return facts.join(", ");
  });
  return sentences([
    `${width} by ${height}${view.wraps ? ", wrapping round" : ""}, with ${count(walls.length, "wall")}`,
    level && `level ${level.number}, ${level.eaten} of ${level.of} fruit`,
    round && `round ${round}`,
    ...snakes,
    fruit !== null && `fruit at ${placeOf(view, fruit)}`,
    bonus && `bonus at ${placeOf(view, bonus.cell)}, for ${count(bonus.left, "move")}`,
  ]);
}

/**
 * Why the board has just begun afresh, in a few words.
 * @param {View} view
 * @param {Events} events
 */
export function headline(view, { moves }) {
  const fallen = moves.filter(({ fate }) => isFatal(fate));
  if (fallen.length === 0) return `Level ${view.level?.number}`;
  if (fallen.length > 1) return "Both are out: a drawn round";
  const [{ snake, fate }] = fallen;
  const yours = view.own && view.snakes.length > 1 && (view.own.snake === snake ? "your snake" : "your rival");
  return capitalise(`${yours || nameOf(view, snake)} ${FATES[fate]}`);
}

/**
 * @param {View} view
 * @param {Events} events
 */
export function narrate(view, events) {
  if (events.restarted) return `${headline(view, events)}. ${describe(view)}`;
  const { fruit, bonus, closing } = view;
  const deeds = events.moves.map(({ snake, ate, fate }) => {
    const deed = FATES[fate] || (ate && `ate the ${ate}`);
    return deed && `${nameOf(view, snake)} ${deed}`;
  });
  return sentences([
    ...deeds,
    events.moves.some(({ ate }) => ate === "fruit") && fruit !== null && `fruit at ${placeOf(view, fruit)}`,
    bonus && bonus.left === bonus.of && `bonus at ${placeOf(view, bonus.cell)}`,
    closing?.in === WARNING_MOVES && "the walls are about to close in",
  ]);
}
