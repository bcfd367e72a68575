import { WAYS } from "../../shell/grid.js";
import { INK, line, oval, posed, WHITE } from "../../shell/pen.js";
import { isFatal } from "./grid.js";
import { bearingAt, endsOf, pointAt } from "./track.js";

/** @import { Skin } from "./palette.js" */
/** @import { Pen } from "./shapes" */
/** @import { Point } from "../../shell/grid.js" */
/** @import { Track } from "./track.js" */

// In cells.
const GIRTH = 0.68;
const EDGE = 0.055;
const TAPER = 2.2;
const BUMP = 0.22;
const FINE_PIXELS = 7;

/**
 * A point, and where the board wraps, its twins beyond the far edges that it is close to.
 * @param {Pen} pen
 * @param {Point} point
 */
function twinsOf({ view: { wraps, width, height } }, { x, y }) {
  /** @type {(value: number, side: number) => number[]} */
  const along = (value, side) =>
    [value, ...(wraps ? [value - side, value + side] : [])].filter((each) => each > -1 && each < side + 1);
  return along(x, width).flatMap((across) => along(y, height).map((down) => ({ x: across, y: down })));
}

/**
 * The line down the middle of a body, cell by cell, so that it breaks where it leaves the board.
 * @param {(place: number, index: number) => Point} at
 * @param {Track} track
 * @param {number} from
 * @param {number} to
 */
function spineOf(at, { ways }, from, to) {
  const spine = new Path2D();
  let last = { x: -9, y: -9 };
  for (let index = Math.round(from); index <= Math.round(to); index++) {
    const [first, final] = [Math.max(index - 0.5, from), Math.min(index + 0.5, to)];
    const pieces = ways[index] === ways[index - 1] ? 1 : 8;
    const start = at(first, index);
    if (Math.hypot(start.x - last.x, start.y - last.y) > 0.5) spine.moveTo(start.x, start.y);
    for (let piece = 1; piece <= pieces; piece++) {
      last = at(first + ((final - first) * piece) / pieces, index);
      spine.lineTo(last.x, last.y);
    }
  }
  return spine;
}

/**
 * A head that points up. The first snake's is round; the second's is a viper's, with a frown.
 * @param {Pen} pen
 * @param {Skin} skin
 * @param {{ viper: boolean, dead: boolean, gape: number, glance: Point }} mood
 */
function drawHead(pen, skin, { viper, dead, gape, glance }) {
  const { context, palette } = pen;
  const shape = new Path2D(
    viper
      ? "M0 -.54Q.16 -.54 .44 .04Q.5 .42 0 .44Q-.5 .42 -.44 .04Q-.16 -.54 0 -.54"
      : "M0 -.48C.3 -.48 .44 -.22 .44 .04C.44 .3 .26 .44 0 .44C-.26 .44 -.44 .3 -.44 .04C-.44 -.22 -.3 -.48 0 -.48",
  );
  if (gape < 0.2 || dead) line(pen, palette.fruit, 0.055, "M0 -.4V-.62L-.07 -.7M0 -.62L.07 -.7");
  line(pen, skin.edge, 2 * EDGE, shape);
  context.fillStyle = skin.skin;
  context.fill(shape);
  if (gape > 0 && !dead) oval(pen, "#5a1420", [0, -0.33, 0.1 + 0.14 * gape, 0.17 * gape]);
  for (const side of [-1, 1]) {
    posed(pen, { x: 0.21 * side, y: 0.04 }, () => {
      oval(pen, WHITE, [0, 0, 0.175]);
      if (dead) return line(pen, INK, 0.06, "M-.08 -.08L.08 .08M.08 -.08L-.08 .08");
      oval(pen, INK, [0.07 * glance.x, 0.07 * glance.y, viper ? 0.055 : 0.095, viper ? 0.12 : 0.095]);
      if (viper) line(pen, skin.pattern, 0.08, `M${-0.15 * side} .04L${0.13 * side} .19`);
    });
  }
}

/**
 * How the head takes the food: its eyes follow it, unless a turn has been asked for, and its mouth opens near it.
 * @param {Pen} pen
 * @param {Point & { turns: number }} head
 * @param {{ turn: number | null, food: number[] }} wants
 */
function appetite({ centreOf }, { x, y, turns }, { turn, food }) {
  const [nearest] = food
    .map(centreOf)
    .map((point) => ({ x: point.x - x, y: point.y - y }))
    .sort((a, b) => Math.hypot(a.x, a.y) - Math.hypot(b.x, b.y));
  const sight = turn === null ? nearest : WAYS[turn];
  const angle = sight ? Math.atan2(sight.x, -sight.y) - (turns * Math.PI) / 2 : 0;
  const closeness = nearest && turn === null && Math.cos(angle) > 0.9 ? 2.6 - Math.hypot(nearest.x, nearest.y) : 0;
  return { glance: { x: Math.sin(angle), y: -Math.cos(angle) }, gape: Math.min(Math.max(closeness, 0), 1) };
}

/**
 * @param {Pen} pen
 * @param {number} index which snake. The first is spotted and the second is banded.
 * @param {Track} track
 * @param {{ now: number, food: number[], shock: number }} moment `shock` runs from 0 to 1 after a crash
 */
export function drawSnake(pen, index, track, { now, food, shock }) {
  const { view, palette, pixels } = pen;
  const { fate, heading } = view.snakes[index];
  const dead = view.over && isFatal(fate);
  const skin =
    dead && shock > 0.15 && view.snakes.length > 1
      ? { ...palette.snakes[index], skin: palette.dead.skin }
      : palette.snakes[index];
  const ends = endsOf(track, now);
  const { head, tail } = ends;
  /** @type {(place: number, index?: number) => Point} */
  const at = (place, cell) => pointAt(view, track, ends, place, cell);

  const taper = Math.min(TAPER, (tail - head) * 0.8);
  /** @param {number} place */
  const radiusAt = (place) => (GIRTH / 2) * (1 - 0.62 * Math.max(1 - (tail - place) / (taper || 1), 0) ** 1.6);
  const beads = Array.from({ length: Math.ceil(taper * 14) }, (_, bead) => tail - bead / 14).map((place) => [
    place,
    radiusAt(place),
  ]);
  for (const place of track.meals.filter((meal) => meal > head && meal < tail))
    beads.push([place, radiusAt(place) + 0.11]);
  const spine = spineOf(at, track, head, tail - taper);
  for (const [colour, extra] of /** @type {[string, number][]} */ ([
    [skin.edge, EDGE],
    [skin.skin, 0],
  ])) {
    line(pen, colour, GIRTH + 2 * extra, spine);
    for (const [place, radius] of beads) {
      for (const { x, y } of twinsOf(pen, at(place))) oval(pen, colour, [x, y, radius + extra]);
    }
  }

  const pattern = new Path2D();
  for (let place = head + 0.85; place < tail - 0.2 && pixels >= FINE_PIXELS; place += 0.7) {
    const [point, next] = [at(place), at(place + 0.01, Math.round(place))];
    const reach = index === 0 ? 1e-3 : (0.78 * radiusAt(place)) / Math.hypot(next.x - point.x, next.y - point.y);
    const [across, down] = [(next.y - point.y) * reach, (point.x - next.x) * reach];
    pattern.moveTo(point.x - across - 1e-3, point.y - down);
    pattern.lineTo(point.x + across, point.y + down);
  }
  line(pen, skin.pattern, index === 0 ? 0.2 : 0.13, pattern);

  const point = at(head);
  const bump = dead && fate !== "starved" ? BUMP * (1 + Math.sin(Math.min(4 * shock, 1) * Math.PI)) : 0;
  const turns = dead ? heading : bearingAt(track, head);
  const pose = { x: point.x + WAYS[heading].x * bump, y: point.y + WAYS[heading].y * bump, turns };
  const turn = view.own?.snake === index ? view.own.turn : null;
  const mood = { viper: index > 0, dead, ...appetite(pen, pose, { turn, food }) };
  for (const twin of twinsOf(pen, pose)) posed(pen, { ...twin, turns }, () => drawHead(pen, skin, mood));
}
