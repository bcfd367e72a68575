import { centreOf } from "./grid.js";
import { drawMarks, drawSpotlight } from "./marks.js";
import { paletteFor } from "./palette.js";
import { drawTile, drawWell } from "./tiles.js";

/** @import { Painter } from "../game" */
/** @import { Events, View } from "./grid.js" */
/** @import { Sprite } from "./tiles.js" */

/** @typedef {{ start: number, ms: number }} Span */

// Starting a little way in puts movement in the very first frame after a key.
const HEAD_START_MS = 8;
// How long a tile takes to pop or grow, in slides.
const FLOURISH = 1.5;

/**
 * @param {Span} span
 * @param {number} now
 */
const progress = ({ start, ms }, now) => (ms > 0 ? Math.min(Math.max((now - start) / ms, 0), 1) : 1);

/** @param {number} t */
const easeOut = (t) => 1 - (1 - t) ** 1.8;

/** @param {number} t */
const pop = (t) => 1 + 0.17 * Math.sin(Math.PI * t ** 0.75);

/**
 * A move plays in two parts: the old tiles slide, then merged ones pop and new ones grow.
 * @returns {Painter<View, Events>}
 */
export function createPainter() {
  /** @type {number[]} */
  let cells = [];
  /** @type {Span & { tiles: { from: number, to: number, exponent: number }[] }} */
  let slide = { start: 0, ms: 0, tiles: [] };
  /** @type {Map<number, Span & { scale: (t: number) => number }>} by cell */
  const flourishes = new Map();

  /**
   * @param {number} cell
   * @param {(t: number) => number} scale
   * @param {number} ms
   */
  function flourish(cell, scale, ms) {
    flourishes.set(cell, { start: Math.max(performance.now(), slide.start + slide.ms), ms: ms * FLOURISH, scale });
  }

  /**
   * @param {number} now
   * @returns {Sprite[]}
   */
  function spritesAt(now) {
    const t = progress(slide, now);
    if (t < 1) {
      return slide.tiles.map(({ from, to, exponent }) => {
        const [a, b] = [centreOf(from), centreOf(to)];
        return { x: a.x + (b.x - a.x) * easeOut(t), y: a.y + (b.y - a.y) * easeOut(t), exponent, scale: 1 };
      });
    }
    const sprites = cells.map((exponent, cell) => {
      const motion = flourishes.get(cell);
      return { ...centreOf(cell), exponent, scale: motion ? motion.scale(progress(motion, now)) : 1 };
    });
    return sprites.filter(({ exponent }) => exponent > 0).sort((a, b) => a.scale - b.scale);
  }

  return {
    set(view, ms) {
      // When tiles are only added, as when a spawn follows a predicted slide, whatever is moving carries on.
      const onlyAdds = cells.every((exponent, cell) => exponent === 0 || exponent === view.cells[cell]);
      if (!onlyAdds) {
        slide = { start: 0, ms: 0, tiles: [] };
        flourishes.clear();
      }
      view.cells.forEach((exponent, cell) => {
        if (onlyAdds && exponent && !cells[cell]) flourish(cell, easeOut, ms);
      });
      cells = view.cells;
    },

    animate(view, { slides, merges, spawn }, ms) {
      if (slides.every(([from, to]) => from === to)) return this.set(view, ms);
      const tiles = slides
        .map(([from, to]) => ({ from, to, exponent: cells[from] }))
        .filter(({ exponent }) => exponent);
      slide = { start: performance.now() - HEAD_START_MS, ms, tiles };
      flourishes.clear();
      for (const cell of merges) flourish(cell, pop, ms);
      if (spawn !== null) flourish(spawn, easeOut, ms);
      cells = view.cells;
    },

    draw({ context, width, now, dark, marks, lit }) {
      const pen = { context, size: width, palette: paletteFor(dark) };
      const sliding = progress(slide, now) < 1;
      drawWell(pen);
      for (const sprite of spritesAt(now)) drawTile(pen, sprite);
      if (!sliding && lit.length > 0) drawSpotlight(pen, lit);
      if (!sliding && marks) drawMarks(pen, marks);
      return sliding || [...flourishes.values()].some((motion) => progress(motion, now) < 1);
    },
  };
}
