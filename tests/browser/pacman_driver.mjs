// Runs the browser's model of Pac-Man and of a steered ghost for test_pacman_model.py.

import { mazes } from "../../static/js/games/pacman/mazes.js";
import { createHelm, predict } from "../../static/js/games/pacman/steering.js";
import { serve } from "./node.mjs";

await serve({
  predict,
  preview: mazes.preview,
  take(view, key) {
    const helm = createHelm(0);
    helm.steer(key, view);
    return helm.take(view);
  },
});
