/** @import { Seat } from "../net/protocol" */

// Robots on a 48 × 48 grid: `crest` stands on the head, `features` are strokes on its face.
const EYES = "M18.5 25v2M29.5 25v2";
const AERIAL = "M23 14V9.6a2.6 2.6 0 1 1 2 0V14z";
const FACES = {
  1: { hue: 145, crest: "M23 14v-3q-6 0-7-6 7 0 8 4 1-4 8-4-1 6-7 6v3z", features: `${EYES}M23.5 33h1` },
  2: { hue: 205, crest: AERIAL, features: `${EYES}M20.5 32q3.5 3 7 0` },
  3: {
    hue: 265,
    crest: "M11 17V7l9 7zM37 17V7l-9 7z",
    features: "M16 26q2.5-3.5 5 0M27 26q2.5-3.5 5 0M21 33q4 1 7-1.5",
  },
  4: { hue: 335, crest: "M15 14l2-7 4 5 3-8 3 8 4-5 2 7z", features: "M15.5 23l5.5 3M32.5 23L27 26M20.5 33h7" },
  5: { hue: 40, crest: "M13 14L11.5 4l7.5 5 5-7 5 7 7.5-5L35 14z", features: "M15.5 25.5h17M21 33q3 1.5 6 0" },
  agent: { hue: 175, crest: AERIAL, features: `${EYES}M21 33h6` },
  bot: {
    hue: 95,
    crest: "M15 14V6.5a1.8 1.8 0 0 1 3.6 0V14zM29.4 14V6.5a1.8 1.8 0 0 1 3.6 0V14z",
    features: "M16.5 23l3.5 3-3.5 3M29.5 24v4M21 33.5q3.5 2 7-.5",
  },
  asleep: { hue: 205, crest: AERIAL, features: "M16 26q2.5 3 5 0M27 26q2.5 3 5 0M23.5 33h1" },
  dizzy: { hue: 15, crest: AERIAL, features: "M16.5 23l4 4m0-4l-4 4M27.5 23l4 4m0-4l-4 4M20 33.5q4-3 8 0" },
};

/**
 * @param {Seat} seat
 * @returns {string | number}
 */
export const faceOf = (seat) => (seat.bot ? "bot" : seat.agent === null ? "person" : (seat.rung ?? "agent"));

/** @param {{ face: string | number }} props a rung of the ladder, a mood, "agent", "bot" or "person" */
export function Portrait({ face }) {
  const robot = FACES[/** @type {keyof typeof FACES} */ (face)];
  return (
    <svg class="portrait" viewBox="0 0 48 48" aria-hidden="true">
      {robot ? (
        <g>
          <path d={`${robot.crest}M4 23h40v9H4z`} fill={`hsl(${robot.hue} 55% 48%)`} />
          <rect x="8" y="13" width="32" height="29" rx="9" fill={`hsl(${robot.hue} 72% 72%)`} />
          <path d={robot.features} fill="none" stroke="#22252c" stroke-width="2.8" stroke-linecap="round" />
        </g>
      ) : (
        <path d="M24 8a8.5 8.5 0 1 0 0 17 8.5 8.5 0 0 0 0-17M8 42q0-14 16-14t16 14z" fill="var(--accent)" />
      )}
    </svg>
  );
}
