import { useState } from "preact/hooks";
import { readMaze } from "../../net/api.js";
import { MiniBoard } from "../../shell/board.jsx";
import { Button } from "../../shell/button.jsx";
import { useGame } from "../../shell/context.js";
import { Dialog } from "../../shell/dialog.jsx";
import { FileButton } from "../../shell/files.jsx";
import { capitalise, sentence } from "../../shell/format.js";
import { link } from "../../shell/query.js";
import { parseSpec, shortSpec } from "../../shell/spec.js";
import { levelOf, readLines, sampleOf } from "./level.js";
import { campaignOf, MOST_STARS, useStars } from "./progress.js";
import { Stars } from "./stars.jsx";

/** @import { PickerProps } from "../game" */
/** @import { Tables } from "./shapes" */

const ANY_PLAIN_LEVEL = "default";

/** @param {{ onOpen: (level: string) => void }} props */
function LevelFile({ onOpen }) {
  const { name } = useGame();
  const [problem, setProblem] = useState("");
  /** @param {File} file */
  const open = (file) =>
    readMaze(name, file).then(onOpen, ({ message }) =>
      setProblem(`${file.name} cannot be played. ${sentence(message)}`),
    );
  return (
    <>
      <FileButton accept=".txt,.lvl,.level,.csv,.tsv,text/plain" onFile={open}>
        Open a level file
      </FileButton>
      {problem && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
    </>
  );
}

/** @param {{ isCampaign: boolean, current: string, onPlay: (level: string) => void, onClose: () => void }} props */
function LevelMap({ isCampaign, current, onPlay, onClose }) {
  const game = useGame();
  const tables = /** @type {Tables} */ (game.tables);
  const starsOf = useStars();
  const levels = isCampaign ? campaignOf(tables) : tables.sets[ANY_PLAIN_LEVEL];
  const stars = levels.map((level) => starsOf(shortSpec(game, { level })));
  return (
    <Dialog title={isCampaign ? "Campaign" : "Free play"} onClose={onClose}>
      <div class="level-map-head">
        <p class="faint">
          {isCampaign
            ? `You have ${stars.reduce((sum, each) => sum + each, 0)} of ${MOST_STARS * levels.length} stars. Reach each goal with moves to spare.`
            : "100 moves, no goal and no special tiles: clear as many as you can."}
        </p>
        <LevelFile onOpen={onPlay} />
      </div>
      <div class="mazes level-map">
        {!isCampaign && (
          <button type="button" aria-pressed={current === ANY_PLAIN_LEVEL} onClick={() => onPlay(ANY_PLAIN_LEVEL)}>
            <span class="surprise" aria-hidden="true">
              ?
            </span>
            Any of them
          </button>
        )}
        {levels.map((level, index) => {
          const lines = readLines(tables.levels[level].split("\n"));
          return (
            <button key={level} type="button" aria-pressed={level === current} onClick={() => onPlay(level)}>
              <span aria-hidden="true">
                <MiniBoard view={sampleOf(lines)} />
              </span>
              <span>
                {isCampaign && <b>{index + 1}</b>} {lines.headings.name ?? capitalise(level)}
              </span>
              {isCampaign && <Stars earned={stars[index]} />}
            </button>
          );
        })}
      </div>
    </Dialog>
  );
}

/** @param {PickerProps} props */
export function Picker({ spec, onPick }) {
  const tables = /** @type {Tables} */ (useGame().tables);
  const [open, setOpen] = useState(/** @type {"campaign" | "plain" | null} */ (null));
  const { level: current = ANY_PLAIN_LEVEL, swaps } = parseSpec(spec).options;
  /** @param {string} level */
  function play(level) {
    setOpen(null);
    onPick({ level, swaps });
  }
  return (
    <div class="level-buttons">
      <Button icon="flag" onClick={() => setOpen("campaign")}>
        Campaign
      </Button>
      <Button icon="maze" onClick={() => setOpen("plain")}>
        Free play
      </Button>
      <Button icon="edit" href={link("/designer", { level: levelOf(current, tables) && current })}>
        Designer
      </Button>
      {open && (
        <LevelMap isCampaign={open === "campaign"} current={current} onPlay={play} onClose={() => setOpen(null)} />
      )}
    </div>
  );
}
