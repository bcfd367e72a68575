// Plain words first, and the textbook's term beside them. Anything unlisted goes by its own name.

import { number, percent, titleOf } from "../shell/format.js";

/** @typedef {{ plain: string, term?: string, format?: (value: number) => string }} Wording */

/** @type {Record<string, Wording>} */
const LEARNERS = {
  ntuple: { plain: "Patterns", term: "n-tuple TD" },
  qlearning: { plain: "A table", term: "Q-learning" },
  "approx-q": { plain: "Features", term: "approximate Q" },
  cem: { plain: "Evolution", term: "cross-entropy" },
  lspi: { plain: "Equations", term: "LSPI" },
  dqn: { plain: "A network", term: "DQN" },
  "pixel-dqn": { plain: "Pixels alone", term: "Atari DQN" },
  guided: { plain: "Hunches", term: "guided search" },
  ppo: { plain: "Careful steps", term: "PPO" },
  a3c: { plain: "Actor and critic", term: "A3C" },
};

/** @type {Record<string, Wording>} */
const READINGS = {
  exploration: { plain: "Random moves", term: "exploration, ε", format: percent },
  rate: { plain: "How fast it changes", term: "learning rate, α" },
  loss: { plain: "How far off its guesses are", term: "loss" },
  states: { plain: "Situations met", term: "states" },
  coverage: { plain: "Share of its table used", term: "coverage", format: percent },
  entropy: { plain: "How undecided it is", term: "entropy" },
  spread: { plain: "Variety among its players", term: "standard deviation" },
  generation: { plain: "Rounds of breeding", term: "generations" },
  iteration: { plain: "Times solved", term: "policy iterations" },
  clipped: { plain: "Lessons held back", term: "share clipped", format: percent },
  surprise: { plain: "Surprise at its own search", term: "cross-entropy" },
  won: { plain: "Games won", term: "of the latest 200", format: percent },
  staleness: { plain: "Updates behind", term: "staleness" },
};

/** @type {Record<string, Wording>} */
const DIALS = {
  ...READINGS,
  entropy: { plain: "Reward for staying undecided", term: "entropy bonus" },
  discount: { plain: "How much the future counts", term: "discount, γ" },
  trace: { plain: "How far credit reaches back", term: "trace, λ" },
  noise: { plain: "Variety added back", term: "noise" },
  doubt: { plain: "How much it doubts its hunches", term: "root noise", format: percent },
  elite: { plain: "Share that breeds", term: "elite", format: percent },
  explore: { plain: "Best moves that it draws from", term: "exploration" },
};

/**
 * @param {Partial<Record<string, Wording>>} glossary
 * @returns {(name: string) => Required<Wording>}
 */
const lookUp = (glossary) => (name) => ({ plain: titleOf(name), term: "", format: number, ...glossary[name] });

export const learnerWords = lookUp(LEARNERS);
export const readingWords = lookUp(READINGS);
export const dialWords = lookUp(DIALS);

/** @param {{ option: string, value: number }} change */
export const changeWords = ({ option, value }) => `${option} → ${dialWords(option).format(value)}`;
