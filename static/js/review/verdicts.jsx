import { number } from "../shell/format.js";

/** @import { Examiner, Judgement, Verdict } from "./review" */

/** @type {Record<Verdict, { title: string, plural: string, sign: string }>} */
export const VERDICTS = {
  best: { title: "Best", plural: "Best", sign: "★" },
  good: { title: "Good", plural: "Good", sign: "✓" },
  inaccuracy: { title: "Inaccuracy", plural: "Inaccuracies", sign: "?!" },
  mistake: { title: "Mistake", plural: "Mistakes", sign: "?" },
  blunder: { title: "Blunder", plural: "Blunders", sign: "??" },
  forced: { title: "No real choice", plural: "No real choice", sign: "=" },
};

/** @param {Judgement} judgement */
export const isMistake = ({ verdict }) => verdict === "mistake" || verdict === "blunder";

/** @param {Judgement} judgement */
export const isSlip = (judgement) => isMistake(judgement) || judgement.verdict === "inaccuracy";

/** @param {number | null} accuracy */
export const accuracyText = (accuracy) => (accuracy === null ? "–" : `${Math.floor(100 * accuracy + 1e-9)}%`);

/**
 * @param {Judgement} judgement
 * @param {Examiner} examiner
 */
export const amountText = ({ loss }, { unit }) => `${number(Number(loss.toPrecision(loss < 100 ? 2 : 3)))} ${unit}`;

/**
 * What a move gave away, as a phrase.
 * @param {Judgement} judgement
 * @param {Examiner} examiner
 */
export function lossText(judgement, examiner) {
  const { verdict, loss, fatal } = judgement;
  if (verdict === "forced") return "it does not count towards accuracy";
  if (verdict === "best") return loss > 0 ? "as good as any" : "nothing was better";
  return fatal ? "fatal, and there was a way out" : `gave away ${amountText(judgement, examiner)}`;
}

/**
 * Its colour is never the only cue: it has a sign, and the verdict's word goes beside it.
 * @param {{ verdict: Verdict }} props
 */
export const Badge = ({ verdict }) => (
  <span class={`verdict-badge ${verdict}`} aria-hidden="true">
    {VERDICTS[verdict].sign}
  </span>
);
