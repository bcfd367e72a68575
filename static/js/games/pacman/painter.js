import { createAftermath, drawHeadline } from "../../shell/aftermath.js";
import { drawSpotlight } from "../../shell/arrows.js";
import { centreOf, takePen } from "../../shell/grid.js";
import { drawOverlays } from "../../shell/overlays.js";
import { drawBurst, write } from "../../shell/pen.js";
import { placeGhost, placePacman, stationOf } from "./actors.js";
import { drawFood, drawPrize } from "./food.js";
import { glided, whereabouts } from "./glide.js";
import { drawMarks, drawOwn, drawTargets } from "./marks.js";
import { cellOf, layoutOf, PACMAN, quietSide, STOP, sizeOf } from "./maze.js";
import { paletteFor } from "./palette.js";
import { drawBanner, drawFireworks, drawFog } from "./scenery.js";
import { walked } from "./steering.js";
import { boardShape, createMasonry } from "./walls.js";
import { headline } from "./words.js";

/** @import { Painter, Surface } from "../game" */
/** @import { Glide } from "./glide.js" */
/** @import { Events, Pen, Tables, View } from "./shapes" */

const DRAMA_MS = 1100;
const POPUP_MS = 900;
const SWAY_MS = 520;
/** Moves that come faster than this are being watched, not studied, and may go by behind an aftermath. */
const STUDIED_MS = 200;

/**
 * The board as it was when a life or a level ended. The server's view is already the next one.
 * @param {View} last the view on screen
 * @param {Events} events
 * @returns {View}
 */
function aftermathOf(last, { to, player, action, fate, caught_by }) {
  const ended = walked(last, to, player === PACMAN ? action : STOP);
  const ghosts = last.ghosts.map((ghost, number) =>
    ghost && number === caught_by ? { ...ghost, seen: true, scared: 0 } : ghost,
  );
  return { ...ended, ghosts, fate, over: true };
}

/**
 * Everyone glides by themselves from wherever they were last drawn, so a person's own actor can run ahead of the rest.
 * @param {unknown} tables
 * @returns {Painter<View, Events>}
 */
export function createPainter(tables) {
  const drawMasonry = createMasonry();
  /** @type {View} */
  let view;
  /** @type {View} as it was before Pac-Man's last move, whose food lasts until he reaches it */
  let uneaten;
  /** @type {Glide | undefined} */
  let pacman;
  /** @type {({ glide: Glide, flying: boolean } | undefined)[]} */
  let ghosts = [];
  const aftermath = createAftermath(show);
  /** @type {{ cell: number, points: number, start: number }[]} */
  let popups = [];
  /** @type {Events | null} */
  let celebrated = null;
  let [dramaAt, stillAt, swayedTo] = [-Infinity, 0, 0];

  /**
   * @param {View} next
   * @param {number} ms
   */
  function show(next, ms) {
    const [last, now] = [/** @type {View | undefined} */ (view), performance.now()];
    const isSameBoard = last?.rows.length === next.rows.length && last.rows[0].length === next.rows[0].length;
    const how = { view: next, now, ms: isSameBoard ? ms : 0 };
    const glide = glided(pacman, centreOf(sizeOf(next), cellOf(next, PACMAN)), how);
    if (glide !== pacman) [pacman, uneaten] = [glide, last ?? next];
    ghosts = next.ghosts.map((ghost, number) => {
      if (!ghost) return undefined;
      const { flying, ...point } = stationOf(next, ghost, /** @type {Tables | undefined} */ (tables));
      return { flying, glide: glided(ghosts[number]?.glide, point, { ...how, flies: ghost.away > 0 }) };
    });
    if (how.ms > 0) stillAt = now + 1.2 * ms;
    view = next;
  }

  /**
   * @param {Events} events
   * @param {number} [prize] what a fruit eaten was worth
   */
  function celebrate(events, prize) {
    if (events === celebrated) return;
    celebrated = events;
    const gains = [...(prize ? [prize] : []), ...events.ghosts_eaten.map(({ points }) => points)];
    popups.push(...gains.map((points, place) => ({ cell: events.to, points, start: performance.now() + 300 * place })));
  }

  /**
   * @param {Pen} pen
   * @param {number} now
   */
  function drawPopups(pen, now) {
    popups = popups.filter(({ start }) => now < start + POPUP_MS);
    for (const { cell, points, start } of popups.filter(({ start }) => now >= start)) {
      const [{ x, y }, age] = [pen.centreOf(cell), (now - start) / POPUP_MS];
      const { gold, outline } = pen.palette;
      const size = Math.min(Math.max(0.8 * pen.pixels, 8), 20);
      drawBurst(pen, { x, y }, gold, Math.min(2 * age, 1));
      pen.context.globalAlpha = 1 - age ** 4;
      write(pen, `+${points}`, { x, y: y - 0.8 - Math.sqrt(age), size, colour: outline, plate: gold });
      pen.context.globalAlpha = 1;
    }
  }

  /**
   * @param {Pen} pen
   * @param {Surface} surface
   * @param {Glide} glide Pac-Man's
   */
  function drawPlay(pen, { context, now, marks, lit }, glide) {
    const [hero, points] = [whereabouts(glide, now), ghosts.map((ghost) => ghost && whereabouts(ghost.glide, now))];
    const drama = Math.min((now - dramaAt) / DRAMA_MS, 1);
    if (now < stillAt) swayedTo = now;
    /** @param {number} offset */
    const sway = (offset) => Math.sin((2 * Math.PI * swayedTo) / SWAY_MS + offset);
    context.save();
    context.clip(boardShape(pen));
    if (view.sight) drawFog(pen, view.sight, hero, view.own ? 0.24 : 0.1);
    if (marks) drawOverlays(pen, marks.overlays, ["heat", "area", "path"]);
    drawSpotlight(pen, marks?.region ?? lit);
    drawFood(pen, hero.left > 0.45 && uneaten.age < view.age ? uneaten : view, sway(0));
    drawPrize(pen, view);
    if (marks && !marks.hint) drawTargets(pen, view, points);
    for (const [number, point] of [...points.entries()].reverse()) {
      if (point)
        placeGhost(pen, view, number, { ...point, flying: Boolean(ghosts[number]?.flying), sway: sway(2 * number) });
    }
    placePacman(pen, view, hero, drama);
    if (view.over && view.fate === "cleared") drawFireworks(pen, view, drama);
    context.restore();
    /** @param {number | undefined} player */
    const actorOf = (player) => (player ? points[0] : null) ?? hero;
    if (marks) drawOverlays(pen, marks.overlays, ["cells"]);
    if (marks) drawMarks(pen, marks, actorOf(marks.player));
    else drawOwn(pen, view, actorOf(view.own?.player));
  }

  return {
    set: (next, ms) => aftermath.set(next, ms),

    animate(next, events, ms) {
      const [now, { upcoming }] = [performance.now(), aftermath];
      if (upcoming && ms > 0 && ms < STUDIED_MS && !events.restarted && !next.over) {
        upcoming.view = next;
        return;
      }
      if (ms > 0) celebrate(events, events.ate === "fruit" ? view.fruit?.points : undefined);
      if (ms > 0 && events.fate !== "none") dramaAt = now;
      if (!events.restarted) return aftermath.set(next, ms);
      const ending = aftermathOf(upcoming?.view ?? view, events);
      aftermath.begin(ending, ms, { view: next, title: headline(ending, events) });
    },

    confirm(events) {
      if (stillAt > 0) celebrate(events);
    },

    draw(surface) {
      const { width, now, dark } = surface;
      aftermath.expire(now);
      const { upcoming } = aftermath;
      const pen = { ...takePen(surface, sizeOf(view), layoutOf(view)), palette: paletteFor(dark) };
      drawMasonry(pen, view);
      if (view.arcade) drawBanner(pen, view);
      if (pacman) drawPlay(pen, upcoming ? { ...surface, marks: null } : surface, pacman);
      drawPopups(pen, now);
      if (upcoming) drawHeadline(pen, width, upcoming.title, quietSide(view, PACMAN));
      return upcoming !== null || popups.length > 0 || now < Math.max(stillAt, dramaAt + DRAMA_MS);
    },
  };
}
