import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { parsePace } from "../inspector/playback.js";
import { Theatre } from "../inspector/theatre.jsx";
import { MazeButton } from "../mazes/picker.jsx";
import { fetchPosition } from "../net/api.js";
import { send } from "../net/live.js";
import { AgentAbout, AgentSelect, CHAMPION } from "../shell/agents.jsx";
import { Button } from "../shell/button.jsx";
import { useGame } from "../shell/context.js";
import { startOf, useLaunch } from "../shell/launch.js";
import { complain } from "../shell/messages.js";
import { Failure, Loading, Problem } from "../shell/notice.jsx";
import { OptionFields, SEED, submitting } from "../shell/options.jsx";
import { PresetSwitch } from "../shell/presets.jsx";
import { setQuery, useQuery } from "../shell/query.js";
import { optionSettings, parseSpec } from "../shell/spec.js";

/** @import { Refusal } from "../net/api.js" */
/** @import { Place } from "../net/protocol" */
/** @import { Options } from "../shell/spec.js" */

/**
 * Choosing an agent starts it at once; options wait for the button.
 * @param {{ spec: string, mistake: Refusal | null, onStart: (settings: Options, pace?: string) => void }} props `spec` is the game on screen
 */
function Setup({ spec, mistake, onStart }) {
  const game = useGame();
  const query = useQuery();
  const [draft, setDraft] = useState(query);
  useEffect(() => setDraft(query), [query.match]);
  const { agent = CHAMPION, rival = "" } = draft;
  /** @type {(changes: Options, pace?: string) => void} */
  const startWith = (changes, pace) => {
    setDraft({ ...draft, ...changes });
    onStart({ ...draft, ...changes }, pace);
  };
  /** @param {Options} options */
  function startPreset(options) {
    // Under other rules the champion may be another agent, with other options.
    const [first, second] = [agent, rival].map((each) => (parseSpec(each).name === CHAMPION ? CHAMPION : each));
    const agents = { agent: options.agent ?? first, rival: second };
    startWith({ ...optionSettings(game.options, options), ...agents, position: undefined }, options.pace);
  }
  return (
    <form class="setup" onSubmit={submitting(() => onStart(draft))}>
      <div class="setup-agents">
        <AgentSelect label="Agent" spec={agent} onChange={(next) => startWith({ agent: next })} />
        <span class="faint">vs</span>
        <AgentSelect label="Rival" spec={rival} none="nobody" onChange={(next) => startWith({ rival: next })} />
        <Button icon="again" label="Start again" submit />
      </div>
      <div class="preset-row">
        <PresetSwitch
          presets={game.ui.presets?.watch}
          spec={spec}
          agent={query.agent ?? CHAMPION}
          onPick={startPreset}
        />
        <MazeButton spec={spec} onPick={startPreset} />
        {game.ui.campaign && <game.ui.campaign.Picker spec={spec} onPick={startPreset} />}
      </div>
      <details>
        <summary>Options, and how {rival ? "they work" : "it works"}</summary>
        <AgentAbout spec={agent} onChange={(next) => setDraft({ ...draft, agent: next })} />
        <AgentAbout spec={rival} onChange={(next) => setDraft({ ...draft, rival: next })} />
        <OptionFields schema={game.options} clashes={game.ui.clashes} values={draft} onChange={setDraft} />
        <OptionFields schema={SEED} values={draft} onChange={setDraft} />
        <Button submit>Start with these options</Button>
      </details>
      <Problem error={mistake} />
    </form>
  );
}

export function Watch() {
  const game = useGame();
  const query = useQuery();
  const { live, error, mistake, launch } = useLaunch();

  // Nobody will look at the match being left. If this is lost, it only runs on to its end.
  const holdMatch = () => live?.header.owner && !live.frame.result && send("pace", { pace: 0 }).catch(() => {});

  /** @type {(settings: Options, pace?: string) => void} */
  function start({ agent, rival, seed, position, ...options }, pace = query.pace) {
    const settings = { ...optionSettings(game.options, options), agent, rival, seed, position };
    const agents = [agent || CHAMPION, ...(rival ? [rival] : [])];
    launch(
      { kind: "watch", ...startOf(game, settings), agents, pace: parsePace(pace, game.ui) },
      { ...settings, pace, move: null, board: null, edit: null, tuned: null },
    ).then((match) => match && holdMatch());
  }

  // One retuning is under way at a time, and only the newest follows it.
  const retuning = useRef({
    busy: false,
    matches: new Set(),
    next: /** @type {[number, string] | null} */ (null),
  }).current;
  /** @type {(seat: number, spec: string, place: Place) => Promise<void>} */
  async function retune(seat, spec, place) {
    retuning.next = [seat, spec];
    if (!live || retuning.busy) return;
    retuning.busy = true;
    holdMatch();
    const start = await fetchPosition(place).catch(complain);
    const agents = live.header.seats.map(({ agent }) => agent ?? CHAMPION);
    while (start && retuning.next) {
      agents[retuning.next[0]] = retuning.next[1];
      retuning.next = null;
      // It starts held, and the playback then sets the pace that it had.
      const match = await launch(
        { kind: "watch", game: live.header.game, agents, position: start.text, pace: 0 },
        { agent: agents[0], rival: agents[1], move: null },
      );
      retuning.matches.add(match);
    }
    retuning.busy = false;
  }

  // Once the match on screen is played with the tuned weights, they are simply its agent's.
  // A later effect could fall between a slider's next move and its release, and undo that move.
  useLayoutEffect(() => {
    if (live && !retuning.busy && live.header.id === [...retuning.matches].at(-1)) setQuery({ tuned: null });
  }, [live?.header.id]);

  useEffect(() => {
    if (!query.match) start(query);
  }, []);

  if (error) return <Failure error={error} />;
  if (!live) return <Loading />;
  return (
    <Theatre
      live={live}
      continues={retuning.matches.has(live.header.id)}
      onRetune={live.header.owner ? retune : undefined}
    >
      <Setup spec={live.header.game} mistake={mistake} onStart={start} />
    </Theatre>
  );
}
