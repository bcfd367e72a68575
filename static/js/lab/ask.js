import { useAnswer } from "../net/answer.js";
import { askLab } from "../net/api.js";

/**
 * Keeps the answer to a question that changes with the page's settings.
 * @param {string} lab
 * @param {string} question
 * @param {object | null} asked null asks nothing
 */
export const useLab = (lab, question, asked) => useAnswer((body) => askLab(lab, question, body), asked);
