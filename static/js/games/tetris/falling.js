// One piece falling in real time, exactly as in engine/tetris/falling.py; a test holds the two together.
// Times are whole milliseconds since the turn began. Nothing here touches the page.

import { cellsAt, fits, spawnOf } from "./field.js";
import { settle } from "./settle.js";

/** @import { Turn } from "../game" */
/** @import { Events, ModernView, Pose, Tables } from "./shapes" */

/** @implements {Turn<ModernView, Events>} */
class FallingPiece {
  /** @type {number | null} */
  endedAt = null;
  #view;
  #tables;
  #piece = "";
  /** @type {Pose} */
  #pose = [0, 0, 0];
  #swapped = false;
  #plunge = 0;
  #now = 0;
  #fellAt = 0;
  #lowest = 0;
  #resets = 0;
  /** @type {number | null} */
  #lockDue = null;

  /**
   * @param {ModernView} view
   * @param {Tables} tables
   */
  constructor(view, tables) {
    this.#view = view;
    this.#tables = tables;
    this.#appear(view.queue[0]);
  }

  /** @param {number} until */
  wait(until) {
    const { gravity_ms, lock_resets, longest_ms } = this.#tables;
    const before = this.#pose;
    while (this.endedAt === null) {
      const resting = this.#isResting();
      let lockAt = longest_ms;
      if (this.#lockDue !== null && (resting || this.#resets === lock_resets)) {
        lockAt = Math.min(Math.max(this.#lockDue, this.#now), longest_ms);
      }
      const fallAt = this.#fellAt + gravity_ms[this.#view.level - 1];
      if (!resting && fallAt < lockAt && fallAt <= until) {
        this.#now = fallAt;
        this.#try("down");
      } else if (lockAt <= until) {
        this.#now = lockAt;
        this.#drop();
      } else {
        this.#now = until;
        break;
      }
    }
    return this.#pose !== before;
  }

  /**
   * @param {number} time
   * @param {string} key
   */
  press(time, key) {
    this.wait(time);
    if (this.endedAt !== null) return false;
    if (key === "hold") return this.#hold();
    if (key !== "drop") return this.#try(key);
    this.#drop();
    return true;
  }

  show() {
    let landing = this.#pose;
    for (let below = this.#after("down"); below; below = this.#after("down", below)) landing = below;
    const [cells, ghost] = [this.#cells(this.#pose), this.#cells(landing)];
    return { ...this.#viewAfterHold(), falling: { piece: this.#piece, cells, ghost, swapped: this.#swapped } };
  }

  result() {
    const { view, events } = settle(this.#viewAfterHold(), this.#cells(this.#pose), this.#tables);
    return { view, events: { ...events, plunge: this.#plunge } };
  }

  /** @returns {ModernView} with the piece in play at the head of its queue */
  #viewAfterHold() {
    const { hold, queue } = this.#view;
    return this.#swapped ? { ...this.#view, hold: queue[0], queue: hold + queue.slice(1) } : this.#view;
  }

  #hold() {
    const piece = this.#view.hold || this.#view.queue[1];
    if (this.#swapped || !canAppear(this.#view, this.#tables, piece)) return false;
    this.#swapped = true;
    this.#appear(piece);
    return true;
  }

  /** @param {string} piece */
  #appear(piece) {
    this.#piece = piece;
    this.#pose = spawnOf(this.#tables, piece);
    this.#fellAt = this.#now;
    this.#lowest = this.#pose[2];
    this.#resets = 0;
    this.#lockDue = this.#isResting() ? this.#now + this.#tables.lock_ms : null;
  }

  /** @param {Pose} pose */
  #cells(pose) {
    return cellsAt(this.#tables, this.#piece, pose);
  }

  #isResting() {
    return !this.#after("down");
  }

  /**
   * @param {string} key
   * @returns {Pose | undefined} nothing if it is blocked
   */
  #after(key, [rotation, x, y] = this.#pose) {
    const back = Number(key === "ccw");
    /** @type {Pose[]} */
    const attempts =
      key === "cw" || key === "ccw"
        ? this.#tables.pieces[this.#piece].kicks[rotation][back].map(([across, up]) => [
            (rotation + 1 + 2 * back) % 4,
            x + across,
            y + up,
          ])
        : [[rotation, x + Number(key === "right") - Number(key === "left"), y - Number(key === "down")]];
    return attempts.find((pose) => fits(this.#view.rows, this.#cells(pose)));
  }

  /** @param {string} key */
  #try(key) {
    const pose = this.#after(key);
    if (!pose) return false;
    const [y, yBefore] = [pose[2], this.#pose[2]];
    // A piece that leaves a ledge gets a whole row's time.
    if (key === "down" || this.#isResting()) this.#fellAt = this.#now;
    this.#pose = pose;
    if (y < this.#lowest) [this.#lowest, this.#resets, this.#lockDue] = [y, 0, null];
    const due = this.#now + this.#tables.lock_ms;
    if (this.#lockDue === null) {
      // A kick upwards counts as touching down, or spinning could outlast gravity.
      if (y > yBefore || this.#isResting()) this.#lockDue = due;
    } else if (key !== "down" && this.#resets < this.#tables.lock_resets) {
      this.#resets += 1;
      this.#lockDue = due;
    }
    return true;
  }

  #drop() {
    while (this.#try("down")) this.#plunge += 1;
    this.endedAt = this.#now;
  }
}

/**
 * @param {ModernView} view
 * @param {Tables} tables
 * @param {string} piece
 */
const canAppear = ({ rows }, tables, piece) => fits(rows, cellsAt(tables, piece, spawnOf(tables, piece)));

/**
 * The next turn; none if the game is over, or has run past the previews that hold may need.
 * @param {ModernView} view
 * @param {Tables} tables
 */
export function begin(view, tables) {
  const playable = !view.halted && view.queue.length > 1 && canAppear(view, tables, view.queue[0]);
  return playable ? new FallingPiece(view, tables) : null;
}
