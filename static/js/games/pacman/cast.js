// The four ghosts. Each has its own outline and face, drawn about the origin and about one unit across.

import { called } from "../../shell/titles.js";

export const CAST = [
  {
    name: "Wick",
    look: "flame",
    habit: `heads straight for ${called("Pac-Man")}`,
    colour: "#f4593f",
    /** @param {number} sway from -1 to 1 */
    body: (sway) =>
      `M0 .5C-.32 .5 -.48 .3 -.48 .06C-.48 -.1 -.42 -.22 ${-0.38 + 0.04 * sway} -.42C-.28 -.36 -.24 -.3 -.2 -.26` +
      `C-.18 -.42 -.08 -.54 ${0.06 + 0.1 * sway} -.68C.1 -.5 .2 -.42 .26 -.3L${0.39 - 0.04 * sway} -.42` +
      "C.44 -.24 .48 -.1 .48 .06C.48 .3 .32 .5 0 .5Z",
    eyes: [
      [-0.18, 0.07, 0.15],
      [0.18, 0.07, 0.15],
    ],
    face: "M-.33 -.13L-.06 -.02M.33 -.13L.06 -.02M-.08 .34H.08",
  },
  {
    name: "Flit",
    look: "bat",
    habit: "aims four cells ahead of him, to cut him off",
    colour: "#c063e8",
    /** @param {number} sway */
    body: (sway) =>
      `M0 .48C.14 .46 .26 .36 .32 .22Q.46 .12 .56 ${0.26 + 0.08 * sway}Q.7 0 .62 ${-0.26 + 0.14 * sway}L.35 -.12` +
      `L.3 -.56L.11 -.33H-.11L-.3 -.56L-.35 -.12L-.62 ${-0.26 + 0.14 * sway}Q-.7 0 -.56 ${0.26 + 0.08 * sway}` +
      "Q-.46 .12 -.32 .22C-.26 .36 -.14 .46 0 .48Z",
    eyes: [
      [-0.15, -0.04, 0.14],
      [0.15, -0.04, 0.14],
    ],
    face: "M-.13 .2Q0 .3 .13 .2M-.07 .25V.31M.07 .25V.31",
  },
  {
    name: "Ogle",
    look: "kite with one eye",
    habit: "aims at the far side of him from Wick, to close a pincer",
    colour: "#2fbf84",
    /** @param {number} sway */
    body: (sway) =>
      `M-.08 -.54Q0 -.62 .08 -.54L.48 -.13Q.55 -.05 .48 .03L.12 .38Q${0.1 + 0.1 * sway} .5 ${0.22 * sway} .62` +
      `Q${-0.14 + 0.06 * sway} .52 -.14 .36L-.48 .03Q-.55 -.05 -.48 -.13Z`,
    eyes: [[0, -0.07, 0.25]],
    face: "M-.06 .28H.06",
  },
  {
    name: "Mope",
    look: "rain cloud",
    habit: "comes at him from afar, but loses heart within eight cells",
    colour: "#4aa3f0",
    /** @param {number} sway */
    body: (sway) =>
      "M-.3 .32A.24 .24 0 0 1 -.39 -.14A.22 .22 0 0 1 -.1 -.38A.27 .27 0 0 1 .37 -.15A.24 .24 0 0 1 .3 .32Z" +
      [-0.24, 0, 0.24]
        .map((x, drop) => `M${x} ${0.4 + 0.04 * sway * (-1) ** drop}l.05 .1a.055 .055 0 1 1 -.1 0Z`)
        .join(""),
    eyes: [
      [-0.17, 0, 0.135],
      [0.17, 0, 0.135],
    ],
    face: "M-.3 -.1L-.1 -.19M.3 -.1L.1 -.19M-.07 .23Q0 .17 .07 .23",
  },
];
