import { Button } from "../shell/button.jsx";
import { number, perSecond } from "../shell/format.js";
import { useKeys } from "../shell/input.js";
import { Problem } from "../shell/notice.jsx";
import { PACES } from "./playback.js";

/** @import { Frame } from "../net/protocol" */
/** @import { Playback } from "./playback.js" */

/** @param {{ playback: Playback }} props */
function Speed({ playback: { pace, setPace } }) {
  const words = pace === null ? "No limit" : perSecond(pace, "move");
  return (
    <label class="speed">
      <input
        type="range"
        aria-label="Speed"
        aria-valuetext={words}
        max={PACES.length - 1}
        value={PACES.findIndex((notch) => notch === null || (pace !== null && notch >= pace))}
        onInput={(event) => setPace(PACES[event.currentTarget.valueAsNumber])}
      />
      <span>{words}</span>
    </label>
  );
}

/** @param {{ playback: Playback, frame: Frame }} props */
export const MoveSlider = ({ playback: { move, seek }, frame }) => (
  <input
    type="range"
    aria-label="Move"
    max={frame.length}
    value={move}
    onInput={(event) => seek(event.currentTarget.valueAsNumber)}
  />
);

/** @param {{ playback: Playback }} props */
export const BackButton = ({ playback: { move, seek } }) => (
  <Button look="quiet" icon="back" label="Back one move" disabled={move === 0} onClick={() => seek(move - 1)} />
);

/** @param {{ playback: Playback }} props */
export const ForwardButton = ({ playback: { canGoForward, forward } }) => (
  <Button look="quiet" icon="forward" label="Forward one move" disabled={!canGoForward} onClick={forward} />
);

/** @param {{ playback: Playback, frame: Frame }} props */
export function Transport({ playback, frame }) {
  const { move, running, seek, toggle, forward, toEdge } = playback;
  const over = frame.phase === "over";
  const back = () => seek(move - 1);
  const rewind = () => seek(0);
  useKeys({ ArrowLeft: back, ArrowRight: forward, Space: toggle, Home: rewind, End: toEdge });

  return (
    <div class="transport">
      <div class="scrubber">
        <MoveSlider playback={playback} frame={frame} />
        <span class="move-count">
          <b>{number(move)}</b> / {number(frame.length)}
        </span>
      </div>
      <div class="transport-buttons">
        <Button look="quiet" icon="first" label="To the start" disabled={move === 0} onClick={rewind} />
        <BackButton playback={playback} />
        <Button
          look="primary"
          icon={running ? "pause" : "play"}
          label={running ? "Pause" : "Play on"}
          onClick={toggle}
        />
        <ForwardButton playback={playback} />
        <Button
          look="quiet"
          icon="last"
          label={over ? "To the end" : "Return to live"}
          disabled={playback.following && (over || running)}
          onClick={toEdge}
        />
      </div>
      <Speed playback={playback} />
      <Problem {...playback} />
    </div>
  );
}
