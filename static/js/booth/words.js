import { outcomeWords } from "../shell/format.js";

/** @import { Score, Turn } from "./booth" */

/** @param {Turn} turn */
export const pairing = ({ title, opponent }) => `${title} against ${opponent}`;

/** @param {Score} score */
export const deed = ({ points, opponent, title }) => `${outcomeWords(points)} ${opponent} at ${title}`;
