import { useState } from "preact/hooks";
import { shareLink } from "../share/links.jsx";
import { Button } from "../shell/button.jsx";
import { Dialog } from "../shell/dialog.jsx";
import { saveFile } from "../shell/files.jsx";
import { count, number } from "../shell/format.js";
import { complain } from "../shell/messages.js";
import { link, setQuery, wholeNumber } from "../shell/query.js";
import { fetchWeights, keepCheckpoint } from "./api.js";
import { inspect, race } from "./trial.jsx";

/** @import { Checkpoint, Run } from "../net/training" */

/** @param {Run | undefined} run */
const usable = (run) => run?.checkpoints.filter(({ expired }) => !expired) ?? [];

/**
 * The checkpoint that the query string names, or else the latest.
 * @param {Run | undefined} run
 * @param {string | undefined} wanted
 */
export const pickedCheckpoint = (run, wanted) =>
  usable(run).find(({ number }) => number === wholeNumber(wanted)) ?? usable(run).at(-1);

/** @param {Checkpoint} checkpoint */
function story({ number: index, games, score }) {
  if (index === 0) return "before it learned anything";
  return `after ${count(games, "game")}${score === null ? "" : `, averaging ${number(score)} in training`}`;
}

/** @param {number} bytes */
const size = (bytes) => (bytes < 1e6 ? `${number(bytes / 1e3)} kB` : `${number(bytes / 1e6)} MB`);

/** @param {{ checkpoint: Checkpoint, onClose: () => void }} props */
function Download({ checkpoint, onClose }) {
  const save = () => fetchWeights(checkpoint).then(({ file, name }) => saveFile(file, name), complain);
  return (
    <Dialog title={`Checkpoint ${checkpoint.number}'s weights`} onClose={onClose}>
      <div class="weights-download">
        <Button look="primary" icon="download" onClick={save}>
          Save the file ({size(checkpoint.bytes)})
        </Button>
        <p>With Qcade installed, run this in the folder that holds the file. It measures the agent on fresh games.</p>
        <code>{checkpoint.command}</code>
      </div>
    </Dialog>
  );
}

/**
 * Picks one of a run's checkpoints, and offers what can be done with it.
 * @param {{ run: Run | undefined, wanted: string | undefined }} props
 */
export function Checkpoints({ run, wanted }) {
  const [downloading, setDownloading] = useState(/** @type {Checkpoint | null} */ (null));
  const all = usable(run);
  const picked = pickedCheckpoint(run, wanted);
  /** @param {(run: Run, checkpoint: Checkpoint) => unknown} act */
  const button = (act) => ({ disabled: !picked, onClick: () => run && picked && act(run, picked) });
  /** @type {(run: Run, checkpoint: Checkpoint) => unknown} */
  const share = (shared, checkpoint) =>
    keepCheckpoint(shared, checkpoint).then(
      () => shareLink(link(location.pathname, { run: shared.id, checkpoint: checkpoint.number })),
      complain,
    );
  const title = picked ? `Checkpoint ${picked.number}` : "Checkpoints";
  const about = picked ? story(picked) : "are copies of the agent, saved as it learns";

  return (
    <section class="checkpoints" aria-label="Checkpoints">
      <p>
        <strong>{title}</strong> <span class="faint">{about}</span>
      </p>
      <input
        type="range"
        aria-label="Checkpoint"
        aria-valuetext={`${title}, ${about}`}
        disabled={all.length < 2}
        max={Math.max(all.length - 1, 0)}
        value={picked ? all.indexOf(picked) : 0}
        onInput={({ currentTarget: { valueAsNumber: place } }) =>
          setQuery({ checkpoint: place === all.length - 1 ? null : all[place].number })
        }
      />
      {picked && wanted !== undefined && picked.number !== wholeNumber(wanted) && (
        <p class="problem" role="alert">
          The checkpoint in this link has expired or never existed, so this is the latest.
        </p>
      )}
      <div class="actions">
        {run?.race.possible !== false && (
          <Button icon="versus" look={run?.state === "finished" ? "primary" : undefined} {...button(race)}>
            Race it
          </Button>
        )}
        <Button icon="search" {...button(inspect)}>
          Step through
        </Button>
        <Button icon="link" {...button(share)}>
          Share
        </Button>
        <Button icon="download" {...button((_, checkpoint) => setDownloading(checkpoint))}>
          Download
        </Button>
      </div>
      {run?.race.note && <small>{run.race.note}</small>}
      {downloading && <Download checkpoint={downloading} onClose={() => setDownloading(null)} />}
    </section>
  );
}
