import { useEffect, useRef, useState } from "preact/hooks";
import { useAnswer } from "../net/answer.js";
import { fetchRating } from "../net/api.js";
import { codeOf } from "./level.js";

/** @import { Level } from "./level.js" */
/** @import { RatingRequest } from "./rating" */

export const BOTS = ["beginner", "regular", "expert"];

/**
 * The style that gives an element a bot's colour, which is also that of its line in a chart.
 * @param {string} bot
 */
export const colourOfBot = (bot) => ({ "--bot": `var(--series-${BOTS.indexOf(bot) + 1})` });

/** @param {Level} level */
const rulesOf = (level) => codeOf({ ...level, name: "" });

/**
 * Asks for the newest version's rating until it is done, against the last other version that could be played.
 * @param {Level[]} versions newest first
 * @param {number} target the wanted pass rate
 */
export function useLiveRating(versions, target) {
  const [round, setRound] = useState(0);
  const playable = useRef(new Set()).current;
  const level = rulesOf(versions[0]);
  const last = versions.find((version) => rulesOf(version) !== level && playable.has(rulesOf(version)));
  const asked = { level, against: last ? rulesOf(last) : null, target };

  /** @param {{ asked: RatingRequest, round: number }} request */
  async function send({ asked }) {
    const rating = await fetchRating(asked);
    playable.add(asked.level);
    return { ...rating, asked };
  }
  const { value, error, fresh, retry } = useAnswer(send, { asked, round });
  useEffect(() => {
    if (fresh && !value?.done) setRound(round + 1);
  }, [value, fresh]);

  // The last figures stay on show, faded, so that the page does not jump at every stroke.
  const shown = useRef(value);
  if (value && BOTS.every((bot) => value.skills[bot])) shown.current = value;
  const current = !error && shown.current?.asked.level === level;
  return { rating: shown.current, current, error, retry };
}
