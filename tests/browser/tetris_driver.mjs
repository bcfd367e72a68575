// Runs the browser's model of Tetris for test_tetris_model.py.

import { begin } from "../../static/js/games/tetris/falling.js";
import { receive } from "../../static/js/games/tetris/settle.js";
import { createRunner } from "../../static/js/net/runner.js";
import { serve } from "./node.mjs";

let tables;
let runner;
const ended = [];

const calls = {
  load(given) {
    tables = given;
    runner = createRunner({ begin, receive }, tables, (turn) => ended.push(turn));
  },
  turn(view, keys) {
    const turn = begin(view, tables);
    const sent = keys.filter(([time, key]) => {
      // A page looks at the clock between keys too, which must change nothing.
      turn.wait(time);
      return turn.press(time, key);
    });
    for (let time = keys.at(-1)?.[0] ?? 0; turn.endedAt === null; time += 37) turn.wait(time);
    return { sent, ms: turn.endedAt, ...turn.result() };
  },
  runner(method, ...parameters) {
    runner[method](...parameters);
    return { turns: ended.splice(0), ...runner.scene() };
  },
};

await serve(calls);
