import { Controls, Guide } from "../../shell/swipe-controls.jsx";
import { Editor } from "./editor.jsx";
import { aspect, quietSide } from "./grid.js";
import { mazes } from "./mazes.js";
import { createPainter } from "./painter.js";
import { sound } from "./sound.js";
import { createHelm, predict } from "./steering.js";
import { describe, narrate } from "./words.js";

/** @import { GameUi } from "../game" */
/** @import { Events, View } from "./shapes" */

/** @type {GameUi<View, Events>} */
export const ui = {
  accent: { light: "#22733a", dark: "#6fd98a" },
  poster: {
    ...mazes.preview(Array(6).fill("......")),
    snakes: [{ body: [8, 7, 13, 19, 20, 21, 22, 28, 34, 33, 32, 31], heading: 1, fate: "none" }],
    fruit: 10,
  },
  stats: [
    { key: "score", label: "Score" },
    { key: "length", label: "Length" },
  ],
  moveMs: 160,
  pace: 8,
  glossary: { score: "points" },
  presets: {
    play: [
      { title: "Classic", options: {} },
      { title: "Levels", options: { levels: "true", bonus: "true" } },
      { title: "No edges", options: { wrap: "true", bonus: "true" } },
      { title: "90 seconds", options: { width: "18", height: "18", bonus: "true", seconds: "90" } },
    ],
    watch: [
      { title: "Classic", options: {} },
      { title: "Fill 10×10", options: { width: "10", height: "10" }, agent: "champion" },
      { title: "DQN", options: { width: "8", height: "8", length: "4", tail: "solid" }, agent: "dqn" },
      { title: "Hunches", options: { width: "6", height: "6" }, agent: "guided", pace: "2" },
      { title: "Pixels", options: { width: "8", height: "8" }, agent: "pixel-dqn" },
      { title: "Levels", options: { levels: "true", bonus: "true" } },
    ],
  },
  speeds: {
    option: "speed",
    choices: [
      { title: "Slow", value: "5" },
      { title: "Steady", value: "8" },
      { title: "Fast", value: "12" },
      { title: "Wild", value: "16" },
    ],
  },
  clashes: [
    ["levels", "maze"],
    ["levels", "width"],
    ["levels", "height"],
    ["maze", "width"],
    ["maze", "height"],
  ],
  mazes,
  aspect,
  createPainter,
  describe,
  narrate,
  won: ({ snakes: [{ fate }] }) => fate === "filled" || fate === "toured",
  sound,
  onBeat: {
    createHelm,
    predict,
    quietSide,
    Controls,
    Guide,
  },
  Editor,
};
