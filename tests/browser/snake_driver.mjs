// Runs the browser's metronome and its model of a snake for test_snake_model.py.

import * as model from "../../static/js/games/snake/steering.js";
import { createMetronome } from "../../static/js/net/metronome.js";
import { serve } from "./node.mjs";

let metronome;
const sent = [];

await serve({
  predict: model.predict,
  start(board, strict) {
    metronome = createMetronome(model, { player: 0, board, strict }, (step) => sent.push(step));
  },
  metronome(method, ...parameters) {
    metronome[method](...parameters);
    return { sent: sent.splice(0), ...metronome.scene() };
  },
});
