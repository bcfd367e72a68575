import { tune } from "../../shell/sound.js";
import { foodLeft, PACMAN } from "./maze.js";

/** @import { Note } from "../../shell/sound.js" */
/** @import { Events, View } from "./shapes" */

/** A music box: each dot plays the next note. */
const LULLABY = [0, 4, 7, 4, 9, 7, 4, 2, 0, 4, 7, 12, 9, 7, 2, 4];
const TUMBLE = [7, 3, 0, -5, -12];
const FANFARE = [7, 12, 16, 19, 24];
const TICKING_MOVES = 16;

/**
 * @param {number[]} pitches
 * @returns {Note[]}
 */
const flourish = (pitches) => pitches.map((pitch, index) => ({ pitch, ms: 110, after: 45 * index, volume: 0.8 }));

/**
 * @param {View} view
 * @param {Events} events
 * @returns {Note[]}
 */
function mealSound(view, { ate }) {
  if (ate === "capsule") return flourish([-5, 0, 4, 7, 12]);
  if (ate === "fruit") return tune([16, 19, 24]);
  const pitch = LULLABY[LULLABY.length - 1 - (foodLeft(view) % LULLABY.length)];
  return ate ? [{ pitch, ms: 110, after: 50, volume: 0.35 }] : [];
}

/**
 * The person's own move. To one who steers a ghost, a catch is the good news.
 * @param {View} view
 * @param {Events} events
 * @returns {Note[]}
 */
export function sound(view, events) {
  const isPacman = (view.own?.player ?? PACMAN) === PACMAN;
  if (events.fate !== "none") return tune((events.fate === "cleared") === isPacman ? FANFARE : TUMBLE);
  return isPacman ? mealSound(view, events) : [];
}

/**
 * What the others did: a ghost eaten, a fright running out, and to a ghost, all but Pac-Man's dots.
 * @param {View} view
 * @param {Events} events
 * @returns {Note[]}
 */
export function lateSound(view, events) {
  if (events.ghosts_eaten.length > 0) return flourish([12, 19, 24, 31]);
  if (view.own?.player !== PACMAN && events.ate && events.ate !== "dot") return mealSound(view, events);
  const fright = Math.max(0, ...view.ghosts.map((ghost) => ghost?.scared ?? 0));
  return fright > 0 && fright <= TICKING_MOVES && fright % 4 === 0 ? [{ pitch: -8, ms: 80, volume: 0.7 }] : [];
}
