// A person's own snake between the server's frames. It knows where cells are, and leaves every verdict to the server.

import { directionOf, opposite } from "../../shell/grid.js";
import { neighbour } from "./grid.js";

/** @import { Helm } from "../game" */
/** @import { Events, Move, View } from "./shapes" */

const MOST_TURNS = 3;

/**
 * Turns wait in line, one for each beat, so that two quick ones make a U-turn and never a reversal.
 * @param {number} snake
 * @returns {Helm<View>}
 */
export function createHelm(snake) {
  /** @type {number[]} */
  let turns = [];
  /** @type {(direction: number, heading: number) => boolean} */
  const isTurn = (direction, heading) => direction !== heading && direction !== opposite(heading);
  return {
    steer(key, view) {
      const direction = directionOf(key);
      if (turns.length < MOST_TURNS && isTurn(direction, turns.at(-1) ?? view.snakes[snake].heading))
        turns.push(direction);
    },
    take(view) {
      const { heading } = view.snakes[snake];
      const turn = turns.shift() ?? heading;
      return isTurn(turn, heading) ? turn : heading;
    },
    clear() {
      turns = [];
    },
    show: (view) => ({ ...view, own: { snake, turn: turns[0] ?? null } }),
  };
}

/**
 * A view and those that it was predicted from, back to the server's.
 * @param {View} view
 * @returns {View[]}
 */
export const lineage = (view) => [view, ...(view.before ? lineage(view.before) : [])];

/**
 * @param {View} view
 * @param {number} mover
 * @param {number} cell
 */
function isBlocked(view, mover, cell) {
  const stepsAhead = lineage(view).length - 1;
  const lies = view.snakes.some(({ body, growing }, snake) => {
    // The rival is drawn where the server last saw it, and its tail has moved on since.
    const vacated = (view.solid_tail || growing ? 0 : 1) + (snake === mover ? 0 : stepsAhead);
    return body.slice(0, Math.max(body.length - vacated, 0)).includes(cell);
  });
  return lies || view.walls.includes(cell);
}

/**
 * The view with one snake moved into a cell.
 * @param {View} view
 * @param {Pick<Move, "snake" | "direction">} move
 * @param {number} to
 * @returns {View}
 */
export function moved(view, { snake, direction }, to) {
  const { body, growing } = view.snakes[snake];
  const eats = to === view.fruit;
  // In a duel the tail stays on the move after the meal.
  const keepsTail = growing ?? (eats && view.grows);
  const after = {
    ...view.snakes[snake],
    body: [to, ...(keepsTail ? body : body.slice(0, -1))],
    heading: direction,
    growing: growing === undefined ? undefined : eats,
  };
  const bonus = view.bonus && view.bonus.cell !== to ? { ...view.bonus, left: Math.max(view.bonus.left - 1, 0) } : null;
  return {
    ...view,
    snakes: view.snakes.with(snake, after),
    fruit: eats ? null : view.fruit,
    bonus,
    age: view.age + 1,
    level: view.level && { ...view.level, eaten: view.level.eaten + Number(eats) },
    closing: view.closing && { ...view.closing, in: view.closing.in - 1 },
  };
}

/**
 * @param {View} view
 * @param {number} snake
 * @param {number} direction
 * @returns {{ view: View, events: Events } | null}
 */
export function predict(view, snake, direction) {
  const to = neighbour(view, view.snakes[snake].body[0], direction);
  if (to === null || isBlocked(view, snake, to)) return null;
  const after = moved(view, { snake, direction }, to);
  if (after.level && after.level.eaten === after.level.of) return null;
  const ate = to === view.fruit ? "fruit" : to === view.bonus?.cell ? "bonus" : null;
  return {
    view: { ...after, before: view },
    events: { moved: true, moves: [{ snake, direction, to, ate, fate: "none" }], restarted: false },
  };
}
