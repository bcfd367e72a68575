import { useGame } from "../shell/context.js";
import { count, sentence } from "../shell/format.js";
import { link } from "../shell/query.js";
import { nameOf, verdict } from "../shell/seats.jsx";

/** @import { Live } from "../net/live.js" */

const PHASES = { countdown: "Starting", playing: "Live", paused: "Paused", over: "Replay" };

/**
 * What this match is, and how it stands or ended.
 * @param {{ live: Live }} props
 */
export function Billing({ live: { header, frame } }) {
  const game = useGame();
  const contest = game.contests.find(({ name }) => name === header.kind);
  const names = header.seats.map((_, seat) => nameOf(header, seat)).join(" against ");
  const held = header.kind === "watch" && frame.phase === "playing" && frame.pace === 0;
  const facts = [
    contest?.title,
    header.seed !== null && `seed ${header.seed}`,
    header.imported && "imported",
    frame.assisted && header.kind !== "watch" && "practice",
    !frame.result && frame.viewers > 1 && count(frame.viewers, "viewer"),
  ];
  return (
    <div class="billing">
      <h1 class="unseen">
        {game.title}: {names}
      </h1>
      <p class="small faint">
        <span class={`tag ${frame.result || held ? "" : "accent"}`}>{held ? "Held" : PHASES[frame.phase]}</span>{" "}
        {facts.filter(Boolean).join(" · ")}
      </p>
      <p role="status">
        {frame.result && (
          <>
            <strong>{verdict(header, frame.result)}.</strong> {sentence(frame.result.reason)}
          </>
        )}
        {!frame.result && header.you !== null && (
          <a href={link(`/${contest ? "versus" : "play"}/${game.name}`, { match: header.id })}>Back to your game</a>
        )}
      </p>
    </div>
  );
}
