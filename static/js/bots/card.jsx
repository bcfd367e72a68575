import { useState } from "preact/hooks";
import { useErrand } from "../net/errand.js";
import { PlayerName } from "../players/name.jsx";
import { Button } from "../shell/button.jsx";
import { Problem } from "../shell/notice.jsx";
import { FormatSwitch, GameSwitch } from "../shell/pickers.jsx";
import { Portrait } from "../shell/portrait.jsx";
import { link } from "../shell/query.js";
import { titleOf } from "../shell/titles.js";
import { latencyOf, startMatch } from "./orders.js";

/** @import { Bot, BotMatch, BotsBoot } from "./bots" */

/** @typedef {{ boot: BotsBoot, bot: Bot, others: Bot[] }} Props */

/**
 * @param {BotsBoot} boot
 * @param {Bot} bot
 */
const gamesOf = ({ games }, bot) => games.filter(({ name }) => bot.games.some((each) => each.startsWith(`${name}/`)));

/**
 * Where a keeper can send their bot: up the ladder, or against another.
 * @param {{ rungs: string[], rivals: Bot[], disabled: boolean, onSend: (against: Partial<BotMatch>) => void }} props
 */
function Dispatch({ rungs, rivals, disabled, onSend }) {
  const [picked, setPicked] = useState("1");
  const rival = rivals.find(({ id }) => id === picked);
  const rung = Number(picked) || 1;
  return (
    <div class="bot-dispatch">
      <label>
        Or send it against
        <select value={rival?.id ?? rung} onChange={(event) => setPicked(event.currentTarget.value)}>
          <optgroup label="The ladder">
            {rungs.map((name, index) => (
              <option key={name} value={index + 1}>
                {index + 1}. {name}
              </option>
            ))}
          </optgroup>
          {rivals.length > 0 && (
            <optgroup label="Bots">
              {rivals.map(({ id, name, mine }) => (
                <option key={id} value={id}>
                  {mine ? `${name} (yours, so unrated)` : name}
                </option>
              ))}
            </optgroup>
          )}
        </select>
      </label>
      <Button icon="forward" disabled={disabled} onClick={() => onSend(rival ? { rival: rival.id } : { rung })}>
        Send
      </Button>
    </div>
  );
}

/** @param {Props} props */
function Challenge({ boot, bot, others }) {
  const [picked, setPicked] = useState({ game: "", kind: "" });
  const { run, running, error } = useErrand();
  const games = gamesOf(boot, bot);
  const game = (games.find(({ name }) => name === picked.game) ?? games[0]).name;
  const kinds = Object.keys(boot.ladders[game]).filter((each) => bot.games.includes(`${game}/${each}`));
  const kind = kinds.find((each) => each === picked.kind) ?? kinds.at(0);

  /**
   * @param {BotMatch} wanted
   * @param {(match: string) => string} [page]
   */
  const go = (wanted, page = (match) => `/match/${match}`) =>
    run(async () => location.assign(page(await startMatch(bot.id, wanted))));

  return (
    <div class="bot-challenge">
      <div class="preset-row">
        <GameSwitch small games={games} value={game} onPick={(name) => setPicked({ ...picked, game: name })} />
        {kind && (
          <FormatSwitch
            small
            game={game}
            kinds={kinds}
            value={kind}
            onPick={(each) => setPicked({ ...picked, kind: each })}
          />
        )}
      </div>
      <div class="actions">
        {kind && (
          <Button
            look="primary"
            icon="versus"
            disabled={running}
            onClick={() => go({ game, kind }, (match) => link(`/versus/${game}`, { format: kind, match }))}
          >
            Play it
          </Button>
        )}
        {bot.games.includes(`${game}/solo`) && (
          <Button icon="eye" disabled={running} onClick={() => go({ game, kind: "solo" })}>
            Watch it play alone
          </Button>
        )}
      </div>
      {kind && (
        <small>
          {bot.rated
            ? "Your match is rated."
            : `Your match is unrated: ${bot.mine ? "it is yours" : "it has no keeper"}.`}
        </small>
      )}
      {kind && bot.mine && (
        <Dispatch
          rungs={boot.ladders[game][kind]}
          rivals={others.filter((other) => other.games.includes(`${game}/${kind}`))}
          disabled={running}
          onSend={(against) => go({ game, kind, ...against })}
        />
      )}
      <Problem error={error} />
    </div>
  );
}

/** @param {Props & { open: boolean, onOpen: () => void }} props */
export function BotCard({ open, onOpen, ...props }) {
  const { boot, bot } = props;
  const games = gamesOf(boot, bot);
  const plays =
    games.length > 2 && games.length === boot.games.length ? ["Every game"] : games.map(({ title }) => title);
  return (
    <li class={`card bot-card ${open ? "open" : ""}`}>
      <div class="bot-head">
        <Portrait face="bot" />
        <h3>
          <PlayerName name={bot.name} player={bot.id} />
          {bot.mine && <span class="tag accent">Yours</span>}
          {bot.busy && <span class="tag">Busy</span>}
        </h3>
        <small>
          {plays.join(", ")} · {latencyOf(bot)}
        </small>
        <button type="button" class="button" aria-expanded={open} onClick={onOpen}>
          Challenge<span class="unseen"> {bot.name}</span>
        </button>
      </div>
      {open && <Challenge {...props} />}
      {bot.matches.length > 0 && (
        <ul class="bot-matches small">
          {bot.matches.map(({ id, game, names }) => (
            <li key={id}>
              <span class="tag accent">Live</span>{" "}
              <a href={`/match/${id}`}>
                {titleOf(game)}: <bdi>{names[0]}</bdi> {names[1] ? "against " : "alone"}
                <bdi>{names[1]}</bdi>
              </a>
            </li>
          ))}
        </ul>
      )}
    </li>
  );
}
