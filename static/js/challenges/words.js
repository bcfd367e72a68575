import { count, number, ordinal } from "../shell/format.js";
import { formatTitle } from "../shell/titles.js";

/** @import { DailyTable, DaySummary, Terms } from "./challenges" */

/** @param {DaySummary} day */
export const placing = ({ you, players }) =>
  you ? `${count(you.score, "point")}, ${ordinal(you.rank)} of ${number(players)}` : count(players, "player");

/** @param {number} tries */
export const triesWord = (tries) => (tries === 1 ? "1 try" : `${tries} tries`);

/** @param {string} day such as 2027-01-31, which is the same day wherever it is read */
export const dayName = (day) =>
  new Date(day).toLocaleDateString("en", { weekday: "long", month: "long", day: "numeric", timeZone: "UTC" });

/** @param {Terms} terms */
export const formatName = ({ game, kind, opponent }) =>
  `${formatTitle(game, kind)} ${opponent ? `against ${opponent}` : "solo run"}`;

/** @param {Terms} terms */
export const tablePage = ({ id, game, day }) => (day ? `/daily/${game}?day=${day}` : `/class/${id}`);

/**
 * A day's result, which gives nothing of its seed away.
 * @param {{ name: string, title: string }} game
 * @param {DailyTable} table
 */
export function resultText(game, table) {
  const { day, mark, you, streak, open } = table;
  const beaten = mark && you && you.score > mark.score;
  const lines = [
    `Qcade daily ${game.title}, ${day}`,
    `${placing(table)}${open ? " so far" : ""}`,
    mark && `${beaten ? "I beat" : "The mark to beat is"} the agent ${mark.name}: ${number(mark.score)}`,
    open && streak > 1 && `${streak} days in a row`,
    `${location.origin}/daily/${game.name}${open ? "" : `?day=${day}`}`,
  ];
  return lines.filter(Boolean).join("\n");
}
