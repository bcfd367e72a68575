import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useAnswer } from "../net/answer.js";
import { fetchPosition } from "../net/api.js";
import { MiniBoard } from "../shell/board.jsx";
import { Button } from "../shell/button.jsx";
import { useGame } from "../shell/context.js";
import { capitalise, count, percent, sentences } from "../shell/format.js";
import { Problem } from "../shell/notice.jsx";
import { reasonForCut } from "./tree-cuts.js";
import { canOpen, layOut, roomByLevel, useGrowingTree } from "./tree-growth.js";
import { isGuess, NodeCounts, NodeShape, worthOf } from "./tree-parts.jsx";

/** @import { Branch, Decision, Question } from "../net/protocol" */
/** @import { Placed, TreeNode } from "./tree-growth.js" */
/** @import { Kind } from "./tree-parts.jsx" */

/** How much wider than a digit ≤ and ≥ are. */
const BOUND_EXTRA = 0.5;

/** @type {Record<Kind, string>} */
const MEANINGS = {
  max: "Max: takes the highest",
  min: "Min: takes the lowest",
  chance: "Chance: averages",
  choice: "A player chooses",
  leaf: "Rated as it stands",
  folded: "Folded: press to open",
  pruned: "Pruned: never searched",
};

/**
 * @param {TreeNode} node
 * @returns {Kind}
 */
function kindOf(node) {
  const first = node.open && node.children?.[0]?.branch;
  if (first) return first.chooser ?? (isGuess(first) ? "chance" : "choice");
  return node.branch?.pruned ? "pruned" : canOpen(node) ? "folded" : "leaf";
}

/**
 * The moves that lead to a node.
 * @param {Placed} placed
 * @returns {string[]}
 */
const movesTo = ({ node, parent }) => (parent && node.branch ? [...movesTo(parent), node.branch.label] : []);

/**
 * @param {Branch} branch
 * @param {Placed} placed
 */
function verdictOn({ pruned, bound, nodes, ...branch }, placed) {
  const value = worthOf({ ...branch, pruned, bound: null });
  return sentences([
    pruned &&
      `never searched: ${reasonForCut(placed) ?? "the moves before it already show that play will not come this way"}`,
    !pruned && value && `worth ${bound ?? ""} ${value}`,
    bound && "pruning below it left only this bound, which was enough to rule it out",
    nodes && `below it the search examined ${count(nodes, "position")}`,
  ]);
}

/**
 * @param {object} props
 * @param {ReturnType<typeof layOut>} props.layout
 * @param {string} props.rootValue
 * @param {(node: TreeNode) => void} props.onPoint
 * @param {(node: TreeNode) => void} props.onToggle
 */
function Chart({ layout: { placed, columns, levels }, rootValue, onPoint, onToggle }) {
  const { glossary } = useGame().ui;
  // A wide tree opens with its root in view.
  const chart = useRef(/** @type {HTMLDivElement | null} */ (null));
  const [touched, setTouched] = useState(false);
  useLayoutEffect(() => {
    if (!touched) chart.current?.querySelector("button")?.scrollIntoView({ block: "nearest", inline: "center" });
  }, [columns]);
  const rooms = roomByLevel({ placed, columns, levels });
  /** @param {Placed} each */
  const spotOf = ({ column, node }) => [(100 * (column + 0.5)) / columns, (100 * (node.path.length + 0.5)) / levels];
  /** @param {number} level */
  function actorsAt(level) {
    const actors = placed.flatMap(({ node }) => (node.path.length === level + 1 && node.branch?.actor) || []);
    return [...new Set(actors)].map((actor) => capitalise(glossary?.[actor] ?? actor)).join(" or ");
  }
  return (
    <div ref={chart} class="chart" style={{ "--columns": columns, "--levels": levels }}>
      <div class="chart-levels">
        {Array.from({ length: levels }, (_, level) => (
          <span key={level}>{actorsAt(level)}</span>
        ))}
      </div>
      <div class="chart-nodes">
        <svg aria-hidden="true">
          {placed.map((each) => {
            const [[x1, y1], [x2, y2]] = [each.parent ?? each, each].map((end) => spotOf(end).map((at) => `${at}%`));
            const look = each.node.branch?.pruned ? "pruned" : each.onBestLine ? "best" : "";
            return <line key={each.node.path.join()} class={look} {...{ x1, y1, x2, y2 }} />;
          })}
        </svg>
        {placed.map((each) => {
          const { node, onBestLine } = each;
          const [[left, top], kind, { branch }] = [spotOf(each), kindOf(node), node];
          const value = branch ? worthOf(branch) : rootValue;
          const earlier = movesTo(each).slice(0, -1).join(", ");
          return (
            <button
              key={node.path.join()}
              type="button"
              class={onBestLine ? "best" : ""}
              style={{
                left: `${left}%`,
                top: `${top}%`,
                "--span": kind === "pruned" ? 1 : rooms[node.path.length],
                "--figures": Math.max(value.length + (branch?.bound ? BOUND_EXTRA : 0), 4),
              }}
              aria-expanded={canOpen(node) ? node.open : undefined}
              onPointerEnter={() => onPoint(node)}
              onFocus={() => onPoint(node)}
              onClick={() => {
                setTouched(true);
                if (canOpen(node)) onToggle(node);
              }}
            >
              <span class="unseen">{branch ? earlier && `${earlier},` : "now"}</span>{" "}
              {branch && (
                <small>
                  {branch.label} {isGuess(branch) && branch.probability !== null && percent(branch.probability)}
                </small>
              )}
              <NodeShape kind={kind} /> <span class="unseen">: {kind}</span> {kind !== "pruned" && <b>{value}</b>}
            </button>
          );
        })}
      </div>
    </div>
  );
}

/**
 * The search as a textbook draws it, over the whole screen. Beside it is the position of the node pointed at.
 * @param {{ question: Question, decision: Decision }} props
 */
export function TreeDiagram({ question, decision }) {
  const tree = useGrowingTree(question);
  const { agent, ...place } = question;
  const start = useAnswer(fetchPosition, place).value;
  const [pointed, setPointed] = useState(tree.root);
  const layout = layOut(tree.root);
  const shown = layout.placed.find(({ node }) => node === pointed) ?? layout.placed[0];
  const { branch } = shown.node;
  const view = branch?.view ?? start?.board.view;
  const chosen = tree.root.children?.find((child) => child.branch?.action === decision.action)?.branch;
  const kinds = new Set(layout.placed.map(({ node }) => kindOf(node)));

  return (
    <div class="diagram" aria-busy={tree.busy}>
      <div class="chart-window">
        <Chart layout={layout} rootValue={chosen ? worthOf(chosen) : ""} onPoint={setPointed} onToggle={tree.toggle} />
      </div>
      <div class="diagram-position">
        {view ? <MiniBoard view={view} /> : null}
        <p class="small">
          <strong>{branch ? `After ${movesTo(shown).join(", ")}.` : `It chooses ${decision.chosen}.`}</strong>{" "}
          {branch
            ? verdictOn(branch, shown)
            : `Point at a node to see its position${kinds.has("pruned") ? ", or at a cross to see why it was cut" : ""}.`}
        </p>
      </div>
      <ul class="diagram-key small">
        {Object.entries(MEANINGS).map(
          ([kind, meaning]) =>
            kinds.has(/** @type {Kind} */ (kind)) && (
              <li key={kind}>
                <NodeShape kind={/** @type {Kind} */ (kind)} /> {meaning}
              </li>
            ),
        )}
        {layout.placed.some(({ node }) => node.branch?.bound) && (
          <li>
            <b>≤ ≥</b> Only a bound
          </li>
        )}
        <li class="faint">Values: {decision.unit}. The thick line is the play it expects.</li>
      </ul>
      <div class="diagram-tools">
        <NodeCounts decision={decision} />
        <Button icon="down" disabled={!tree.deepen || tree.busy} onClick={tree.deepen}>
          Open another level
        </Button>
        <Problem {...tree} />
      </div>
    </div>
  );
}
