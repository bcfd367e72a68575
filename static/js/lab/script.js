// A learner's run, as the address holds it: a number for each stretch of its own moves, a letter for each of a person's.

export const LONGEST_SCRIPT = 2000;

/** @param {string} script */
export const movesIn = (script) =>
  (script.match(/\d+|\D/g) ?? []).reduce((sum, part) => sum + (/\d/.test(part) ? Number(part) : 1), 0);

/**
 * @param {string} script
 * @param {number} moves of the learner's own
 */
export const extended = (script, moves) => script.replace(/\d*$/, (last) => String(Number(last) + moves));

/**
 * @param {string} script
 * @param {number} moves to take back
 * @returns {string}
 */
export function shortened(script, moves) {
  const last = script.match(/\d+$|\D$/)?.[0];
  if (!last || moves <= 0) return script;
  const [rest, left] = [script.slice(0, -last.length), movesIn(last) - moves];
  return left > 0 ? rest + left : shortened(rest, -left);
}
