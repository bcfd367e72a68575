import { useEffect, useState } from "preact/hooks";
import { useGame } from "../shell/context.js";
import { count, number, sentence } from "../shell/format.js";
import { announce } from "../shell/messages.js";
import { Problem } from "../shell/notice.jsx";
import { setQuery, useQuery, wholeNumber } from "../shell/query.js";
import { BotCards, wholePercent } from "./bot-cards.jsx";
import { useDraft } from "./draft.js";
import { DrawingBoard } from "./drawing-board.jsx";
import { FIRST_LEVEL, faultIn, readLevel, within } from "./level.js";
import { LevelActions } from "./level-actions.jsx";
import { Advice, PassCurves, TARGETS } from "./limits.jsx";
import { BOTS, useLiveRating } from "./live-rating.js";
import { Scores } from "./scores.jsx";
import { Settings } from "./settings.jsx";

/** @import { Tables } from "../games/match3/shapes" */
/** @import { Rating } from "./rating" */

const BAD_LINK = "This link holds no level that can be read, so here is a fresh one.";

/** @param {{ rating: Rating | null, stopped: boolean }} props */
function Progress({ rating, stopped }) {
  const played = BOTS.map((bot) => rating?.skills[bot]?.games ?? 0);
  const [fewest, most] = [Math.min(...played), Math.max(...played)];
  const games = `${number(fewest)}${most > fewest ? "+" : ""}`;
  const state = stopped ? "stopped" : rating?.done ? "done" : "playing";
  const words = { stopped: "Not rated", done: `${games} games each`, playing: `Playing… ${most ? games : ""}` };
  return (
    <p class="design-progress" data-state={state}>
      {words[state]}
      <span class="meter" style={{ "--share": rating?.progress ?? 0 }} />
    </p>
  );
}

/** @param {Rating} rating */
function inWords({ skills }) {
  const figures = Object.entries(skills).map(([bot, skill]) =>
    skill?.pass_rate
      ? `${bot} passes ${wholePercent(skill.pass_rate.value)}`
      : `${bot} clears ${count(Math.round(skill?.score.value ?? 0), "tile")}`,
  );
  return sentence(figures.join(", "));
}

export function Designer() {
  const tables = /** @type {Tables} */ (useGame().tables);
  const query = useQuery();
  const [linked] = useState(() => (query.level ? readLevel(query.level, tables) : FIRST_LEVEL));
  const { versions, edit, undo } = useDraft(() => linked ?? FIRST_LEVEL);
  const [level] = versions;
  const [trouble, setTrouble] = useState({ of: level, words: linked ? "" : BAD_LINK });
  const bot = BOTS.find((name) => name === query.bot) ?? "regular";
  const target = within(wholeNumber(query.target) ?? TARGETS.usual, [TARGETS.least, TARGETS.most]);

  const { rating, current, error, retry } = useLiveRating(versions, target / 100);
  const fault = error?.status === 400 ? faultIn(level, error.message) : null;
  const complaint = (trouble.of === level && trouble.words) || (fault && sentence(fault.reason));
  const settled = current && rating?.done ? inWords(rating) : "";
  useEffect(() => announce(settled), [settled]);

  return (
    <div class="designer" data-stale={!current}>
      <section class="design-rates" aria-labelledby="rates">
        <header>
          <h1 id="rates">{rating && !rating.goal ? "How much do the bots clear?" : "How often do the bots pass?"}</h1>
          <Progress rating={current ? rating : null} stopped={error !== null} />
        </header>
        <BotCards rating={rating} bot={bot} onPick={(picked) => setQuery({ bot: picked })} />
        <p>Bots’ rates, not calibrated to people. Ranges are 95% intervals.</p>
      </section>
      <DrawingBoard
        level={level}
        edit={edit}
        undo={undo}
        bot={bot}
        cleared={error ? undefined : rating?.skills[bot]?.cleared}
        faultyCell={fault?.cell ?? null}
      >
        {complaint ? (
          <p class="problem" role="alert">
            {complaint}
          </p>
        ) : (
          error && <Problem error={error} retry={retry} />
        )}
      </DrawingBoard>
      <section class="design-level" aria-label="Level">
        <Settings level={level} edit={edit} />
        <LevelActions
          level={level}
          edit={edit}
          playable={!fault}
          onTrouble={(words) => setTrouble({ of: level, words })}
        />
      </section>
      {rating && (
        <section class="design-details" aria-label="Figures">
          <div class="design-curves">
            {rating.goal ? (
              <PassCurves rating={rating} bot={bot} />
            ) : (
              <p class="faint">With no goal, nobody passes or fails. Set one, or take the one below.</p>
            )}
          </div>
          <Advice
            rating={rating}
            bot={bot}
            target={target}
            onTarget={(wanted) => setQuery({ target: wanted })}
            edit={edit}
            usable={current && rating.asked.target === target / 100}
          />
          <Scores rating={rating} bot={bot} />
        </section>
      )}
    </div>
  );
}
