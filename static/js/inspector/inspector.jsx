import { LAPSES } from "../bots/lapses.jsx";
import { AgentAbout, AgentName, AgentSelect } from "../shell/agents.jsx";
import { useGame } from "../shell/context.js";
import { capitalise, count, number, sentence } from "../shell/format.js";
import { Problem } from "../shell/notice.jsx";
import { setQuery, useQuery } from "../shell/query.js";
import { Candidates } from "./candidates.jsx";
import { fateOf, scaleOf } from "./inspection.js";
import { Line, Terms } from "./reasons.jsx";
import { Inputs, Legend } from "./sight.jsx";
import { Spread } from "./spread.jsx";
import { Tree, TreeSummary } from "./tree.jsx";

/** @import { Decision, Seat } from "../net/protocol" */
/** @import { Inspection } from "./inspection.js" */
/** @import { Playback } from "./playback.js" */

/**
 * What happened here in one sentence: an agent's choice, or a person's move against an agent's opinion.
 * @param {Decision} decision
 * @param {Seat | null} mover
 * @param {boolean} tuned whether the weights are no longer the mover's own
 */
function headline(decision, mover, tuned) {
  const { candidates, action, played } = decision;
  const chosen = capitalise(decision.chosen);
  if (mover?.agent && tuned) return `With these weights: ${chosen}`;
  if (mover && decision.lapse) return `${mover.name} ${LAPSES[decision.lapse]}, so ${chosen} was played`;
  if (mover?.agent || mover?.bot) return `${mover.name} chooses ${chosen}`;
  const [own, theirs] = [action, played].map((wanted) => candidates.find((candidate) => candidate.action === wanted));
  if (!mover || !own || !theirs) return `It would play ${chosen}`;
  if (own === theirs) return `${mover.name} played ${chosen}, and the agent agrees`;
  if (fateOf(own.value) === "wins")
    return `${mover.name} played ${capitalise(theirs.label)}; the agent wins by ${chosen}`;
  if (fateOf(theirs.value) === "loses") return `${mover.name} played ${capitalise(theirs.label)}, which loses`;
  const { gapOf } = scaleOf(decision);
  const loss = gapOf(theirs.value) - gapOf(own.value);
  const judgement = loss > 0 ? `prefers ${chosen} by ${number(loss)}` : `would play ${chosen}, but values it no higher`;
  return `${mover.name} played ${capitalise(theirs.label)}; the agent ${judgement}`;
}

/**
 * The setting that names a column's agent. For a mover who is an agent, it is set only once a weight is changed.
 * @param {number} column
 * @param {Seat | null} mover
 */
const settingOf = (column, mover) => (column > 0 ? "opinion" : mover?.agent ? "tuned" : "coach");

/** @param {{ inspection: Inspection, mover: Seat | null, playback?: Playback, onRetune?: (spec: string) => void }} props */
function Details({ inspection, mover, playback, onRetune }) {
  const { Key } = useGame().ui;
  const { focused, candidate, columns } = inspection;
  const { value: decision, question } = focused;
  const setting = settingOf(columns.indexOf(focused), mover);
  const spec = question?.agent ?? mover?.agent;
  /** @param {string} next */
  const change = (next) => setQuery({ [setting]: next });
  const tuning = spec ? { spec, onInput: change, onCommit: setting === "tuned" ? onRetune : undefined } : null;
  return (
    <div class={`reasons ${focused.fresh || focused.error ? "" : "stale"}`}>
      <Legend inspection={inspection} />
      {decision?.has_tree && question && (
        <TreeSummary question={question} decision={decision} fresh={focused.fresh} playback={playback} />
      )}
      {decision && <Inputs planes={decision.inputs} />}
      {decision && candidate && <Spread candidate={candidate} among={decision.candidates} />}
      {candidate && <Terms candidate={candidate} inspection={inspection} tuning={tuning} />}
      {candidate && <Line candidate={candidate} inspection={inspection} />}
      {decision && (
        <p class="small faint">
          {sentence(decision.note)} {decision.nodes ? `It examined ${count(decision.nodes, "position")}.` : ""}
        </p>
      )}
      {decision?.has_tree && question && <Tree question={question} inspection={inspection} />}
      {Key && candidate && <Key view={candidate.view} />}
      {spec && (
        <details>
          <summary>How this agent works</summary>
          <AgentAbout spec={spec} onChange={setting === "tuned" ? undefined : change} />
        </details>
      )}
    </div>
  );
}

/**
 * The candidates of one or two agents side by side, and the reasons behind the one in focus.
 * @param {object} props
 * @param {Inspection} props.inspection
 * @param {Seat | null} props.mover null for a position outside a match
 * @param {Playback} [props.playback] while it runs, too many moves go by for a screen reader to read out
 * @param {(spec: string) => void} [props.onRetune] has the mover play on with other weights
 */
export function Inspector({ inspection, mover, playback, onRetune }) {
  const { columns, focused, candidate, pick, hover } = inspection;
  const [first] = columns;
  const { opinion = "", tuned } = useQuery();
  return (
    <section class="inspector" aria-label="Analysis" aria-busy={!focused.fresh && !focused.error}>
      <h2 aria-live={playback?.running ? "off" : "polite"}>
        {first.value
          ? headline(first.value, mover, tuned !== undefined)
          : first.error
            ? "No opinion here"
            : "Thinking…"}{" "}
        {first.value?.reanalysis && (
          <span class="tag" title="Worked out again by today's agent, which may differ from the one that played">
            Re-analysis
          </span>
        )}
      </h2>
      <div class="opinion-heads">
        {mover?.agent ? (
          <p>
            {tuned && !onRetune && (
              <button type="button" class="tag accent" onClick={() => setQuery({ tuned: null })}>
                Reset the weights
              </button>
            )}{" "}
            <AgentName spec={tuned ?? mover.agent} />
          </p>
        ) : mover?.bot ? (
          <p>A visitor's bot</p>
        ) : (
          <AgentSelect
            label="Whose opinion"
            spec={first.question?.agent ?? ""}
            onChange={(coach) => setQuery({ coach })}
          />
        )}
        <AgentSelect
          label="Second opinion"
          spec={opinion}
          none={opinion ? "None" : "Second opinion"}
          onChange={(spec) => setQuery({ opinion: spec })}
        />
      </div>
      <div class="opinions">
        {columns.map((column, index) => (
          <div key={index} class={`opinion ${column.fresh || column.error ? "" : "stale"}`}>
            <Problem {...column} />
            {column.value && (
              <Candidates
                decision={column.value}
                focus={column === focused ? candidate : undefined}
                onPick={(action) => pick(index, action)}
                onHover={hover}
              />
            )}
          </div>
        ))}
      </div>
      <Details inspection={inspection} mover={mover} playback={playback} onRetune={onRetune} />
    </section>
  );
}

/**
 * Says that the main board is showing something other than the position.
 * @param {{ inspection: Inspection }} props
 */
export function PreviewTag({ inspection: { preview } }) {
  return preview && <p class="board-tag">{preview.caption}</p>;
}
