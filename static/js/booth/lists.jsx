import { request } from "../net/api.js";
import { ConfirmButton } from "../shell/button.jsx";
import { complain } from "../shell/messages.js";
import { deed, pairing } from "./words.js";

/** @import { Score, ScreenView, Turn } from "./booth" */

const ON_SHOW = 4;

/**
 * For the host alone. Each asks twice, and names a turn, so a slip cannot hit whoever comes next.
 * @param {{ entry: Turn | Score }} props
 */
function HostButtons({ entry }) {
  /** @param {string} order */
  const give = (order) => () => request(`/api/booth/${order}`, JSON.stringify({ turn: entry.id })).catch(complain);
  return (
    <span class="host-buttons">
      {"state" in entry && (
        <ConfirmButton look="quiet" icon="last" label={`Skip ${entry.name}`} question="Skip?" onClick={give("skip")} />
      )}
      <ConfirmButton
        look="quiet"
        icon="close"
        label={`Remove the name ${entry.name}`}
        question="Remove?"
        onClick={give("remove")}
      />
    </span>
  );
}

/** @param {{ mark: string | number, entry: Turn | Score, words: string, host: boolean }} props */
function Row({ mark, entry, words, host }) {
  return (
    <li>
      <span class="booth-mark">{mark}</span>
      <bdi>{entry.name}</bdi>
      <small>{words}</small>
      {host && <HostButtons entry={entry} />}
    </li>
  );
}

/** @param {{ view: ScreenView, host: boolean }} props */
export function Queue({ view: { current, line, waiting }, host }) {
  return (
    <section class="booth-list queue" aria-label="The line">
      <h2>Up next {waiting >= ON_SHOW && <small>{waiting} waiting</small>}</h2>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
      <ol tabIndex={0}>
        {current && <Row key={current.id} mark="Now" entry={current} words={pairing(current)} host={host} />}
        {line.map((turn, index) => (
          <Row
            key={turn.id}
            mark={index + 1}
            entry={turn}
            words={turn.awake ? pairing(turn) : "Wake your phone to be called"}
            host={host}
          />
        ))}
      </ol>
      {line.length === 0 && <p class="faint">Nobody is waiting. It could be you.</p>}
    </section>
  );
}

/** @param {{ view: ScreenView, host: boolean }} props */
export function Today({ view: { people, machines, scores }, host }) {
  return (
    <section class="booth-list" aria-label="Today's scores">
      <h2>
        Today
        <small>
          Humans <b>{people}</b> · Machines <b>{machines}</b>
        </small>
      </h2>
      {scores.length === 0 ? (
        <p class="faint">No scores yet. The first one leads.</p>
      ) : (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
        <ol tabIndex={0}>
          {scores.map((score, index) => (
            <Row key={score.id} mark={index + 1} entry={score} words={`${deed(score)} · ${score.score}`} host={host} />
          ))}
        </ol>
      )}
    </section>
  );
}
