import { count, percent } from "../shell/format.js";

/** @import { Candidate, Decision } from "../net/protocol" */

/**
 * The move that the network liked best, if the search chose another.
 * @param {Decision} decision
 */
export function overruledIn({ candidates }) {
  const hunch = candidates.reduce((best, each) => ((each.prior ?? 0) > (best.prior ?? 0) ? each : best), candidates[0]);
  return hunch === candidates[0] ? null : hunch;
}

/**
 * A move's share of the network's favour, beside its share of the search. Both bars have one scale.
 * @param {{ candidate: Candidate, among: Candidate[] }} props
 */
export function Hunch({ candidate: { prior, visits }, among }) {
  if (prior === null || visits === null) return null;
  const allVisits = among.reduce((sum, each) => sum + (each.visits ?? 0), 0);
  return (
    <span class="hunch">
      <span>prior {percent(prior)}</span>
      <span class="meter" style={{ "--share": prior }} />
      <span>{count(visits, "visit")}</span>
      <span class="meter" style={{ "--share": visits / allVisits }} />
    </span>
  );
}
