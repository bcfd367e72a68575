import { takePen } from "../../shell/grid.js";
import { drawOverlays } from "../../shell/overlays.js";
import { box, WHITE } from "../../shell/pen.js";
import { reducedMotion } from "../../shell/theme.js";
import { drawBanner } from "./banner.js";
import { BURSTS_AT, cascadeOf, clamp, FALLS_AT, spritesAt, still, swapping, WOBBLE_MS, wobble } from "./cascade.js";
import { AFTERGLOW_MS, drawEffects, drawShuffleNotice } from "./effects.js";
import { drawGem } from "./gems.js";
import { COLOURS, centreOf, colourOf, frameOf, movableOf } from "./grid.js";
import { drawMarks, drawSpotlight } from "./marks.js";
import { paletteFor } from "./palette.js";
import { drawSky, drawWell, outlineOf } from "./well.js";

/** @import { Pen } from "../../shell/pen.js" */
/** @import { Painter } from "../game" */
/** @import { Cascade } from "./cascade.js" */
/** @import { Events, Gesture, Tables, View } from "./shapes" */

const GROW_MS = 320;
const NOTICE_MS = 2400;

/**
 * The goal without what the waves still to burst will add to it.
 * @param {View} view
 * @param {Cascade | undefined} cascade
 * @param {number} time
 */
function goalAt({ goal = [] }, cascade, time) {
  const coming = cascade?.waves.filter(({ at }) => time < at + BURSTS_AT * cascade.waveMs) ?? [];
  const tiles = coming.flatMap(({ cleared, before }) => cleared.map((cell) => COLOURS[colourOf(before[cell]) - 1]));
  return goal.map(({ kind, got, of }) => {
    return { kind, of, got: got - tiles.filter((colour) => kind === "score" || kind === colour).length };
  });
}

/**
 * A guessed move has only its first wave, with holes where new tiles will fall. It waits before that fall until `set`
 * brings the server's account.
 * @param {unknown} tables
 * @returns {Painter<View, Events>}
 */
export function createPainter(tables) {
  /** @type {View} */
  let view = { size: [1, 1], cells: [], fixed: [] };
  let outline = new Path2D();
  /** @type {{ cascade: Cascade, start: number, speed: number, waitsAt: number } | null} */
  let move = null;
  /** Tiles that no move has brought. */
  let growth = { start: 0, ms: 0, cells: /** @type {number[]} */ ([]) };
  let notice = { from: 0, until: 0 };

  /** @param {number} now */
  const timeAt = (now) => (move ? Math.min((now - move.start) * move.speed, move.waitsAt) : Infinity);

  /** @param {View} next */
  function show(next) {
    if (String([next.size, next.fixed]) !== String([view.size, view.fixed])) outline = outlineOf(next);
    view = next;
  }

  /**
   * @param {number[]} cells before the move
   * @param {Events} events
   * @param {number} ms the longest that it may take
   * @param {number} played how much of it has been shown already
   */
  function play(cells, events, ms, played) {
    const cascade = cascadeOf(cells, events, /** @type {Tables} */ (tables));
    const speed = Math.max(cascade.length / ms, 1);
    const start = performance.now() - played / speed;
    const guessed = cascade.waves.length > 0 && movableOf(view).some((cell) => view.cells[cell] === 0);
    const waitsAt = guessed ? cascade.waves[0].at + FALLS_AT * cascade.waveMs : Infinity;
    move = ms > 0 ? { cascade, start, speed, waitsAt } : null;
    const from = start + cascade.shuffleAt / speed;
    // With no motion to show it, a shuffle still has to be explained.
    if (events.shuffled && (ms > 0 || reducedMotion())) notice = { from, until: from + NOTICE_MS / (move ? speed : 1) };
  }

  /**
   * @param {Pen} pen
   * @param {Gesture | null} gesture
   * @param {number} now
   * @returns {boolean} whether any still moves
   */
  function drawTiles(pen, gesture, now) {
    const picked = gesture?.picked ?? [];
    for (const { x, y } of picked.map(centreOf)) box(pen, `${WHITE}d9`, [x - 0.49, y - 0.49, 0.98, 0.98], 0.2);
    if (move && timeAt(now) < move.cascade.length) {
      const { sprites, sunk } = spritesAt(view, move.cascade, timeAt(now));
      pen.context.save();
      if (sunk) pen.context.clip(outline);
      for (const sprite of sprites) drawGem(pen, sprite);
      pen.context.restore();
      return true;
    }
    const grown = growth.ms > 0 ? clamp((now - growth.start) / growth.ms) : 1;
    const sprites = still(view, view.cells).map((sprite) => {
      const share = growth.cells.includes(sprite.cell) ? clamp(2 * grown - sprite.y / view.size[1]) : 1;
      return { ...sprite, scale: Math.sqrt(share) * (picked.includes(sprite.cell) ? 1.12 : 1) };
    });
    const refused = reducedMotion() ? null : gesture?.refused;
    const wobbled = refused ? clamp((now - refused.at) / WOBBLE_MS) : 1;
    for (const sprite of refused ? swapping(sprites, refused.swap, wobble(wobbled)) : sprites) drawGem(pen, sprite);
    return grown < 1 || wobbled < 1;
  }

  return {
    set(next, ms, events) {
      const before = view;
      show(next);
      if (String(next.cells) === String(before.cells)) return;
      if (events && move && move.waitsAt < Infinity)
        return play(move.cascade.cells, events, ms, timeAt(performance.now()));
      if (events && ms === 0) return play(before.cells, events, 0, 0);
      move = null;
      const cells = movableOf(next).filter((cell) => next.cells[cell] !== before.cells[cell]);
      growth = { start: performance.now(), ms: Math.min(ms, GROW_MS), cells };
    },

    animate(next, events, ms) {
      const { cells } = view;
      show(next);
      growth.ms = 0;
      play(cells, events, ms, 0);
    },

    draw(surface) {
      const { now, marks, lit } = surface;
      const palette = paletteFor(surface.dark);
      drawSky(surface, palette);
      const pen = { ...takePen(surface, { width: view.size[0], height: view.size[1] }, frameOf(view)), centreOf };
      const time = timeAt(now);
      const goal = goalAt(view, move?.cascade, time);
      const settled = time >= (move?.cascade.length ?? 0);
      drawWell(pen, palette, view, outline);
      pen.context.save();
      pen.context.clip(outline);
      if (settled && marks) drawOverlays(pen, marks.overlays, ["heat", "area"]);
      pen.context.restore();
      const moving = drawTiles(pen, /** @type {Gesture | null} */ (surface.aim), now);
      drawBanner(pen, palette, view, goal);
      if (settled && lit.length > 0) drawSpotlight(pen, view, lit);
      if (move) drawEffects(pen, move.cascade, goal, time);
      if (settled && marks) {
        drawOverlays(pen, marks.overlays, ["path", "cells"]);
        drawMarks(pen, marks, outline);
      }
      if (now >= notice.from && now < notice.until) drawShuffleNotice(pen);
      return moving || now < notice.until || time < (move?.cascade.waves.at(-1)?.at ?? 0) + AFTERGLOW_MS;
    },
  };
}
