import { Deck, Guide } from "./deck.jsx";
import { Dropper } from "./dropper.jsx";
import { Editor } from "./editor.jsx";
import { begin } from "./falling.js";
import { shifted } from "./field.js";
import { aspect } from "./geometry.js";
import { createPainter } from "./painter.js";
import { Settings } from "./settings.jsx";
import { receive } from "./settle.js";
import { sound } from "./sound.js";
import { describe, narrate } from "./words.js";

/** @import { GameUi } from "../game" */
/** @import { Cell, Events, View } from "./shapes" */

/** @type {Cell[]} */
const T_IN_ITS_SLOT = [
  [4, 1],
  [3, 2],
  [4, 2],
  [5, 2],
];

/** @type {GameUi<View, Events>} */
export const ui = {
  accent: { light: "#7a35b8", dark: "#c99af2" },
  poster: {
    modern: false,
    height: 6,
    rows: ["JJJIIIILL.", "JOOS.ZZTLI", "LOO...ZZLI", "L......SSI", "LL.......I"],
    queue: "T",
    falling: { piece: "T", cells: shifted(T_IN_ITS_SLOT, 0, 6), ghost: T_IN_ITS_SLOT, swapped: false },
  },
  stats: [
    { key: "lines", label: "Lines" },
    { key: "sent", label: "Sent", kind: "duel" },
    { key: "moves", label: "Pieces" },
  ],
  moveMs: 450,
  glossary: { move: "piece", headroom: "rows free" },
  presets: {
    play: [
      { title: "Marathon", options: {} },
      {
        title: "Sprint",
        options: { mode: "sprint" },
        finished: (view) => view.modern && view.lines >= (view.goal ?? 0),
      },
      { title: "2 minutes", options: { mode: "attack" } },
      { title: "Simple", options: { rules: "simple" } },
    ],
    watch: [
      { title: "Modern", options: {} },
      { title: "Simple 10×20", options: { rules: "simple" } },
      { title: "Simple 10×10", options: { rules: "simple", height: "10" } },
    ],
  },
  aspect,
  createPainter,
  describe,
  narrate,
  sound,
  Controls: Dropper,
  realTime: { begin, receive, Controls: Deck, Guide },
  Settings,
  Editor,
};
