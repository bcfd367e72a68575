// A board on a beat that runs ahead of the server: its last word, with the steps that it has yet to confirm
// played on top. Times are milliseconds of play. Nothing here touches the page or the socket.

/** @import { OnBeat } from "../games/game" */
/** @import { Beat, Board, Events, Step, View } from "./protocol" */

const MOST_AHEAD_MS = 600;
const HICCUP = 0.6; // of a tick
const CATCHING_UP = 0.8; // of a tick
// Early in a rest a key is only a turn that came too late. After that, and until the end is near, it picks the first move.
const STILL_REELING_MS = 2200;
const ABOUT_TO_MOVE_MS = 400;

/** @param {Board} board */
const beatOf = (board) => /** @type {Beat} */ (board.beat);

/**
 * @param {Pick<OnBeat, "createHelm" | "predict">} model
 * @param {{ player: number, tables: unknown, board: Board, strict?: boolean }} seat in a strict match the server
 *   does not wait for a late step, so time that is lost has to be made up
 * @param {(step: Step) => void} onStep called at each beat, to send it
 */
export function createMetronome(model, { player, tables, board, strict }, onStep) {
  const helm = model.createHelm(player, tables);
  /** @type {Step[]} */
  let unconfirmed = [];
  /** @type {View} */
  let view = board.view;
  /** @type {Step | null} one whose outcome only the server knows; nothing follows it until then */
  let unforeseen = null;
  /** The next step: when it falls on the board's clock, and on ours. */
  let next = { due: beatOf(board).due, at: 0 };
  /** In a strict match, the time on our clock at which the board's began. */
  let zero = 0;
  let resting = false;
  /** @type {{ step: number, last: { events: Events } | null }} counts what has been shown happening */
  let shown = { step: 0, last: null };

  /** @param {{ events: Events } | null} last */
  const show = (last) => {
    shown = { step: shown.step + 1, last };
  };

  /** @param {Step} step */
  function play(step) {
    const guess = unforeseen ? null : model.predict(view, player, step.action, tables);
    if (guess) view = guess.view;
    else unforeseen ??= step;
    return guess;
  }

  /** @param {Board} latest */
  function rebase(latest) {
    const { due } = beatOf(latest);
    const [isOver, hasMoved] = [latest.turn.length === 0, latest.version > board.version];
    const skips = due > next.due;
    if (hasMoved && (isOver || skips || (unforeseen && unforeseen.due < due))) show(latest.last);
    if (skips && strict) {
      // Without a rest, the server has made steps for us, and any turn that is waiting still stands.
      const rests = due - beatOf(board).due > (latest.stats.moves - board.stats.moves) * beatOf(latest).tick;
      next = { due, at: zero + due };
      resting ||= rests;
      if (rests) helm.clear();
    } else if (skips) {
      // With no step of ours on its way, the time went to another tab's steps and not to a rest.
      const rest = unconfirmed.length > 0 ? due - next.due : 0;
      next = { due, at: next.at + rest };
      resting ||= rest > 0;
      helm.clear();
    }
    unconfirmed = isOver ? [] : unconfirmed.filter((step) => step.due >= due);
    [board, view, unforeseen] = [latest, latest.view, null];
    unconfirmed.forEach(play);
  }

  return {
    rebase,
    /**
     * Forgets every guess, and takes up the beat one tick from now.
     * @param {Board} latest
     * @param {number | null} now null keeps to the beat as it was
     */
    restart(latest, now) {
      const { due, tick } = beatOf(latest);
      [board, unconfirmed, resting] = [latest, [], false];
      if (now !== null) zero = now + tick - due;
      next = { due, at: zero + due };
      rebase(latest);
    },
    /**
     * Takes the next step if its time has come, and says whether it did.
     * @param {number} now
     */
    advance(now) {
      const { tick, limit } = beatOf(board);
      const waits = unforeseen || unconfirmed.length * tick >= MOST_AHEAD_MS;
      if (now < next.at || waits || board.turn.length === 0 || next.due >= (limit ?? Infinity)) return false;
      const step = { due: next.due, action: helm.take(view) };
      // After a hiccup the schedule slips, or is regained bit by bit, since a burst of steps could not be steered.
      const slipped = (now - next.at > HICCUP * tick ? now : next.at) + tick;
      const regained = Math.max(zero + next.due + tick, now + CATCHING_UP * tick);
      next = { due: next.due + tick, at: strict ? regained : slipped };
      resting = false;
      unconfirmed.push(step);
      onStep(step);
      const guess = play(step);
      if (guess) show(guess);
      return true;
    },
    /**
     * @param {string} key
     * @param {number} now
     * @param {boolean} afresh whether the game is standing still, so that this key replaces any before it
     */
    steer(key, now, afresh) {
      const wait = resting ? next.at - now : 0;
      if (wait > STILL_REELING_MS && !afresh) return;
      if (afresh || wait > ABOUT_TO_MOVE_MS) helm.clear();
      helm.steer(key, view);
    },
    /** @param {Step} step */
    awaits: (step) => unconfirmed.includes(step),
    scene: () => ({
      ...shown,
      view: helm.show(view),
      unconfirmed: unconfirmed.length,
      restsUntil: resting && board.turn.length > 0 ? next.at : null,
    }),
  };
}
