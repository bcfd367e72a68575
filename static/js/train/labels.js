import { parseSpec } from "../shell/spec.js";
import { changeWords, learnerWords } from "./words.js";

/** @import { Run } from "../net/training" */

const CLOCK = new Intl.DateTimeFormat("en", { timeStyle: "medium", hour12: false });
const MOST_CHANGES_NAMED = 2;
const LONGEST_VALUE = 40; // a maze or a level can run to pages

/** @param {string} text */
const brief = (text) => (text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text);

/** @param {Run} run */
const learnerOf = (run) => parseSpec(run.learner).name;

/**
 * Those of a run's facts on which some of the runs differ.
 * @param {Run} run
 * @param {Run[]} runs
 * @param {(run: Run) => Record<string, unknown>} factsOf
 */
function differences(run, runs, factsOf) {
  const differing = Object.entries(factsOf(run)).filter(([key, value]) =>
    runs.some((other) => factsOf(other)[key] !== value),
  );
  return differing.map(([key, value]) => `${key.replaceAll("_", " ")} ${brief(String(value))}`);
}

/**
 * A name for each run that says what sets it apart from the others.
 * @param {Run[]} runs
 */
export function labelsOf(runs) {
  const labels = runs.map((run) => {
    const kin = runs.filter((other) => learnerOf(other) === learnerOf(run));
    const { plain, term } = learnerWords(learnerOf(run));
    const facts = [
      ...differences(run, kin, ({ initial, seconds }) => ({ ...initial, seconds })),
      ...differences(run, runs, ({ seed, game }) => ({ seed, ...parseSpec(game).options })),
    ];
    const changes =
      run.changes.length > MOST_CHANGES_NAMED ? [`${run.changes.length} changes`] : run.changes.map(changeWords);
    return [...(kin.length < runs.length || facts.length === 0 ? [term || plain] : []), ...facts, ...changes].join(
      ", ",
    );
  });
  return labels.map((label, at) =>
    labels.indexOf(label) === labels.lastIndexOf(label)
      ? label
      : `${label}, at ${CLOCK.format(1000 * runs[at].created)}`,
  );
}
