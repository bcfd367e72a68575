import { isBetweenPeople } from "../net/live.js";
import { useGame } from "./context.js";
import { number } from "./format.js";
import { faceOf, Portrait } from "./portrait.jsx";

/** @import { ComponentChildren } from "preact" */
/** @import { Board, Header } from "../net/protocol" */

/**
 * The seat that is this player on this board.
 * @param {Header} header
 * @param {number} board
 * @param {number} player
 */
export const seatAt = (header, board, player) =>
  header.seats.findIndex(({ places }) => places.some((place) => place.board === board && place.player === player));

/**
 * @param {Header} header
 * @param {number} seat
 */
export function nameOf(header, seat) {
  const { name } = header.seats[seat];
  return seat === header.you ? "You" : name === "Player" && isBetweenPeople(header) ? `Player ${seat + 1}` : name;
}

/**
 * For the middle of a sentence, whose order a name in a right-to-left script must not upset.
 * @param {{ header: Header, seat: number }} props
 */
export const Name = ({ header, seat }) => <bdi>{nameOf(header, seat)}</bdi>;

/** On a shared board, the second seat's stats have this before their names. */
const RIVALS = "rival_";

/**
 * The name under which a board's stats have this one for a player.
 * @param {number} player
 * @param {string} key
 * @param {Board["stats"]} stats
 */
export const keyFor = (player, key, stats) => (player > 0 && RIVALS + key in stats ? RIVALS + key : key);

/**
 * Whether both players score in a leg, so that the legs add up.
 * @param {Header} header
 * @param {Board} board
 */
const addsUp = ({ layout }, { stats }) => layout === "legs" && `${RIVALS}score` in stats;

/** @param {{ header: Header, index: number, board: Board }} props */
function LegHead({ header, index, board: { stats } }) {
  return (
    <div class="board-head">
      <h2>Leg {index + 1}</h2>
      <dl>
        {header.seats.map(({ places }, seat) => (
          <div key={seat}>
            <dt>{nameOf(header, seat)}</dt>
            <dd>{number(stats[keyFor(places.find(({ board }) => board === index)?.player ?? 0, "score", stats)])}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

/** @param {{ header: Header, seat: number, name: string, board: Board }} props */
function SeatHead({ header, seat, name, board }) {
  const shared = header.layout === "shared";
  const stats = useGame().ui.stats.filter(
    ({ key, kind = header.kind }) => kind === header.kind && (!shared || RIVALS + key in board.stats),
  );
  return (
    <div class="board-head">
      <Portrait face={faceOf(header.seats[seat])} />
      <h2 title={name}>{name}</h2>
      <dl>
        {stats.map(({ key, label }) => (
          <div key={key}>
            <dt>{label}</dt>
            <dd>{number(board.stats[shared && seat > 0 ? RIVALS + key : key])}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

/**
 * A board under the name and stats of the seat that scores on it. On a phone, a minor one becomes a thumbnail.
 * @param {object} props
 * @param {Header} props.header
 * @param {number} props.index
 * @param {Board} props.board
 * @param {boolean} props.major
 * @param {() => void} [props.onSelect] offered on a minor board
 * @param {ComponentChildren} props.children
 */
export function BoardCard({ header, index, board, major, onSelect, children }) {
  const { ui } = useGame();
  const seat = seatAt(header, index, 0);
  const name = header.layout === "legs" ? `Leg ${index + 1}: ${nameOf(header, seat)}` : nameOf(header, seat);
  return (
    <div class={`board-card ${major ? "major" : "minor"}`} style={{ "--aspect": ui.aspect(board.view) }}>
      {header.layout === "shared" ? (
        <div class="board-heads">
          {header.seats.map((_, each) => (
            <SeatHead key={each} header={header} seat={each} name={nameOf(header, each)} board={board} />
          ))}
        </div>
      ) : addsUp(header, board) ? (
        <LegHead header={header} index={index} board={board} />
      ) : (
        <SeatHead header={header} seat={seat} name={name} board={board} />
      )}
      <div class="board-body">{children}</div>
      {onSelect && !major && (
        <button type="button" class="board-select" aria-label={`Inspect ${name}`} onClick={onSelect} />
      )}
    </div>
  );
}
