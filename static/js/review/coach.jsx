import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { isBetweenPeople, runsByItself } from "../net/live.js";
import { BoardView } from "../shell/board.jsx";
import { useGame, useWord } from "../shell/context.js";
import { capitalise, count } from "../shell/format.js";
import { Problem } from "../shell/notice.jsx";
import { setQuery, useQuery } from "../shell/query.js";
import { fetchAdvice, mayPass } from "./api.js";
import { asSeenBy, marksOfMoves } from "./marks.js";
import { accuracyText, Badge, lossText, VERDICTS } from "./verdicts.jsx";

/** @import { Refusal } from "../net/api.js" */
/** @import { Live } from "../net/live.js" */
/** @import { Advice, Slip } from "./review" */

// Between requests. On a board that runs by itself, words that changed at every step would only distract.
const REST_MS = { turns: 60, clock: 700, trouble: 2000 };

/**
 * The coach's latest word. It is asked once the match has changed, one request at a time.
 * @param {Live} live
 */
function useAdvice({ header, frame }) {
  const [advice, setAdvice] = useState(/** @type {Advice | null} */ (null));
  const [error, setError] = useState(/** @type {Refusal | null} */ (null));
  const standing = frame.boards.map(({ version }) => version).join();
  const [answered, setAnswered] = useState(/** @type {{ standing: string | null }} */ ({ standing: null }));
  const isBusy = useRef(false);

  useEffect(() => {
    if (isBusy.current || answered.standing === standing || (error && !mayPass(error))) return;
    isBusy.current = true;
    /**
     * @param {boolean} isWhole
     * @param {number} ms
     */
    const rest = (isWhole, ms) =>
      setTimeout(() => {
        isBusy.current = false;
        setAnswered({ standing: isWhole ? standing : null });
      }, ms);
    fetchAdvice(header.id).then(
      (next) => {
        setAdvice(next);
        setError(null);
        rest(next.done, runsByItself(header) ? REST_MS.clock : REST_MS.turns);
      },
      (refusal) => {
        setError(refusal);
        rest(false, REST_MS.trouble);
      },
    );
  }, [standing, answered]);
  return { advice, error };
}

/** @param {{ slip: Slip, advice: Advice }} props */
function LastSlip({ slip, advice: { moves, examiners } }) {
  const game = useGame();
  const { player, played, better, loss, verdict } = slip;
  const view = useMemo(() => asSeenBy(game, slip.view, player), [JSON.stringify(slip.view)]);
  const [ago, move] = [moves - 1 - slip.number, useWord("move")];
  const marks = marksOfMoves(player, { ...played, loss }, { ...better, loss: 0 });
  return (
    <div class="coach-slip" style={{ "--aspect": game.ui.aspect(view) }}>
      <BoardView ui={game.ui} scene={{ view }} marks={marks} ms={0} />
      <p>
        <strong>
          <Badge verdict={verdict} /> {VERDICTS[verdict].title}
        </strong>{" "}
        {ago > 0 && <span class="faint">{count(ago, move)} ago</span>}
        <br />
        {capitalise(played.label)}: {lossText(slip, examiners[player])}.
        <br />
        Better: <strong>{capitalise(better.label)}</strong>
      </p>
    </div>
  );
}

/** @param {{ live: Live }} props */
function Commentary({ live }) {
  const { advice, error } = useAdvice(live);
  const { latest, slip } = advice ?? {};
  const isHurried = runsByItself(live.header);
  const news = slip && `${VERDICTS[slip.verdict].title}. ${capitalise(slip.better.label)} was better.`;
  return (
    <>
      <p class="coach-accuracy">
        {latest && !live.header.ticks && (
          <span>
            <Badge verdict={latest.verdict} /> {VERDICTS[latest.verdict].title}
          </span>
        )}
        <span>
          <b>{accuracyText(advice?.accuracy ?? null)}</b> accuracy
        </span>
      </p>
      {advice && slip && <LastSlip slip={slip} advice={advice} />}
      <p class="unseen" aria-live={isHurried ? "off" : "polite"}>
        {slip?.step === latest?.step && news}
      </p>
      <Problem error={error} />
    </>
  );
}

/**
 * A switch for the coach, and its word on the moves so far. It is offered only where the server allows it, and is
 * on from the start in a contest that was chosen as practice.
 * @param {{ live: Live }} props
 */
export function Coach({ live }) {
  const { header, frame } = live;
  const { coached, practice } = useQuery();
  const isOn = coached ? coached === "on" : Boolean(practice) && header.kind !== "solo";
  if (header.rated || header.challenge || header.you === null || isBetweenPeople(header)) return null;
  return (
    <section class={`coach ${isOn ? "on" : ""}`} aria-label="Coach">
      <button
        type="button"
        role="switch"
        aria-checked={isOn}
        onClick={() => setQuery({ coached: isOn ? "off" : "on" })}
      >
        Coach
      </button>
      {isOn ? (
        <Commentary key={header.id} live={live} />
      ) : (
        <p class="faint">Grades each move{frame.assisted ? "." : ". Counts as a hint."}</p>
      )}
    </section>
  );
}
