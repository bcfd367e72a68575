// QCADE_BOT_TOKEN=... node examples/greedy_bot.js http://127.0.0.1:8000
import { io } from "socket.io-client";

const socket = io(`${process.argv[2]}/bots`, {
  transports: ["websocket"],
  auth: { token: process.env.QCADE_BOT_TOKEN, games: ["snake"] },
});

const STEPS = { up: [0, -1], right: [1, 0], down: [0, 1], left: [-1, 0] };

/** Stay alive, and otherwise go towards the fruit. */
function rate({ width, height, walls, snakes, fruit }, player, label) {
  const [head] = snakes[player].body;
  const [x, y] = [(head % width) + STEPS[label][0], Math.floor(head / width) + STEPS[label][1]];
  const taken = [...walls, ...snakes.flatMap(({ body }) => body)];
  const crashes = x < 0 || y < 0 || x >= width || y >= height || taken.includes(y * width + x);
  const distance = fruit === null ? 0 : Math.abs(x - (fruit % width)) + Math.abs(y - Math.floor(fruit / width));
  return { crash: crashes ? -100 : 0, "way to the fruit": -distance };
}

socket.on("turn", ({ turn, view, player, legal }) => {
  const candidates = legal.map(({ action, label }) => {
    const terms = rate(view, player, label);
    return { action, terms, value: Object.values(terms).reduce((sum, term) => sum + term) };
  });
  const best = candidates.reduce((one, other) => (other.value > one.value ? other : one));
  socket.emit("move", { turn, action: best.action, candidates, unit: "cells" });
});

socket.on("welcome", ({ name, link }) => console.log(`Play ${name} at ${link}`));
socket.on("problem", ({ kind, message }) => console.log(`${kind}: ${message}`));
socket.on("end", ({ outcome, reason }) => console.log(`${outcome ?? "over"}: ${reason}`));
socket.on("dismissed", ({ reason }) => console.log(reason));
socket.on("connect_error", ({ message }) => console.log(message));
