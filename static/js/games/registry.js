/** @import { GameUi } from "./game" */

/**
 * Each game is a chunk of its own, so a page downloads only the one it shows.
 * @type {Record<string, () => Promise<{ ui: GameUi }>>}
 */
const GAMES = {
  2048: () => import("./2048/index.js"),
  tetris: () => import("./tetris/index.js"),
  snake: () => import("./snake/index.js"),
  pacman: () => import("./pacman/index.js"),
  match3: () => import("./match3/index.js"),
};

/** @param {string} name */
export async function loadGameUi(name) {
  return (await GAMES[name]()).ui;
}
