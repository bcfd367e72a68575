import { drawBlocks, drawOutline, drawRows, drawText, faded } from "./blocks.js";
import { drawSides, drawWell } from "./cabinet.js";
import { boundsOf, cellsAt, shifted, spawnOf, stamped, unpainted, WIDTH, withoutFullRows } from "./field.js";
import { layoutOf } from "./geometry.js";
import { drawMarks, drawSpotlight } from "./marks.js";
import { cellsOnTheWay, drawLanding } from "./motion.js";
import { COLOURS, GOLD, paletteFor, WHITE } from "./palette.js";
import { calloutsOf } from "./words.js";

/** @import { Painter } from "../game" */
/** @import { Pen } from "./blocks.js" */
/** @import { Events, Placed, Tables, View } from "./shapes" */

const LONGEST_LANDING_MS = 220;
const CALLOUT_MS = 1300;

/**
 * @param {string[]} some
 * @param {string[]} others
 */
const sameCells = (some, others) => unpainted(some).join() === unpainted(others).join();

/**
 * The piece in play: steered, aimed under the simple rules, or waiting where it appears.
 * @param {View} view
 * @param {Tables} tables
 * @param {Placed | null} aim
 */
function pieceInPlay({ falling, queue: [piece], height }, tables, aim) {
  if (falling) return falling;
  if (!piece) return null;
  const cells = aim?.cells ?? cellsAt(tables, piece, spawnOf(tables, piece));
  return { piece, cells: shifted(cells, 0, height - boundsOf(cells).bottom), ghost: aim?.cells ?? [] };
}

/**
 * Callouts are on the back of the well, high up, so they never hide a piece.
 * @param {Pen} pen
 * @param {View} view
 * @param {string[]} lines
 * @param {number} share
 */
function drawCallouts(pen, view, lines, share) {
  faded(pen, Math.min(3 * (1 - share), 1), () => {
    lines.forEach((line, index) => {
      const [size, colour] = index === 0 ? [Math.min(1.25, 15 / line.length), GOLD] : [0.75, WHITE];
      const y = view.height * 0.78 - index * 1.15;
      drawText(pen, line, { x: WIDTH / 2, y, size, colour, edge: pen.palette.well });
    });
  });
}

/**
 * @param {Tables} tables
 * @returns {Painter<View, Events>}
 */
export function createPainter(tables) {
  /** @type {View} */
  let view = { modern: false, height: 0, rows: [], queue: "" };
  /** @type {{ before: View, placed: Placed, start: number, travelMs: number, landingMs: number } | null} */
  let move = null;
  let callouts = { lines: /** @type {string[]} */ ([]), start: 0 };

  /**
   * @param {Events} events
   * @param {number} start
   */
  function callOut(events, start) {
    const lines = view.modern ? calloutsOf(events) : [];
    if (lines.length > 0) callouts = { lines, start };
  }

  /**
   * The simple rules keep no colours, so those of the pieces seen to land are kept here while they hold true.
   * @param {View} next
   * @param {string[]} painted
   */
  function show(next, painted) {
    view = !next.modern && sameCells(painted, next.rows) ? { ...next, rows: painted } : next;
  }

  return {
    set(next) {
      // A move plays on while only the falling piece, the previews or the garbage meter change.
      if (!sameCells(view.rows, next.rows)) {
        move = null;
        callouts = { lines: [], start: 0 };
      }
      show(next, view.rows);
    },

    animate(next, events, ms) {
      const start = performance.now();
      if (events.piece === null) {
        this.set(next, ms);
        return callOut(events, start);
      }
      const steered = events.plunge !== undefined;
      const travelMs = steered ? 0 : ms;
      move = { before: view, placed: events, start, travelMs, landingMs: Math.min(2 * ms, LONGEST_LANDING_MS) };
      show(next, withoutFullRows(stamped(view.rows, events.cells, events.piece)));
      if (!steered && ms > 0) callOut(events, start + travelMs);
    },

    confirm(events) {
      if (events.piece !== null) callOut(events, performance.now());
    },

    draw({ context, width, now, dark, marks, lit, aim }) {
      const layout = layoutOf(view);
      const pen = { context, cell: width / layout.width, palette: paletteFor(dark) };
      const elapsed = move ? now - move.start : 0;
      if (move && elapsed >= move.travelMs + move.landingMs) move = null;
      const journey = move && elapsed < move.travelMs ? move : null;
      const shown = journey?.before ?? view;

      context.save();
      context.scale(pen.cell, pen.cell);
      context.translate(layout.left, layout.floor);
      drawWell(pen, shown);
      // The previews move up as the next piece appears, but a piece that was put on hold is there from the start.
      if (shown.modern && view.modern) drawSides(pen, { ...shown, hold: view.hold }, tables);
      context.beginPath();
      context.rect(0, -layout.floor, WIDTH, layout.floor);
      context.clip();

      const calledFor = (now - callouts.start) / CALLOUT_MS;
      const calling = callouts.lines.length > 0 && calledFor < 1;
      if (calling && calledFor >= 0) drawCallouts(pen, view, callouts.lines, calledFor);

      if (move && !journey) drawLanding(pen, view.rows, move.placed, (elapsed - move.travelMs) / move.landingMs);
      else drawRows(pen, shown.rows, () => 0);
      if (journey) {
        drawBlocks(pen, cellsOnTheWay(shown, journey.placed, tables, elapsed / journey.travelMs), journey.placed.piece);
      } else {
        if (lit.length > 0) drawSpotlight(pen, view, lit);
        if (marks && !move) drawMarks(pen, marks);
        const playing = pieceInPlay(view, tables, /** @type {Placed | null} */ (aim));
        if (playing) {
          drawOutline(pen, playing.ghost, { colour: COLOURS[playing.piece], tint: 0.2, line: 0.08 });
          drawBlocks(pen, playing.cells, playing.piece);
        }
      }
      context.restore();
      return move !== null || calling;
    },
  };
}
