import { useEffect, useState } from "preact/hooks";
import { parsePace } from "../inspector/playback.js";
import { Theatre } from "../inspector/theatre.jsx";
import { send } from "../net/live.js";
import { AgentAbout, AgentSelect, CHAMPION } from "../shell/agents.jsx";
import { Button } from "../shell/button.jsx";
import { useGame } from "../shell/context.js";
import { startOf, useLaunch } from "../shell/launch.js";
import { Failure, Loading } from "../shell/notice.jsx";
import { OptionFields, SEED, submitting } from "../shell/options.jsx";
import { useQuery } from "../shell/query.js";
import { optionSettings } from "../shell/spec.js";

/** @import { Options } from "../shell/spec.js" */

/**
 * Choosing an agent starts it at once; options wait for the button.
 * @param {{ onStart: (settings: Options) => void }} props
 */
function Setup({ onStart }) {
  const game = useGame();
  const query = useQuery();
  const [draft, setDraft] = useState(query);
  const { agent = CHAMPION, rival = "" } = draft;
  /** @param {Options} changes */
  const startWith = (changes) => {
    setDraft({ ...draft, ...changes });
    onStart({ ...draft, ...changes });
  };
  return (
    <form class="setup" onSubmit={submitting(() => onStart(draft))}>
      <div class="setup-agents">
        <AgentSelect label="Agent" spec={agent} onChange={(spec) => startWith({ agent: spec })} />
        <span class="faint">vs</span>
        <AgentSelect label="Rival" spec={rival} none="nobody" onChange={(spec) => startWith({ rival: spec })} />
        <Button icon="again" label="Start again" submit />
      </div>
      <details>
        <summary>Options, and how {rival ? "they work" : "it works"}</summary>
        <AgentAbout spec={agent} onChange={(spec) => setDraft({ ...draft, agent: spec })} />
        <AgentAbout spec={rival} onChange={(spec) => setDraft({ ...draft, rival: spec })} />
        <OptionFields schema={game.options} values={draft} onChange={setDraft} />
        <OptionFields schema={SEED} values={draft} onChange={setDraft} />
        <Button submit>Start with these options</Button>
      </details>
    </form>
  );
}

export function Watch() {
  const game = useGame();
  const query = useQuery();
  const { live, error, launch } = useLaunch();

  /** @param {Options} settings */
  function start({ agent, rival, seed, ...options }) {
    const settings = { ...optionSettings(game.options, options), agent, rival, seed, position: query.position };
    const agents = [agent || CHAMPION, ...(rival ? [rival] : [])];
    // Nobody will look at the match being left. If this is lost, it only runs on to its end.
    if (live?.header.owner && !live.frame.result) send("pace", { pace: 0 }).catch(() => {});
    launch(
      { kind: "watch", ...startOf(game, settings), agents, pace: parsePace(query.pace) },
      { ...settings, move: null, board: null, edit: null },
    );
  }

  useEffect(() => {
    if (!query.match) start(query);
  }, []);

  if (error) return <Failure error={error} />;
  if (!live) return <Loading />;
  return (
    <Theatre live={live}>
      <Setup onStart={start} />
    </Theatre>
  );
}
