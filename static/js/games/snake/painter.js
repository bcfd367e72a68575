import { createAftermath, drawHeadline } from "../../shell/aftermath.js";
import { drawArrow, drawMoves, drawSpotlight } from "../../shell/arrows.js";
import { takePen, WAYS } from "../../shell/grid.js";
import { drawOverlays } from "../../shell/overlays.js";
import { drawBurst, write } from "../../shell/pen.js";
import { drawBanner } from "./banner.js";
import { beyond, isFatal, layoutOf, neighbour, quietSide } from "./grid.js";
import { paletteFor } from "./palette.js";
import { drawBonus, drawField, drawFruit, drawWalls, drawWarning } from "./scenery.js";
import { drawSnake } from "./serpent.js";
import { lineage, moved } from "./steering.js";
import { endsOf, followed, restingTrack } from "./track.js";
import { headline } from "./words.js";

/** @import { Painter, Surface } from "../game" */
/** @import { Events, Pen, View } from "./shapes" */
/** @import { Track } from "./track.js" */

const SHOCK_MS = 600;
const SPROUT_MS = 260;
const CRUMBS_MS = 420;

/**
 * The board as it was when a round, a life or a level ended. The server's view is already the next one.
 * @param {View} last the view on screen, which may have run ahead
 * @param {View} next
 * @param {Events} events
 * @returns {View}
 */
function aftermathOf(last, next, { moves }) {
  const snakes = moves.map(({ snake, direction, to, fate }) => {
    const source = lineage(last).find((view) => neighbour(view, view.snakes[snake].body[0], direction) === to) ?? last;
    return { ...source.snakes[snake], heading: direction, fate, wins: next.snakes[snake].wins };
  });
  const [{ ate, to }] = moves;
  const ended = { ...last, snakes, over: true };
  return ate && to !== null ? moved(ended, moves[0], to) : ended;
}

/**
 * Each snake glides by itself from wherever it was last drawn, so a person's own can run ahead of its rival.
 * @returns {Painter<View, Events>}
 */
export function createPainter() {
  /** @type {View} */
  let view;
  /** @type {Track[]} */
  let tracks = [];
  const aftermath = createAftermath(show);
  /** @type {{ cell: number, isBonus: boolean, start: number, ms: number }[]} food that a head is gliding onto */
  let bites = [];
  const since = { fruit: -Infinity, bonus: -Infinity, crash: -Infinity };

  /**
   * @param {View} next
   * @param {number} ms
   */
  function show(next, ms) {
    const [last, now] = [/** @type {View | undefined} */ (view), performance.now()];
    const isFreshStart = next === aftermath.upcoming?.view;
    const isSameBoard = !isFreshStart && last?.width === next.width && last.height === next.height;
    const food = [last?.fruit, last?.bonus?.cell];
    tracks = next.snakes.map((snake, index) => {
      const track = isSameBoard && tracks[index] && followed(tracks[index], next, snake, { now, ms, food });
      if (track && track !== tracks[index] && ms > 0 && food.includes(snake.body[0])) {
        bites.push({ cell: snake.body[0], isBonus: snake.body[0] !== last?.fruit, start: now, ms });
      }
      return track || restingTrack(next, snake);
    });
    if (ms > 0 && next.fruit !== last?.fruit) since.fruit = now;
    if (ms > 0 && next.bonus?.cell !== last?.bonus?.cell) since.bonus = now;
    view = next;
  }

  /**
   * @param {Pen} pen
   * @param {number} now
   */
  function drawFood(pen, now) {
    /** @param {number} start */
    const sprout = (start) => {
      const age = Math.min((now - start) / SPROUT_MS, 1);
      return age + 0.45 * Math.sin(Math.PI * age);
    };
    if (view.fruit !== null) drawFruit(pen, view.fruit, sprout(since.fruit));
    if (view.bonus) drawBonus(pen, view.bonus.cell, sprout(since.bonus), view.bonus.left / view.bonus.of);
    bites = bites.filter(({ start, ms }) => now < start + ms + CRUMBS_MS);
    for (const { cell, isBonus, start, ms } of bites) {
      const left = 1 - ((now - start) / ms) ** 3;
      if (left > 0) (isBonus ? drawBonus : drawFruit)(pen, cell, left, 0);
      else drawBurst(pen, pen.centreOf(cell), pen.palette.gold, (now - start - ms) / CRUMBS_MS);
    }
  }

  /**
   * @param {Pen} pen
   * @param {Surface} surface
   * @param {number} shock
   */
  function drawPlay(pen, { context, now, marks, lit }, shock) {
    context.save();
    if (view.wraps) context.clip(new Path2D(`M0 0H${view.width}V${view.height}H0Z`));
    drawWarning(pen);
    drawWalls(pen);
    drawSpotlight(pen, marks?.region ?? lit);
    if (marks) drawOverlays(pen, marks.overlays, ["heat", "area", "path"]);
    drawFood(pen, now);
    const food = [
      view.fruit,
      view.bonus?.cell,
      ...bites.filter(({ start, ms }) => now < start + ms).map(({ cell }) => cell),
    ].filter((cell) => typeof cell === "number");
    const moment = { now, shock, food };
    for (const index of [...tracks.keys()].reverse()) drawSnake(pen, index, tracks[index], moment);
    context.restore();
    for (const { body, heading } of view.snakes.filter(({ fate }) => view.over && isFatal(fate))) {
      const [{ x, y }, way] = [pen.centreOf(body[0]), WAYS[heading]];
      drawBurst(pen, { x: x + 0.4 * way.x, y: y + 0.4 * way.y }, pen.palette.danger, 0.35 * shock);
    }
    if (marks) drawOverlays(pen, marks.overlays, ["cells"]);
    if (marks) drawMoves(pen, beyond(view, marks.player), marks, food);
  }

  /**
   * Before a snake sets off: which one is the visitor's, and the way that it will go.
   * @param {Pen} pen
   */
  function drawStart(pen) {
    if (!view.own || view.age > 0 || view.over) return;
    const { snake, turn } = view.own;
    const { body, heading } = view.snakes[snake];
    const { arrow, arrowEdge } = pen.palette;
    drawArrow(pen, beyond(view, snake), { direction: turn ?? heading, size: 0.7, fill: arrow, edge: arrowEdge });
    const { x, y } = pen.centreOf(body[Math.min(1, body.length - 1)]);
    if (view.snakes.length > 1) write(pen, "You", { x: x + 1.2, y, size: 14, colour: arrowEdge, plate: arrow });
  }

  return {
    set: (next, ms) => aftermath.set(next, ms),

    animate(next, events, ms) {
      const now = performance.now();
      if (ms > 0 && events.moves.some(({ fate }) => isFatal(fate))) since.crash = now;
      if (!events.restarted) return aftermath.set(next, ms);
      const ending = aftermathOf(aftermath.upcoming?.view ?? view, next, events);
      aftermath.begin(ending, ms, { view: next, title: headline(next, events) });
    },

    draw(surface) {
      const { context, width, now, dark } = surface;
      aftermath.expire(now);
      const { upcoming } = aftermath;
      const pen = { ...takePen(surface, view, layoutOf(view)), palette: paletteFor(dark) };
      const shock = Math.min((now - since.crash) / SHOCK_MS, 1);
      drawBanner(pen);
      context.translate((Math.sin(30 * shock) * 4 * (1 - shock) ** 2) / pen.pixels, 0);
      drawField(pen);
      drawPlay(pen, upcoming ? { ...surface, marks: null } : surface, shock);
      if (!surface.marks) drawStart(pen);
      const title = upcoming?.title ?? (view.snakes[0]?.fate === "circled" && "Cut off for circling");
      if (title) {
        const crashed = view.snakes.findIndex(({ fate }) => isFatal(fate));
        drawHeadline(pen, width, title, quietSide(view, Math.max(crashed, 0)));
      }
      const isSprouting = now < Math.max(since.fruit, since.bonus) + SPROUT_MS;
      const isGliding = tracks.some((track) => endsOf(track, now).moving);
      return upcoming !== null || shock < 1 || bites.length > 0 || isSprouting || isGliding;
    },
  };
}
