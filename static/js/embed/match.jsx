import { useEffect } from "preact/hooks";
import { usePlayback } from "../inspector/playback.js";
import { BackButton, ForwardButton, MoveSlider } from "../inspector/transport.jsx";
import { socket, useLive } from "../net/live.js";
import { Button } from "../shell/button.jsx";
import { useGame } from "../shell/context.js";
import { number } from "../shell/format.js";
import { LeadBar } from "../shell/lead-bar.jsx";
import { Problem, Reconnecting } from "../shell/notice.jsx";
import { link, setQuery, useQuery } from "../shell/query.js";
import { verdict } from "../shell/standings.jsx";
import { reducedMotion } from "../shell/theme.js";
import { MovingBoard } from "../spectate/moving-board.jsx";
import { EmbedFrame, EmbedNotice } from "./frame.jsx";

/** @import { Playback } from "../inspector/playback.js" */
/** @import { Live } from "../net/live.js" */
/** @import { Boot } from "../net/protocol" */

const LIVELY_PACE = 3;

// A socket cannot leave its cookies out, so it asks the server to.
socket.io.opts.query = { onlooker: "1" };

/** @param {{ playback: Playback, live: Live }} props */
function Controls({ playback, live: { frame } }) {
  const { running, following, toggle, toEdge } = playback;
  const words = running ? "Pause" : frame.phase === "over" && following ? "Replay" : "Play on";
  return (
    <>
      <Button look="quiet" icon={running ? "pause" : "play"} label={words} onClick={toggle} />
      <span class="embed-steps">
        <BackButton playback={playback} />
        <ForwardButton playback={playback} />
      </span>
      <MoveSlider playback={playback} frame={frame} />
      {frame.phase !== "over" && (
        <button type="button" class={`tag ${following ? "accent" : ""}`} onClick={toEdge}>
          {frame.phase === "paused" ? "Latest" : "Live"}
        </button>
      )}
    </>
  );
}

/** @param {{ live: Live }} props */
function Screen({ live }) {
  const { header, frame } = live;
  const { ui, title } = useGame();
  const query = useQuery();
  const playback = usePlayback(live);
  const { moment } = playback;

  useEffect(() => {
    const { beat } = frame.boards[0];
    if (!query.pace && !ui.stages) setQuery({ pace: beat ? Math.round(1000 / beat.tick) : LIVELY_PACE });
    if (query.autoplay === "1" && !playback.running && !reducedMotion()) playback.toggle();
  }, []);

  if (!moment) return <EmbedNotice error={playback.error?.message} />;
  const boards = header.layout === "legs" ? [moment.active] : moment.boards.map((_, index) => index);
  const result = moment.move === frame.length && frame.result;
  return (
    <EmbedFrame
      title={`${title}: ${header.seats.map(({ name }) => name).join(" against ")}`}
      href={link(`/match/${header.id}`, { move: playback.following ? null : moment.move })}
      controls={<Controls playback={playback} live={live} />}
    >
      {moment.lead ? (
        <LeadBar header={header} moment={moment} />
      ) : (
        <p class="embed-score">
          <bdi>{header.seats[0].name}</bdi> <b>{number(moment.boards[0].stats.score)}</b>
        </p>
      )}
      <div class="embed-boards" style={{ "--aspect": ui.aspect(moment.boards[0].view), "--boards": boards.length }}>
        <div class="embed-boards-fit">
          {boards.map((index) => (
            <MovingBoard
              key={index}
              header={playback.following ? header : { ...header, kind: "watch" }}
              board={moment.boards[index]}
              marks={null}
              pace={playback.shownPace}
            />
          ))}
        </div>
        <p class="embed-verdict" role="status">
          {result && verdict(header, result)}
        </p>
      </div>
      <Problem {...playback} />
      <Reconnecting connected={live.connected}>{null}</Reconnecting>
    </EmbedFrame>
  );
}

/** @param {{ boot: Boot }} props */
export function EmbedMatch({ boot }) {
  const { live, error } = useLive(boot.match);
  return live && !error ? <Screen live={live} /> : <EmbedNotice error={error?.message} />;
}
