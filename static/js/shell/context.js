import { createContext } from "preact";
import { useContext } from "preact/hooks";

/** @import { GameUi } from "../games/game" */
/** @import { Catalogue } from "../net/protocol" */

/** @typedef {Catalogue & { ui: GameUi }} Game the server's description of a game, and its front end */

export const GameContext = createContext(/** @type {Game | null} */ (null));

export function useGame() {
  const game = useContext(GameContext);
  if (!game) throw new Error("This page has no game.");
  return game;
}

/**
 * This game's own word for one of the server's or the shell's.
 * @param {string} word
 */
export const useWord = (word) => useGame().ui.glossary?.[word] ?? word;
