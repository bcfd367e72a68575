// A run, as the address holds it: stints with * between them, each as ε_α_γ_moves. Moves alone follow the sliders.

import { extended, movesIn, shortened } from "../script.js";

/** @typedef {Record<string, number>} Settings exploration, rate and discount */
/** @typedef {{ settings: Settings, moves: string }} Stint moves made under one setting of the sliders */

const ORDER = ["exploration", "rate", "discount"];

/**
 * @param {string} text
 * @param {Settings} sliders
 * @returns {Stint[]}
 */
export const readStints = (text, sliders) =>
  (text.match(/[^*]+/g) ?? []).map((stint) => {
    const parts = stint.split("_");
    if (parts.length !== ORDER.length + 1) return { settings: sliders, moves: stint };
    const settings = Object.fromEntries(ORDER.map((key, place) => [key, Number(parts[place])]));
    return { settings, moves: parts[ORDER.length] };
  });

/** @param {Stint[]} stints */
export const writeStints = (stints) =>
  stints.map(({ settings, moves }) => [...ORDER.map((key) => settings[key]), moves].join("_")).join("*");

/** @param {Stint[]} stints */
export const movesMade = (stints) => stints.reduce((sum, { moves }) => sum + movesIn(moves), 0);

/**
 * @param {Stint[]} stints
 * @param {Settings} sliders
 * @param {number | string} more moves of the robot's own, or the letter for one of a person's
 */
export function continued(stints, sliders, more) {
  const last = stints.at(-1);
  const goesOn = last && ORDER.every((key) => last.settings[key] === sliders[key]);
  const before = goesOn ? last.moves : "";
  const moves = typeof more === "number" ? extended(before, more) : before + more;
  return [...(goesOn ? stints.slice(0, -1) : stints), { settings: sliders, moves }];
}

/**
 * @param {Stint[]} stints
 * @param {number} moves to take back
 * @returns {Stint[]}
 */
export function rewound(stints, moves) {
  const [earlier, last] = [stints.slice(0, -1), stints.at(-1)];
  if (!last) return [];
  const over = moves - movesIn(last.moves);
  return over >= 0 ? rewound(earlier, over) : [...earlier, { ...last, moves: shortened(last.moves, moves) }];
}
