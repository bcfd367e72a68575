import { count, number } from "../../shell/format.js";
import { fixed } from "../figures.js";
import { AGENTS, PERSON } from "./settings.js";

/** @import { NextPull, Run } from "./shapes" */

/**
 * @param {Run} run
 * @param {number} pulls in the whole game
 * @param {string} player
 */
export function status({ made, over, latest, players }, pulls, player) {
  const paid = players[player]?.paid ?? 0;
  if (!latest) return player === PERSON ? `${count(pulls, "pull")} to win all you can.` : "No pulls yet.";
  if (!over) {
    const last = `Arm ${latest.arm + 1} paid ${latest.paid || "nothing"}.`;
    return `${last} That makes ${number(paid)}, in ${number(made)} of ${count(pulls, "pull")}.`;
  }
  const total = `${number(paid)} in ${count(pulls, "pull")}`;
  if (player !== PERSON) return `It won ${total}.`;
  const margins = AGENTS.map(({ value }) => Math.sign(paid - (players[value]?.paid ?? 0)));
  const [beaten, tied] = [1, 0].map((sign) => margins.filter((margin) => margin === sign).length);
  return `You won ${total}: ahead of ${beaten} of the ${AGENTS.length} agents${tied ? `, level with ${tied}` : ""}.`;
}

/**
 * The sum behind an arm's rating.
 * @param {NextPull} next
 * @param {number} arm
 */
export function sum({ ratings, per_pull }, arm) {
  const { value, terms } = ratings[arm];
  /** @param {number} amount */
  const figure = (amount) => (per_pull ? fixed(amount) : String(Number(amount.toFixed(2))));
  const parts = terms.map((term) => `${term.value < 0 ? "−" : "+"} ${figure(Math.abs(term.value))} ${term.name}`);
  return `${terms.length > 1 ? `${figure(value)} = ` : ""}${parts.join(" ").replace(/^\+ /, "")}`;
}

/**
 * The best of the arms that it passed over.
 * @param {NextPull} next
 */
export function runnerUp({ arm, ratings }) {
  const values = ratings.map(({ value }, place) => (place === arm ? -Infinity : value));
  return values.indexOf(Math.max(...values));
}
