// A real-time board that runs ahead of the server: its last word, with the turns that it has yet to confirm
// played on top. Times are whole milliseconds of play. Nothing here touches the page or the socket.

/** @import { RealTime, Turn } from "../games/game" */
/** @import { Board, Events, Keys, View } from "./protocol" */

const MOST_KEYS = 2000;

/**
 * @param {Pick<RealTime, "begin" | "receive">} model
 * @param {unknown} tables
 * @param {(turn: Keys) => void} onTurn called as each turn ends, to send it
 */
export function createRunner(model, tables, onTurn) {
  /** @type {Keys[]} */
  let unconfirmed = [];
  /** @type {Keys} the turn being played */
  let present = { moves: 0, received: 0, keys: [] };
  let began = 0;
  /** @type {View} at the start of that turn */
  let view;
  /** @type {Turn | null} */
  let turn = null;
  /** @type {{ events: Events } | null} */
  let last = null;

  /**
   * Starts a turn on the present view, and plays its keys. Those that no longer do anything are dropped.
   * @param {Keys} record
   */
  function replay({ keys }) {
    turn = model.begin(view, tables);
    return keys.filter(([time, key]) => turn?.press(time, key));
  }

  /** @param {number} now */
  function advance(now) {
    let changed = turn?.wait(now - began) ?? false;
    while (turn && turn.endedAt !== null) {
      const result = turn.result();
      unconfirmed.push(present);
      onTurn(present);
      present = { ...present, moves: present.moves + 1, keys: [] };
      began += turn.endedAt;
      [view, last, changed] = [result.view, result, true];
      turn = model.begin(view, tables);
      turn?.wait(now - began);
    }
    return changed;
  }

  /**
   * @param {Board} board
   * @param {number} now
   */
  function rebase(board, now) {
    if (board.stats.moves > present.moves) return restart(board, now);
    unconfirmed = unconfirmed.filter(({ moves }) => moves >= board.stats.moves);
    let received = board.stats.received ?? 0;
    present = { ...present, received: received + board.arriving };
    view = board.view;
    for (const record of [...unconfirmed, present]) {
      view = model.receive(view, Math.max(record.received - received, 0));
      received = Math.max(record.received, received);
      const keys = replay(record);
      if (!turn) break;
      if (record === present) present.keys = keys;
      else {
        turn.wait(Infinity);
        view = turn.result().view;
      }
    }
    if (board.turn.length === 0) turn = null;
    advance(now);
  }

  /**
   * Forgets every guess, and starts the board's turn afresh.
   * @param {Board} board
   * @param {number} now
   */
  function restart(board, now) {
    [unconfirmed, began, last] = [[], now, null];
    present = { moves: board.stats.moves, received: 0, keys: [] };
    rebase(board, now);
  }

  return {
    advance,
    rebase,
    restart,
    /**
     * Says whether the key did anything. Only such keys are sent.
     * @param {string} key
     * @param {number} now
     */
    press(key, now) {
      advance(now);
      const time = now - began;
      if (present.keys.length >= MOST_KEYS || !turn?.press(time, key)) return false;
      present.keys.push([time, key]);
      advance(now);
      return true;
    },
    /** @param {Keys} record */
    awaits: (record) => unconfirmed.includes(record),
    scene: () => ({ view: turn?.show() ?? view, step: present.moves, last }),
  };
}
