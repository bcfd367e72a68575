import { useLayoutEffect, useState } from "preact/hooks";
import { useAnswer } from "../net/answer.js";
import { fetchBranches } from "../net/api.js";
import { MiniBoard } from "../shell/board.jsx";
import { Button } from "../shell/button.jsx";
import { useWord } from "../shell/context.js";
import { Dialog } from "../shell/dialog.jsx";
import { capitalise, count, number } from "../shell/format.js";
import { Icon } from "../shell/icon.jsx";
import { Problem } from "../shell/notice.jsx";
import { extrasOf } from "./candidates.jsx";
import { BackButton, ForwardButton } from "./transport.jsx";
import { TreeDiagram } from "./tree-diagram.jsx";
import { isGuess, NodeCounts, NodeShape, worthOf } from "./tree-parts.jsx";

/** @import { Branch, Decision, Question } from "../net/protocol" */
/** @import { Inspection } from "./inspection.js" */
/** @import { Playback } from "./playback.js" */

/** @typedef {{ question: Question, path: number[], inspection: Inspection }} Props */

const CHANCE = -1;

/** @param {Props & { branch: Branch }} props */
function Node({ branch, path, ...shared }) {
  const [open, setOpen] = useState(false);
  const { label, view, expandable, pruned, nodes, chooser } = branch;
  const facts = [
    branch.player === CHANCE && chooser !== "min" && "by chance",
    extrasOf(branch),
    nodes && `${count(nodes, "position")} below`,
  ];
  return (
    <li>
      <button
        type="button"
        class={pruned ? "pruned" : ""}
        aria-expanded={expandable ? open : undefined}
        onClick={() => setOpen(expandable && !open)}
        {...shared.inspection.pointing({ view, caption: `In the search, after ${label}` })}
      >
        <span class="twist">{expandable && <Icon name="forward" />}</span>
        <MiniBoard view={view} />
        <span>
          {capitalise(label)} {branch.best && <span class="tag accent">{isGuess(branch) ? "expected" : "best"}</span>}
          <small>{facts.filter(Boolean).join(" · ")}</small>
        </span>
        <span class="figure">{worthOf(branch)}</span>
      </button>
      {open && <Branches {...shared} path={[...path, branch.action]} />}
    </li>
  );
}

/** @param {Props} props */
function Branches(props) {
  const answer = useAnswer(fetchBranches, { ...props.question, path: props.path });
  const [first] = answer.value ?? [];
  const actor = useWord(first?.actor ?? "");
  if (answer.error) return <Problem {...answer} />;
  if (!answer.value) return <p class="small faint">Searching…</p>;
  if (!first) return <p class="small faint">The search ends here.</p>;
  return (
    <div class="tree">
      {first.chooser && (
        <p class="chooser">
          <NodeShape kind={first.chooser} /> {capitalise(first.chooser)}
          {actor && `: ${actor}`}
        </p>
      )}
      <ul>
        {answer.value.map((branch) => (
          <Node key={`${JSON.stringify(props.question)}${branch.action}`} {...props} branch={branch} />
        ))}
      </ul>
    </div>
  );
}

/**
 * The agent's search, fetched one level at a time as it is opened.
 * @param {{ question: Question, inspection: Inspection }} props
 */
export function Tree(props) {
  const [open, setOpen] = useState(false);
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>Search tree</summary>
      {open && <Branches {...props} path={[]} />}
    </details>
  );
}

/** @param {{ playback: Playback }} props */
const Steps = ({ playback }) => (
  <div class="diagram-steps">
    <BackButton playback={playback} /> Move {number(playback.move)} <ForwardButton playback={playback} />
  </div>
);

/**
 * What pruning saved, and the way to the diagram, which stays with its position while the match goes on behind it.
 * A paused match can be stepped through from the diagram.
 * @param {{ question: Question, decision: Decision, fresh: boolean, playback?: Playback }} props
 */
export function TreeSummary({ question, decision, fresh, playback }) {
  const [drawn, setDrawn] = useState(/** @type {{ question: Question, decision: Decision } | null} */ (null));
  const isPaused = playback?.running === false;
  useLayoutEffect(() => {
    if (drawn && isPaused && fresh) setDrawn({ question, decision });
  }, [decision, fresh]);
  return (
    <div class="tree-summary">
      <NodeCounts decision={decision} />
      <Button icon="tree" disabled={!fresh} onClick={() => setDrawn({ question, decision })}>
        Draw the tree
      </Button>
      {drawn && (
        <Dialog
          title={`The search tree of ${drawn.decision.agent}`}
          tools={isPaused && <Steps playback={playback} />}
          onClose={() => setDrawn(null)}
        >
          <TreeDiagram key={JSON.stringify(drawn.question)} {...drawn} />
        </Dialog>
      )}
    </div>
  );
}
