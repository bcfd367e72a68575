import { DISCOUNT, EXPLORATION, RATE, SHARE } from "../dials.js";

/** @import { Dial } from "../sliders.jsx" */

export const WAYS = ["up", "right", "down", "left", "exit"];
export const ARROWS = ["↑", "→", "↓", "←", "exit"];

export const PLANNERS = [
  { value: "value", title: "Value iteration" },
  { value: "policy", title: "Policy iteration" },
  { value: "sweeping", title: "Prioritised sweeping" },
];
export const LEARNERS = [
  { value: "qlearning", title: "Q-learning" },
  { value: "sarsa", title: "SARSA" },
];

/** Each with the settings that bring its lesson out, and one thing to try. */
export const EXAMPLES = [
  {
    value: "textbook",
    title: "Textbook",
    settings: {},
    idea: "How low must the living reward go before the robot would rather take the −1?",
  },
  {
    value: "bridge",
    title: "Bridge",
    settings: {},
    idea: "It settles for the 2. How little noise does it take before it dares to cross?",
  },
  {
    value: "discount",
    title: "Discount",
    settings: {},
    idea: "Near or far, along the edge or round the top: find settings for each of the four.",
  },
  {
    value: "cliff",
    title: "Cliff",
    settings: { noise: 0, discount: 1, living_reward: -1 },
    idea: "Q-learning learns the edge and SARSA keeps away from it. Which earns more while it explores?",
  },
  {
    value: "maze",
    title: "Maze",
    settings: { discount: 0.95, noise: 0.1 },
    idea: "Step each planner by single backups. Which one spends them where the news is?",
  },
];

/** @type {Dial[]} */
export const WORLD = [
  { key: "noise", title: "Noise", about: "The chance that a move slips sideways", usual: 0.2, ...SHARE },
  { ...DISCOUNT, usual: 0.9 },
  { key: "living_reward", title: "Living reward", about: "Paid for every move", usual: 0, min: -2, max: 1, step: 0.01 },
];

/** @type {Dial[]} */
export const LEARNING = [
  { ...RATE, usual: 0.3 },
  { ...EXPLORATION, usual: 0.2 },
];
