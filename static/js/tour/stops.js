import { link } from "../shell/query.js";
import { isServed } from "../shell/titles.js";

/**
 * @typedef {object} Stop
 * @property {string} title
 * @property {string} idea
 * @property {string} path
 * @property {Record<string, string | number>} settings
 * @property {string} task one thing to try
 * @property {string} notice one thing to notice
 */

/** @type {Stop[]} In teaching order. */
const ALL_STOPS = [
  {
    title: "Reflexes",
    idea: "Rate each move by rules of thumb, and take the best.",
    path: "/watch/pacman",
    settings: { rules: "classroom", maze: "parlour", agent: "reflex", seed: 1, pace: 2 },
    task: "Pause when a ghost comes near, and step a move at a time.",
    notice: "Each move’s rating is a sum of a few rules of thumb. It never looks past that one step.",
  },
  {
    title: "Game trees",
    idea: "Look ahead, and expect the worst of your opponent.",
    path: "/watch/pacman",
    settings: { rules: "classroom", maze: "nook", agent: "alphabeta", seed: 1, pace: 0.25 },
    task: "Pause, press “Draw the tree”, and point at a cross.",
    notice: "Crossed branches were never searched: alpha-beta proved that they cannot matter.",
  },
  {
    title: "MDPs",
    idea: "When moves can slip, plan for every state at once.",
    path: "/lab/gridworld",
    settings: {},
    task: "Press Step a few times, then pick a cell to see its equation.",
    notice: "Value spreads out from the exits, one cell further with each sweep.",
  },
  {
    title: "Q-learning",
    idea: "With no map and no odds, learn from what each move brings.",
    path: "/lab/crawler",
    settings: {},
    task: "Skip ahead to 20,000 moves, turn exploration down to 0, and press Run.",
    notice: "It is paid only for distance, yet it learns to lift its arm and reach, which pays nothing.",
  },
  {
    title: "Features",
    idea: "Too many states for a table? Learn what a few facts are worth.",
    path: "/train/pacman",
    settings: { learner: "approx-q" },
    task: "Press Start, and watch the bars of the weights.",
    notice: "The same few weights cover every position. Those that get it caught plunge below zero.",
  },
  {
    title: "Deep RL",
    idea: "Let a neural network work out which patterns matter.",
    path: "/train/match3",
    settings: { learner: "dqn" },
    task: "Press Start, and watch the curve for half a minute.",
    notice: "Nobody tells it what a match is, yet it wastes ever fewer swaps, and its score climbs.",
  },
];

export const STOPS = ALL_STOPS.filter(({ path }) => isServed(path.split("/")[2] ?? ""));

/** @param {number} place from 0; beyond either end is the tour's own page */
export const linkTo = (place) =>
  STOPS[place] ? link(STOPS[place].path, { ...STOPS[place].settings, tour: place + 1 }) : "/tour";
