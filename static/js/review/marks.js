/** @import { GameUi, Marks } from "../games/game" */
/** @import { Choice, View } from "../net/protocol" */

/**
 * @param {Choice} choice
 * @param {number} loss
 * @param {boolean} solid
 */
const markOf = ({ action, events }, loss, solid) => ({
  action,
  events,
  value: -loss,
  probability: null,
  merit: solid ? 1 : 0.6,
  chosen: solid,
  playedInstead: !solid,
  pointed: false,
  survey: null,
});

/**
 * The move that was played, and perhaps another drawn solid beside it. Their values are what they gave away.
 * @param {number} player
 * @param {Choice & { loss: number }} played
 * @param {(Choice & { loss: number }) | null} [other]
 * @returns {Marks}
 */
export function marksOfMoves(player, played, other) {
  const candidates = other ? [markOf(other, other.loss, true)] : [];
  if (other?.action !== played.action) candidates.push(markOf(played, played.loss, false));
  return { player, candidates, overlays: [], region: [] };
}

/**
 * A view as its player had it: with their own piece picked out, and without what the game hid from them.
 * @param {{ ui: GameUi, tables: unknown }} game
 * @param {View} view
 * @param {number} player
 */
export const asSeenBy = ({ ui, tables }, view, player) => ui.onBeat?.createHelm(player, tables).show(view) ?? view;
