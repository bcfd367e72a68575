import { queuedFor } from "./queue.js";

/** @import { Board, Branch, Decision, Moment, NewMatch, Place, Question } from "./protocol" */

/** @import { Rating, RatingRequest } from "../designer/rating" */

// Another site may have framed an embed, so it asks for nothing in the visitor's name.
const CREDENTIALS = location.pathname.startsWith("/embed/") ? "omit" : "same-origin";
const QUIET_RETRIES = 2;
const LONGEST_QUIET_WAIT_SECONDS = 5;
const MOST_IMPORTED_MB = 16;

/** A request that was turned down or never answered. The message is fit to show. */
export class Refusal extends Error {
  /** How long the server asked to be left alone. */
  retryMs = 0;

  /**
   * @param {string} message
   * @param {number} [status] the HTTP status, where there was one
   */
  constructor(message, status = 0) {
    super(message);
    this.status = status;
  }

  /** Whether the same request may well succeed later. */
  get isPassing() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

export class LeftQueue extends Refusal {
  constructor() {
    super("You left the queue.", 503);
  }
}

/**
 * How long to wait before asking again unbidden, or 0 not to. The spread keeps a crowd from coming back at once.
 * @param {Response} response
 */
function briefWaitMs(response) {
  const seconds = Number(response.headers.get("Retry-After"));
  return seconds <= LONGEST_QUIET_WAIT_SECONDS ? seconds * 1000 * (1 + Math.random() / 2) : 0;
}

/**
 * @param {string} path
 * @param {BodyInit} [body] JSON to post
 * @returns {Promise<Response>}
 */
export async function respond(path, body, retries = QUIET_RETRIES) {
  const init = body === undefined ? {} : { method: "POST", headers: { "Content-Type": "application/json" }, body };
  const response = await queuedFor(() => fetch(path, { ...init, credentials: CREDENTIALS })).catch(() => {
    throw new Refusal("The server cannot be reached. Check your connection.");
  });
  if (!response) {
    respond("/api/queue/leave", "{}").catch(() => {}); // or else the place lapses in a few seconds
    throw new LeftQueue();
  }
  if (response.ok) return response;
  const answer = await response.json().catch(() => null);
  const waitMs = briefWaitMs(response);
  if (waitMs && retries) {
    await new Promise((resolve) => setTimeout(resolve, waitMs));
    return respond(path, body, retries - 1);
  }
  const refusal = new Refusal(answer?.error ?? `The server answered with status ${response.status}.`, response.status);
  throw Object.assign(refusal, { retryMs: 1000 * Number(response.headers.get("Retry-After")) });
}

/**
 * @param {string} path
 * @param {BodyInit} [body]
 */
export const request = async (path, body) => (await respond(path, body)).json();

/**
 * The file as it came: parsing it here could round its large numbers.
 * @param {string} match
 */
export const fetchExport = async (match) => (await respond(`/match/${match}/export`)).blob();

/**
 * @param {NewMatch} settings
 * @returns {Promise<string>} the match's id
 */
export const createMatch = async (settings) => (await request("/api/matches", JSON.stringify(settings))).id;

/**
 * @param {File} file
 * @returns {Promise<string>} the match's id
 */
export async function importMatch(file) {
  if (file.size > MOST_IMPORTED_MB * 1e6) throw new Refusal(`A match file has at most ${MOST_IMPORTED_MB} MB.`, 413);
  return (await request("/api/imports", file)).id;
}

/**
 * @param {string} match
 * @param {number} start
 * @param {number} count
 * @returns {Promise<Moment[]>}
 */
export const fetchMoves = async (match, start, count) =>
  (await request(`/api/matches/${match}/moves?start=${start}&count=${count}`)).moves;

/**
 * @param {Place | { game: string, seed?: number, position?: string }} place a game alone is its start
 * @returns {Promise<{ text: string, board: Board }>}
 */
export const fetchPosition = (place) => request("/api/positions", JSON.stringify(place));

/**
 * @param {Question} question
 * @returns {Promise<Decision>}
 */
export const fetchDecision = (question) => request("/api/decisions", JSON.stringify(question));

/**
 * @param {Question & { path: number[] }} question
 * @returns {Promise<Branch[]>}
 */
export const fetchBranches = async (question) => (await request("/api/branches", JSON.stringify(question))).branches;

/**
 * @param {string} game
 * @param {File} file
 * @returns {Promise<string>} the maze in the form that a spec carries
 */
export const readMaze = async (game, file) =>
  (await request("/api/mazes", JSON.stringify({ game, text: await file.text() }))).maze;

/**
 * @param {string} lab
 * @param {string} question
 * @param {object} asked
 */
export const askLab = (lab, question, asked) => request(`/api/lab/${lab}/${question}`, JSON.stringify(asked));

/**
 * @param {RatingRequest} asked
 * @returns {Promise<Rating>} a little further on each time
 */
export const fetchRating = (asked) => request("/api/ratings", JSON.stringify(asked));
