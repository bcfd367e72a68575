import { capitalise, count, number } from "../shell/format.js";
import { wholePercent } from "./bot-cards.jsx";
import { BOTS, colourOfBot } from "./live-rating.js";

/** @import { Rating, Skill } from "./rating" */

/** @param {{ skill: Skill, edges: number[], tallest: number }} props */
function Histogram({ skill, edges, tallest }) {
  const shares = skill.score_counts.map((games) => games / skill.games);
  /** @param {number} bin */
  const scoresIn = (bin) => [...new Set([edges[bin], edges[bin + 1] - 1])].map(number).join(" to ");
  const commonest = scoresIn(shares.indexOf(Math.max(...shares)));
  return (
    <div class="histogram" role="img" aria-label={`Most often ${commonest} tiles`}>
      {shares.map((share, bin) => (
        <i
          key={bin}
          style={{ "--share": share / tallest }}
          title={`${scoresIn(bin)}: ${wholePercent(share)} of games`}
        />
      ))}
    </div>
  );
}

/**
 * How each bot's games end, on one scale.
 * @param {{ rating: Rating, bot: string }} props
 */
export function Scores({ rating, bot }) {
  const edges = rating.score_edges;
  const [least, most] = [edges[0], edges[edges.length - 1]];
  const played = BOTS.flatMap((name) => (rating.skills[name] ? [{ name, skill: rating.skills[name] }] : []));
  const tallest = Math.max(...played.map(({ skill }) => Math.max(...skill.score_counts) / skill.games));
  return (
    <table class="design-scores">
      <thead>
        <tr>
          <th scope="col" colSpan={2}>
            Final score, in tiles
          </th>
          <th scope="col">Mean</th>
          <th scope="col" title="Games in which the board had no move, and was shuffled">
            Shuffled
          </th>
        </tr>
      </thead>
      <tbody>
        {played.map(({ name, skill }) => (
          <tr key={name} style={colourOfBot(name)} class={name === bot ? "picked" : ""}>
            <th scope="row">{capitalise(name)}</th>
            <td>
              <Histogram skill={skill} edges={edges} tallest={tallest} />
            </td>
            <td>{number(Math.round(skill.score.value))}</td>
            <td title={`${count(skill.shuffles, "shuffle")} in an average game`}>
              {wholePercent(skill.shuffled.value)}
            </td>
          </tr>
        ))}
      </tbody>
      <tfoot>
        <tr>
          <td />
          <td>
            <div>
              {[least, (least + most) / 2, most].map((score) => (
                <span key={score}>{number(score)}</span>
              ))}
            </div>
          </td>
          <td />
          <td>of games</td>
        </tr>
      </tfoot>
    </table>
  );
}
