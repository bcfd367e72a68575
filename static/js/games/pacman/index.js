import { Controls } from "../../shell/swipe-controls.jsx";
import { CAST } from "./cast.js";
import { Editor } from "./editor.jsx";
import { Guide, Key } from "./guide.jsx";
import { layoutOf, quietSide } from "./maze.js";
import { mazes } from "./mazes.js";
import { createPainter } from "./painter.js";
import { lateSound, sound } from "./sound.js";
import { createHelm, predict } from "./steering.js";
import { describe, narrate } from "./words.js";

/** @import { GameUi } from "../game" */
/** @import { Events, View } from "./shapes" */

const POSTER = ["%%%%%%%", "%o.. 2%", "%.%%% %", "%.P 1 %", "%.%%%.%", "%3...4%", "%%%%%%%"];

/** @type {GameUi<View, Events>} */
export const ui = {
  accent: { light: "#2b55b8", dark: "#97b6ff" },
  poster: mazes.preview(POSTER),
  stats: [
    { key: "score", label: "Score" },
    { key: "dots_left", label: "Dots left" },
  ],
  moveMs: 160,
  pace: 8,
  glossary: {
    score: "points",
    ...Object.fromEntries(CAST.map(({ name }, number) => [`ghost ${number + 1}`, `${name} (ghost ${number + 1})`])),
  },
  presets: {
    play: [
      { title: "Arcade", options: {} },
      { title: "Classroom", options: { rules: "classroom", maze: "gallery" } },
      { title: "New maze", options: { maze: "random" } },
      { title: "In the dark", options: { sight: "6" } },
    ],
    watch: [
      { title: "Arcade", options: {}, agent: "champion", pace: "8" },
      { title: "Game tree", options: { rules: "classroom", maze: "nook" }, agent: "alphabeta", pace: "0.25" },
      { title: "Learned", options: { rules: "classroom", maze: "gallery" }, agent: "approx-q", pace: "2" },
      { title: "Pixels", options: { rules: "classroom", maze: "nook" }, agent: "pixel-dqn", pace: "2" },
      {
        title: "In the dark",
        options: { rules: "classroom", maze: "gallery", sight: "2" },
        agent: "belief",
        pace: "2",
      },
    ],
  },
  speeds: {
    option: "speed",
    choices: [
      { title: "Slow", value: "5" },
      { title: "Steady", value: "8" },
      { title: "Fast", value: "11" },
    ],
  },
  mazes,
  aspect: (view) => layoutOf(view).aspect,
  won: ({ fate }) => fate === "cleared",
  createPainter,
  describe,
  narrate,
  sound,
  onBeat: { createHelm, predict, lateSound, quietSide, Controls, Guide },
  Key,
  Editor,
};
