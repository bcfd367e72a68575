// What the host has done to the games: renamed some, and switched some off.

/** @import { Boot } from "../net/protocol" */

/** @type {Partial<Boot>} Empty outside a page. */
const boot = JSON.parse(globalThis.document?.getElementById("boot")?.textContent ?? "{}");

/**
 * What a game, and so its hero, is called here.
 * @param {string} usual its usual title
 */
export const called = (usual) => boot.renamed?.[usual] ?? usual;

/** @param {string} name a game's or a lab's */
export const isServed = (name) => boot.served?.includes(name) ?? true;

/** @param {string} name */
export const summaryOf = (name) => boot.games?.find((game) => game.name === name);

/** @param {string} name */
export const titleOf = (name) => summaryOf(name)?.title ?? "(Switched off)";

/**
 * Such as "Tetris battle". A game for one has only the game's title.
 * @param {string} name
 * @param {string} kind
 */
export const formatTitle = (name, kind) =>
  [titleOf(name), summaryOf(name)?.formats[kind]?.toLowerCase()].join(" ").trim();
