import { number } from "../../shell/format.js";
import { plain } from "../figures.js";
import { useStance } from "./motion.js";

/** @import { Build, Limb, Stance, Walk } from "./shapes" */

// The origin is the robot's rear bottom corner, and the land slides past it.
const POSTS_APART = 100;
const TILE = 400;
const TILES = [-2, -1, 0, 1, 2];
const LAYERS = [
  {
    kind: "clouds",
    share: 0.08,
    shape: "M30-68a8 8 0 0 1 9-11a12 12 0 0 1 23-1a7 7 0 0 1 8 12zM228-66a6 6 0 0 1 7-9a9 9 0 0 1 18-1a6 6 0 0 1 6 10z",
  },
  { kind: "far", share: 0.2, shape: "M0 1V-26C50-26 60-62 115-62S170-30 215-30S260-48 305-48S360-26 401-26V1z" },
  { kind: "near", share: 0.5, shape: "M0 1V-12C40-12 50-28 95-28S160-8 210-8S270-24 315-24S370-12 401-12V1z" },
];
const PEBBLES = "M14 8h5M47 17h3M71 6h2M128 13h6M163 6h3M181 20h4M232 8h4M259 17h2M277 7h6M331 19h5M352 8h2M378 14h4";

/** @type {(limb: Limb, notch: number) => number} */
const degrees = ({ lowest, highest, notches }, notch) => lowest + ((highest - lowest) * notch) / (notches - 1);

/** @type {(build: Build, arm: number, hand: number) => string} */
export const poseName = (build, arm, hand) =>
  `arm ${plain(degrees(build.arm, arm))}°, hand ${plain(degrees(build.hand, hand))}°`;

/** @type {(hinge: number[], limb: Limb, notch: number) => number[]} */
function endOf([x, y], limb, notch) {
  const angle = (degrees(limb, notch) * Math.PI) / 180;
  return [x + limb.length * Math.cos(angle), y - limb.length * Math.sin(angle)];
}

/** @param {{ build: Build, stance: Stance }} props */
function Robot({ build: { width, height, arm, hand }, stance }) {
  const shoulder = [width, -height];
  const elbow = endOf(shoulder, arm, stance.arm);
  const tip = endOf(elbow, hand, stance.hand);
  // A tip that would be under the ground lifts the front instead.
  const tilt = (Math.max(Math.atan2(tip[1], tip[0]), 0) * 180) / Math.PI;
  const gaze = Math.atan2(tip[1] + 23, tip[0] - 58);
  return (
    <>
      <ellipse class="shade" cx={width / 2} cy={1.5} rx={width * 0.56} ry={2.5} />
      {tilt > 0 && <ellipse class="grip" cx={Math.hypot(...tip)} cy={1} rx={8} ry={2.5} />}
      <g class="machine" transform={`rotate(${-tilt})`}>
        <path d={`M16 ${-height}l-4-15`} />
        <circle class="lamp" cx={12} cy={-height - 16} r={3.5} />
        <rect class="hull" y={-height} width={width} height={height} rx={6} />
        <path class="trim" d="M11-29v12M18-29v12M25-29v12" />
        <path d={`M1-7H${width - 1}`} />
        <circle class="eye" cx={58} cy={-23} r={9} />
        <circle class="pupil" cx={58 + 3.5 * Math.cos(gaze)} cy={-23 + 3.5 * Math.sin(gaze)} r={3.2} />
        <path class="bone edge" d={`M${shoulder}L${elbow}L${tip}`} />
        <path class="bone" d={`M${shoulder}L${elbow}L${tip}`} />
        {[shoulder, elbow].map(([x, y], joint) => (
          <circle key={joint} class="hull" cx={x} cy={y} r={5.5 - joint} />
        ))}
        <circle class={tilt > 0 ? "lamp" : "eye"} cx={tip[0]} cy={tip[1]} r={3.4} />
      </g>
    </>
  );
}

/** @param {{ shape: string, kind: string, slid: number }} props */
function Strip({ shape, kind, slid }) {
  return (
    <g class={kind} transform={`translate(${-slid % TILE})`}>
      {TILES.map((tile) => (
        <path key={tile} d={shape} transform={`translate(${tile * TILE})`} />
      ))}
    </g>
  );
}

/** @param {{ walk: Walk }} props */
export function Scene({ walk }) {
  const stance = useStance(walk);
  const now = walk.trail[walk.trail.length - 1];
  const behind = Math.floor(stance.distance / POSTS_APART) - 3;
  const posts = Array.from({ length: 10 }, (_, place) => (behind + place) * POSTS_APART);
  return (
    <div class="crawler-scene">
      <svg
        viewBox="-36 -92 240 122"
        preserveAspectRatio="xMidYMax meet"
        role="img"
        aria-label={`The robot is at ${number(now.distance)}, with ${poseName(walk.build, now.arm, now.hand)}.`}
      >
        {LAYERS.map(({ kind, share, shape }) => (
          <Strip key={kind} kind={kind} shape={shape} slid={share * stance.distance} />
        ))}
        <rect class="soil" x={-2 * TILE} width={4 * TILE} height={40} />
        <Strip kind="pebbles" shape={PEBBLES} slid={stance.distance} />
        {posts.map((post, place) => (
          <g key={place} class="post" transform={`translate(${post - stance.distance})`}>
            <path d="M0 0v10" />
            <text y={21}>{number(post)}</text>
          </g>
        ))}
        <Robot build={walk.build} stance={stance} />
      </svg>
    </div>
  );
}
