import { useGame } from "./context.js";
import { number, titleOf } from "./format.js";
import { nameOf } from "./seats.jsx";

/** @import { Board, Header, Result } from "../net/protocol" */

/**
 * @param {Header} header
 * @param {Result} result
 */
export function verdict(header, result) {
  const { winner } = result;
  if (result.void) return "No result";
  if (header.seats.length === 1) return "Game over";
  if (winner === null) return "A draw";
  return winner === header.you ? "You win" : `${nameOf(header, winner)} wins`;
}

/** @param {{ header: Header, result: Result, boards: Board[] }} props */
export function Standings({ header, result, boards }) {
  // A timed match is seldom decided by its measures, so they alone say little about how it went.
  const { stats } = useGame().ui;
  if (result.void) return null;
  const others =
    header.layout === "timed" ? stats.filter(({ key, kind }) => !kind && !(key in result.standings[0])) : [];
  const standings = result.standings.map((standing, seat) => {
    const board = boards[header.seats[seat].places[0].board];
    return { ...standing, ...Object.fromEntries(others.map(({ key, label }) => [label, board.stats[key]])) };
  });
  return (
    <table class="standings">
      <thead>
        <tr>
          <td />
          {standings.map((_, seat) => (
            <th key={seat} scope="col">
              {nameOf(header, seat)}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {Object.keys(standings[0]).map((measure) => (
          <tr key={measure}>
            <th scope="row">{titleOf(measure)}</th>
            {standings.map((standing, seat) => (
              <td key={seat}>{number(standing[measure])}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
