import { percent } from "../../shell/format.js";
import { fixed } from "../figures.js";
import { Cabinet } from "./cabinet.jsx";

/** @import { Arm, Rating, Run } from "./shapes" */

const MOST_ACROSS_A_PHONE = 5;

/**
 * A belief about an arm's pay, mirrored about the middle of a 100 × 100 box.
 * @param {[number, number][]} outline
 * @param {number} reach the height of the arm's prize, from 0 to 1
 */
function violin(outline, reach) {
  /** @param {number} side */
  const edge = (side) => outline.map(([odds, height]) => `${50 + side * 36 * height} ${100 - 100 * odds * reach}`);
  return `M${[...edge(1), ...edge(-1).reverse()].join("L")}Z`;
}

/** @param {Arm} arm */
function describe({ prize, odds, belief }) {
  const likely = belief && `its odds are likely ${percent(belief.low)} to ${percent(belief.high)}`;
  return [`Pays ${prize}`, likely, odds !== null && `its true odds are ${odds}%`].filter(Boolean).join("; ");
}

/**
 * What is known of one arm's pay per pull, on a scale from 0 to `top`.
 * @param {{ arm: Arm, top: number, rating?: Rating }} props
 */
function Gauge({ arm, top, rating }) {
  const { prize, odds, belief } = arm;
  return (
    <div class="pay-gauge" role="img" aria-label={describe(arm)} title={describe(arm)}>
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
        {belief && <path d={violin(belief.outline, prize / top)} />}
      </svg>
      {odds !== null && <i class="pay-truth" style={{ "--height": (prize * odds) / 100 / top }} />}
      {rating && (
        <b class="pay-rating" style={{ "--height": Math.min(rating.value / top, 1) }}>
          {rating.value > top + 0.005 && "↑"}
          {fixed(rating.value)}
        </b>
      )}
    </div>
  );
}

/**
 * The machines in a row, each over what is known of it.
 * @param {{ run: Run, onPull?: (arm: number) => void }} props
 */
export function Machines({ run: { arms, latest, next, over }, onPull }) {
  const top = Math.max(...arms.map(({ prize }) => prize));
  const rows = Math.ceil(arms.length / MOST_ACROSS_A_PHONE);
  return (
    <div class="machines" style={{ "--arms": arms.length, "--per-row": Math.ceil(arms.length / rows), "--rows": rows }}>
      <div class="pay-scales" aria-hidden="true">
        {Array.from({ length: rows }, (_, row) => (
          <div key={row}>
            <span>{top}</span>
            <span>mean pay</span>
            <span>0</span>
          </div>
        ))}
      </div>
      {arms.map((arm, place) => {
        const paid = latest?.arm === place ? latest.paid : null;
        const cabinet = <Cabinet number={place + 1} prize={arm.prize} paid={paid} pulls={arm.pulls} />;
        return (
          <div key={place} class="machine" data-next={next?.arm === place || undefined}>
            {onPull ? (
              <button type="button" aria-disabled={over} onClick={() => onPull(place)}>
                <span class="unseen">Pull arm {place + 1}</span>
                {cabinet}
              </button>
            ) : (
              <div>{cabinet}</div>
            )}
            <Gauge arm={arm} top={top} rating={next?.per_pull ? next.ratings[place] : undefined} />
            <p class="machine-record">
              <span class="unseen">Arm {place + 1} won </span>
              <strong>{arm.wins}</strong>/{arm.pulls}
              <small>{arm.odds === null ? "odds ?" : `odds ${arm.odds}%`}</small>
            </p>
          </div>
        );
      })}
    </div>
  );
}

/** @param {{ run: Run }} props */
export function Legend({ run: { arms, next } }) {
  return (
    <ul class="pay-legend">
      {arms[0].belief && <li class="believed">Belief (posterior)</li>}
      {arms[0].odds !== null && <li class="true">True mean</li>}
      {next?.per_pull && <li class="rated">Its rating</li>}
    </ul>
  );
}
