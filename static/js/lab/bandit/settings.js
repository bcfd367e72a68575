import { EXPLORATION } from "../dials.js";

/** @import { Dial } from "../sliders.jsx" */

export const PERSON = "you";

/** @type {{ value: string, title: string, dial?: Dial }[]} */
export const AGENTS = [
  {
    value: "epsilon-greedy",
    title: "ε-greedy",
    dial: { ...EXPLORATION, usual: 0.1 },
  },
  {
    value: "optimistic",
    title: "Optimistic",
    dial: {
      key: "hope",
      title: "Imagined wins",
      about: "The wins that it credits each arm with at first",
      usual: 3,
      min: 0.5,
      max: 30,
      step: 0.5,
    },
  },
  {
    value: "ucb",
    title: "UCB",
    dial: {
      key: "boldness",
      title: "Boldness c",
      about: "The size of its bonus for doubt. UCB1 uses 1.41",
      usual: 0.7,
      min: 0,
      max: 2,
      step: 0.01,
    },
  },
  { value: "thompson", title: "Thompson" },
  { value: "champion", title: "Champion" },
];

/** @type {Dial} */
export const ARMS = { key: "arms", title: "Arms", about: "How many machines", usual: 5, min: 2, max: 10, step: 1 };
/** @type {Dial} */
export const PULLS = {
  key: "pulls",
  title: "Pulls",
  about: "How long a game lasts",
  usual: 100,
  min: 10,
  max: 1000,
  step: 10,
};

export const CASINOS = [
  {
    value: "double known",
    title: "Known odds",
    idea: "The double bandit. With the odds in hand there is nothing to learn: 0.75 × 2 a pull beats a sure 1.",
  },
  {
    value: "double hidden",
    title: "Hidden odds",
    idea: "Now the odds must be found by pulling. What that costs, beside always pulling the best arm, is regret.",
  },
  {
    value: "random hidden",
    title: "Many arms",
    idea: "Raise the pulls to 1,000. Whose regret bends, and whose goes on in a straight line?",
  },
];

/** @param {number} arm its key, which is also how the address writes a pull of it */
export const keyOf = (arm) => String((arm + 1) % 10);
