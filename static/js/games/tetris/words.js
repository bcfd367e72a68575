import { count } from "../../shell/format.js";
import { called } from "../../shell/titles.js";
import { boundsOf, EMPTY } from "./field.js";

/** @import { Events, View } from "./shapes" */

const CLEARS = ["", "single", "double", "triple"];

/**
 * What is worth shouting about, the main thing first.
 * @param {Events} events
 */
export function calloutsOf(events) {
  if (events.piece === null) return events.garbage > 0 ? [`${events.garbage} incoming`] : [];
  const { cleared, spin, perfect, back_to_back, combo } = events;
  return [
    perfect && "Perfect clear",
    spin && `${spin === "mini" ? "Mini " : ""}T-spin ${CLEARS[cleared.length]}`.trim(),
    cleared.length === 4 && (called("Tetris") === "Tetris" ? "Tetris" : "Quad"),
    back_to_back && "Back-to-back",
    combo && `Combo ×${combo}`,
  ].filter((line) => typeof line === "string");
}

/** @param {string} row */
function describeRow(row) {
  const columns = [...row].flatMap((mark, x) => (mark === EMPTY ? [] : [x + 1]));
  return columns.join(" ") || "none";
}

/** @param {View} view */
export function describe(view) {
  const [piece, ...previews] = view.queue;
  const place = view.falling && boundsOf(view.falling.cells);
  const sentences = [
    piece && `Piece ${piece}${place ? `, column ${place.left + 1}, row ${place.bottom + 1}` : ""}`,
    previews.length > 0 && `Next ${previews.join(" ")}`,
    view.modern && view.hold && `Hold ${view.hold}`,
    view.modern && view.pending > 0 && `${view.pending} garbage waiting`,
    view.rows.length > 0
      ? `Filled columns, top row first: ${view.rows.map(describeRow).reverse().join("; ")}`
      : "The board is empty",
  ];
  return `${sentences.filter(Boolean).join(". ")}.`;
}

/**
 * @param {View} view
 * @param {Events} events
 */
export function narrate({ queue }, events) {
  if (events.piece === null) return "";
  const sentences = [
    events.cleared.length > 0 && `Cleared ${count(events.cleared.length, "line")}`,
    ...calloutsOf(events),
    events.risen && `${events.risen} garbage rose`,
    queue && `Now ${queue[0]}`,
  ];
  return sentences
    .map((sentence) => (sentence ? `${sentence}. ` : ""))
    .join("")
    .trim();
}
