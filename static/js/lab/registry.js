/** @import { FunctionComponent } from "preact" */

/**
 * @typedef {object} LabUi
 * @property {FunctionComponent} Page
 * @property {FunctionComponent} Poster its picture on the index
 */

/**
 * Each lab is a chunk of its own.
 * @type {Record<string, () => Promise<{ lab: LabUi }>>}
 */
const LABS = {
  gridworld: () => import("./gridworld/index.jsx"),
  bandit: () => import("./bandit/index.jsx"),
  crawler: () => import("./crawler/index.jsx"),
  snake: () => import("./snake/index.jsx"),
};

/** @param {string} name */
export const loadLab = async (name) => (await LABS[name]()).lab;
