import { fetchPosition } from "../net/api.js";
import { Share } from "../share/share.jsx";
import { Button } from "../shell/button.jsx";
import { useGame } from "../shell/context.js";
import { complain } from "../shell/messages.js";
import { link, setQuery } from "../shell/query.js";
import { changedOptions, parseSpec } from "../shell/spec.js";

/** @import { Header, Place } from "../net/protocol" */

/**
 * Buttons that carry a position into a new match: played by the visitor, or by an agent.
 * @param {{ header: Header, place: Place, agent: string | undefined, disabled: boolean }} props
 */
export function CarryOn({ header, place, agent, disabled }) {
  const game = useGame();
  const options = changedOptions(game.options, parseSpec(header.solo_game).options);
  /**
   * @param {string} page
   * @param {{ agent?: string }} [settings]
   */
  const open = (page, settings) =>
    fetchPosition(place).then(
      ({ text }) => location.assign(link(`/${page}/${game.name}`, { ...options, ...settings, position: text })),
      complain,
    );
  return (
    <>
      <Button icon="play" disabled={disabled} onClick={() => open("play")}>
        Take over
      </Button>
      <Button icon="eye" disabled={disabled} onClick={() => open("watch", { agent })}>
        Let an agent play
      </Button>
    </>
  );
}

/**
 * @param {object} props
 * @param {Header} props.header
 * @param {{ match: string, board: number, step: number }} props.place
 * @param {number} props.move
 * @param {string | undefined} props.agent who would play on
 * @param {boolean} props.finished whether nobody can move from this place
 * @param {boolean} props.withheld whether analysis is, which a copy of the position would give away
 * @param {() => void} props.onEdit
 */
export function Tools({ header, place, move, agent, finished, withheld, onEdit }) {
  function edit() {
    onEdit();
    fetchPosition(place).then(({ text }) => setQuery({ edit: text }), complain);
  }

  return (
    <div class="tools">
      <Button icon="edit" disabled={withheld} onClick={edit}>
        Edit
      </Button>
      <CarryOn header={header} place={place} agent={agent} disabled={finished || withheld} />
      <Share header={header} place={place} move={move} withheld={withheld} />
    </div>
  );
}
