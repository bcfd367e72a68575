import { useRef, useState } from "preact/hooks";
import { useAnswer } from "../net/answer.js";
import { fetchDecision } from "../net/api.js";
import { OVERLAY_COLOURS } from "../shell/overlays.js";
import { useQuery } from "../shell/query.js";

/** @import { Marks } from "../games/game" */
/** @import { Candidate, Decision, Question, View } from "../net/protocol" */
/** @import { Scene } from "../shell/board.jsx" */

/** @typedef {ReturnType<typeof useInspection>} Inspection */
/** @typedef {{ view: View, caption: string, lit?: number[] }} Preview */

// Mirror-image moves have the same value, but summed in another order.
const ROUNDING_NOISE = 1e-9;
// An agent gives a certain win or loss a value at least this large, which would flatten the scale for all the others.
const DECISIVE = 1e7;

/** @param {number} value */
export const fateOf = (value) => (value >= DECISIVE ? "wins" : value <= -DECISIVE ? "loses" : null);

/**
 * Measures values against the best candidate's. Merit runs from 0 for the worst to 1 for the best.
 * Values that are not on a par with the chosen one have no merit, and no say in the scale.
 * @param {Decision} decision
 */
export function scaleOf({ candidates }) {
  const canWin = candidates.some(({ value }) => fateOf(value) === "wins");
  const comparable = candidates.filter(({ value, caveat }) => !caveat && fateOf(value) === (canWin ? "wins" : null));
  const values = (comparable.length > 0 ? comparable : candidates).map(({ value }) => value);
  const best = Math.max(...values);
  /** @param {number} value */
  const gapOf = (value) => (best - value > Math.abs(best) * ROUNDING_NOISE ? best - value : 0);
  const spread = gapOf(Math.min(...values));
  /** @param {Candidate} candidate */
  const meritOf = (candidate) => (comparable.includes(candidate) ? 1 - gapOf(candidate.value) / (spread || 1) : 0);
  return { spread: fateOf(best) ? 0 : spread, comparable, gapOf, meritOf };
}

/**
 * Best first. A decision lists its choice first, but one that was drawn by lot need not be the best.
 * @param {Decision} decision
 */
export const rankingOf = ({ candidates }) =>
  candidates[0]?.probability ? candidates.toSorted((one, other) => other.value - one.value) : candidates;

/**
 * @param {Decision} decision
 * @param {number} [pointedAction]
 * @returns {Marks}
 */
export function marksOf(decision, pointedAction) {
  const { meritOf } = scaleOf(decision);
  const candidates = rankingOf(decision).map((candidate) => {
    const { action, events, value, probability, survey } = candidate;
    const chosen = action === decision.action;
    const [playedInstead, pointed] = [action === decision.played && !chosen, action === pointedAction];
    return { action, events, value, probability, merit: meritOf(candidate), chosen, playedInstead, pointed, survey };
  });
  return { player: decision.player, candidates, overlays: [], region: [] };
}

/**
 * What the agent saw, and what it planned after one candidate. A name has one colour for all the candidates.
 * @param {Decision} decision
 * @param {Candidate | undefined} candidate
 */
export function overlaysOf(decision, candidate) {
  const all = [decision, ...decision.candidates].flatMap(({ overlays }) => overlays);
  const names = [...new Set(all.map(({ name }) => name))];
  return [...decision.overlays, ...(candidate?.overlays ?? [])].map((overlay) => ({
    ...overlay,
    colour: OVERLAY_COLOURS[names.indexOf(overlay.name) % OVERLAY_COLOURS.length],
  }));
}

/**
 * One or two agents' opinions of a place, the candidate in focus, and what the board should show for them.
 * @param {Question | null} question null asks nothing
 */
export function useInspection(question) {
  const { opinion } = useQuery();
  const secondQuestion = question && opinion ? { ...question, agent: opinion } : null;
  const first = { question, ...useAnswer(fetchDecision, question) };
  const second = { question: secondQuestion, ...useAnswer(fetchDecision, secondQuestion) };
  const columns = opinion ? [first, second] : [first];

  // What was picked or pointed at holds only for the place where that happened.
  const place = JSON.stringify({ ...question, agent: undefined });
  const [picked, setPicked] = useState({ place, column: 0, action: -1 });
  const [pointed, setPointed] = useState(/** @type {(Preview & { place: string }) | null} */ (null));
  const [hovered, setHovered] = useState(/** @type {number | null} */ (null));

  const [hidden, setHidden] = useState(/** @type {string[]} */ ([]));

  const focused = columns[picked.column] ?? first;
  const decision = focused.value;
  const answeredAt = useRef("");
  if (focused.fresh) answeredAt.current = place;
  const wanted = picked.place === place ? picked.action : -1;
  const candidate =
    decision?.candidates.find(({ action }) => action === wanted) ??
    decision?.candidates.find(({ action }) => action === decision.action);
  const preview = pointed?.place === place ? pointed : null;
  const underPointer = decision?.candidates.find(({ action }) => action === hovered);
  const overlays = decision ? overlaysOf(decision, underPointer ?? candidate) : [];

  return {
    columns,
    focused,
    candidate,
    preview,
    overlays,
    /** The names of the overlays that are switched off. */
    hidden,
    /** @param {string} name */
    toggleOverlay: (name) =>
      setHidden(hidden.includes(name) ? hidden.filter((each) => each !== name) : [...hidden, name]),
    /**
     * @param {number} column
     * @param {number} action
     */
    pick: (column, action) => setPicked({ place, column, action }),
    /** Highlights a candidate on the main board, or with null the one in focus. */
    hover: setHovered,
    /**
     * Handlers that show something on the main board while an element is pointed at or focused.
     * @param {Preview} shown
     */
    pointing(shown) {
      const [show, hide] = [() => setPointed({ ...shown, place }), () => setPointed(null)];
      return { onPointerEnter: show, onFocus: show, onPointerLeave: hide, onBlur: hide };
    },
    /**
     * The props of the main board.
     * @param {Scene} scene
     */
    boardProps(scene) {
      if (preview) return { scene: { view: preview.view, step: scene.step }, lit: preview.lit };
      // While only the agent has changed, as under a slider, the old marks stay up instead of blinking.
      if (!decision || answeredAt.current !== place) return { scene, marks: null };
      const marks = {
        ...marksOf(decision, hovered ?? candidate?.action),
        overlays: overlays.filter(({ name }) => !hidden.includes(name)),
        region: underPointer?.survey?.cells ?? [],
      };
      return { scene, marks };
    },
  };
}
