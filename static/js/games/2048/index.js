import { Controls } from "./controls.jsx";
import { Editor } from "./editor.jsx";
import { createPainter } from "./painter.js";
import { sound } from "./sound.js";
import { describe, narrate } from "./words.js";

/** @import { GameUi } from "../game" */
/** @import { Events, View } from "./grid.js" */

/** @type {GameUi<View, Events>} */
export const ui = {
  accent: { light: "#09736c", dark: "#4fd1c0" },
  poster: { cells: [0, 1, 0, 0, 2, 1, 0, 3, 4, 5, 6, 7, 11, 10, 9, 8] },
  stats: [
    { key: "score", label: "Score" },
    { key: "moves", label: "Moves" },
  ],
  moveMs: 110,
  aspect: () => 1,
  createPainter,
  describe,
  narrate,
  sound,
  Controls,
  Editor,
};
