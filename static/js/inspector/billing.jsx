import { hasReplay } from "../net/live.js";
import { ReviewButton } from "../review/button.jsx";
import { useGame } from "../shell/context.js";
import { count, number, sentence } from "../shell/format.js";
import { link } from "../shell/query.js";
import { nameOf } from "../shell/seats.jsx";
import { Standings, verdict } from "../shell/standings.jsx";

/** @import { Live } from "../net/live.js" */
/** @import { Board, Header, Result } from "../net/protocol" */

const PHASES = { countdown: "Starting", playing: "Live", paused: "Paused", over: "Replay" };

/**
 * What this match is, and how it stands or ended.
 * @param {{ live: Live }} props
 */
export function Billing({ live: { header, frame } }) {
  const game = useGame();
  const contest = game.contests.find(({ name }) => name === header.kind);
  const names = header.seats.map((_, seat) => nameOf(header, seat)).join(" against ");
  const facts = [
    contest?.title,
    header.seed !== null && `seed ${header.seed}`,
    frame.skipped > 0 && `showing the last stretch, after ${count(frame.skipped, "earlier move")}`,
    header.imported && "imported",
    frame.assisted && header.kind !== "watch" && "practice",
    !frame.result && frame.viewers > Number(header.you === null) && `${number(frame.viewers)} watching`,
  ];
  return (
    <div class="billing">
      <h1 class="unseen">
        {game.title}: {names}
      </h1>
      <p class="small faint">
        <span class={`tag ${frame.phase === "playing" ? "accent" : ""}`}>{PHASES[frame.phase]}</span>{" "}
        {facts.filter(Boolean).join(" · ")}
      </p>
      <p role="status">
        {frame.result && header.seats.length > 1 && (
          <>
            <strong>{verdict(header, frame.result)}.</strong> {sentence(frame.result.reason)}
          </>
        )}
        {!frame.result && header.you !== null && (
          <a href={link(`/${contest ? "versus" : "play"}/${game.name}`, { match: header.id })}>Back to your game</a>
        )}
        {contest && !frame.result && header.you !== null && " within a minute, or it is forfeit."}
      </p>
      {hasReplay(frame) && <ReviewButton match={header.id} />}
    </div>
  );
}

/** @param {{ header: Header, result: Result, boards: Board[] }} props */
export function Ending({ header, result, boards }) {
  const { ui } = useGame();
  const isAlone = header.seats.length === 1;
  return (
    <div class="idle">
      <h2>{isAlone && ui.won?.(boards[0].view) ? "A win" : verdict(header, result)}</h2>
      {header.ticks && isAlone && <strong>{result.reason}</strong>}
      <Standings header={header} result={result} boards={boards} />
      <p>Step back, or play from the start, to see how it came to this.</p>
    </div>
  );
}
