import { campaign } from "./campaign.jsx";
import { stages } from "./cascade.js";
import { Controls } from "./controls.jsx";
import { Editor } from "./editor.jsx";
import { BOMB, frameOf, ROW_CLEARER } from "./grid.js";
import { Guide } from "./guide.jsx";
import { layoutOf } from "./level.js";
import { createPainter } from "./painter.js";
import { sound } from "./sound.js";
import { describe, narrate, won } from "./words.js";

/** @import { GameUi } from "../game" */
/** @import { Events, Tables, View } from "./shapes" */

const poster = layoutOf(["#bygp#", "rogrcb", "ypr*yg", "gcbrop", "oygpbr", "#rcoy#"]);
poster.cells[28] += ROW_CLEARER;
poster.cells[39] += BOMB;

/** @type {GameUi<View, Events>} */
export const ui = {
  accent: { light: "#a8268c", dark: "#f29ae0" },
  poster,
  stats: [
    { key: "score", label: "Score" },
    { key: "cascades", label: "Cascades" },
  ],
  moveMs: 600,
  pace: 0.5,
  glossary: { move: "swap", score: "tiles cleared" },
  presets: {
    watch: [
      { title: "Champion", options: {}, agent: "champion" },
      { title: "Specials", options: { level: "arena" }, agent: "champion" },
      ...["dqn", "ppo", "a3c"].map((agent) => ({ title: agent.toUpperCase(), options: { swaps: "any" }, agent })),
    ],
  },
  stages: (events, tables) => stages(events, /** @type {Tables} */ (tables)),
  useless: ({ waves }) => waves.length === 0,
  aspect: (view) => frameOf(view).aspect,
  createPainter,
  describe,
  narrate,
  won,
  sound,
  campaign,
  pages: { designer: { title: "Level designer" } },
  Controls,
  Settings: Guide,
  Editor,
};
