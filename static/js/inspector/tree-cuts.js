// Why alpha-beta cut a branch, in the numbers that the diagram shows.

import { fateOf } from "./inspection.js";
import { worthOf } from "./tree-parts.jsx";

/** @import { Branch } from "../net/protocol" */
/** @import { Placed } from "./tree-growth.js" */

/** For whoever chooses at a cut: the other side, which way that side wants values, and its letter in the textbooks. */
const SIDES = /** @type {const} */ ({
  min: { name: "Min", rival: "max", rivalName: "Max", sign: 1, beyond: "less", letter: "α" },
  max: { name: "Max", rival: "min", rivalName: "Min", sign: -1, beyond: "more", letter: "β" },
});

/**
 * The exact values among which one side had to choose, on the way to a node, before the search came to it.
 * @param {Placed} placed
 * @param {Branch["chooser"]} side
 * @returns {number[]}
 */
function valuesBefore({ node, parent }, side) {
  if (!parent) return [];
  const siblings = parent.node.children ?? [];
  const earlier = siblings.slice(0, siblings.indexOf(node));
  const values = earlier.flatMap(({ branch }) =>
    branch?.chooser === side && !branch.bound ? (branch.value ?? []) : [],
  );
  return [...valuesBefore(parent, side), ...values];
}

/** @param {number} value */
const figure = (value) => worthOf({ value, bound: null, pruned: false });

/**
 * Null where the values on show do not account for the cut, or are a win or a loss rather than numbers.
 * @param {Placed} pruned
 */
export function reasonForCut(pruned) {
  const chooser = pruned.node.branch?.chooser;
  const held = pruned.parent?.node.branch?.value ?? null;
  if ((chooser !== "min" && chooser !== "max") || held === null) return null;
  const { name, rival, rivalName, sign, beyond, letter } = SIDES[chooser];
  const [sure] = valuesBefore(pruned, rival).toSorted((one, other) => sign * (other - one));
  if (sure === undefined || sign * (sure - held) < 0 || fateOf(sure) || fateOf(held)) return null;
  const threat = `${name} can already make this line worth ${figure(held)} or ${beyond}`;
  return `${threat}, and ${rivalName} is sure of ${figure(sure)} (${letter}) by an earlier move`;
}
