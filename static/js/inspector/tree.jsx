import { useState } from "preact/hooks";
import { useAnswer } from "../net/answer.js";
import { fetchBranches } from "../net/api.js";
import { MiniBoard } from "../shell/board.jsx";
import { capitalise, number } from "../shell/format.js";
import { Icon } from "../shell/icon.jsx";
import { Problem } from "../shell/notice.jsx";
import { extrasOf } from "./candidates.jsx";

/** @import { Branch, Question } from "../net/protocol" */
/** @import { Inspection } from "./inspection.js" */

/** @typedef {{ question: Question, path: number[], inspection: Inspection }} Props */

const CHANCE = -1;

/** @param {Props & { branch: Branch }} props */
function Node({ branch, path, ...shared }) {
  const [open, setOpen] = useState(false);
  const { label, value, view, expandable } = branch;
  return (
    <li>
      <button
        type="button"
        aria-expanded={expandable ? open : undefined}
        onClick={() => setOpen(expandable && !open)}
        {...shared.inspection.pointing({ view, caption: `In the search, after ${label}` })}
      >
        <span class="twist">{expandable && <Icon name="forward" />}</span>
        <MiniBoard view={view} />
        <span>
          {capitalise(label)}{" "}
          {branch.best && <span class="tag accent">{branch.player === CHANCE ? "expected" : "best"}</span>}
          <small>{[branch.player === CHANCE && "by chance", extrasOf(branch)].filter(Boolean).join(" · ")}</small>
        </span>
        <span class="figure">{value !== null && number(value)}</span>
      </button>
      {open && <Branches {...shared} path={[...path, branch.action]} />}
    </li>
  );
}

/** @param {Props} props */
function Branches(props) {
  const answer = useAnswer(fetchBranches, { ...props.question, path: props.path });
  if (answer.error) return <Problem {...answer} />;
  if (!answer.value) return <p class="small faint">Searching…</p>;
  if (answer.value.length === 0) return <p class="small faint">The search ends here.</p>;
  return (
    <ul class="tree">
      {answer.value.map((branch) => (
        <Node key={`${JSON.stringify(props.question)}${branch.action}`} {...props} branch={branch} />
      ))}
    </ul>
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
