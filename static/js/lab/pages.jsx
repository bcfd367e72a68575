import { useAnswer } from "../net/answer.js";
import { Button } from "../shell/button.jsx";
import { Loading, Notice } from "../shell/notice.jsx";
import { loadLab } from "./registry.js";

/** @import { Boot, GameSummary } from "../net/protocol" */

/** @param {{ lab: GameSummary }} props */
function Card({ lab }) {
  const ui = useAnswer(loadLab, lab.name).value;
  return (
    <a class="lab-card" href={`/lab/${lab.name}`}>
      <div class="lab-poster" aria-hidden="true">
        {ui && <ui.Poster />}
      </div>
      <h2>{lab.title}</h2>
      <p class="faint">{lab.blurb}</p>
    </a>
  );
}

/** @param {{ boot: Boot }} props */
export function Labs({ boot: { labs = [] } }) {
  return (
    <div class="home">
      <hgroup>
        <h1>The lab</h1>
        <p class="faint">
          Worlds small enough to see every number. Step through them, and hand any screen out as a link.{" "}
          <a href="/tour">Take the tour</a>
        </p>
      </hgroup>
      <div class="lab-cards">
        {labs.map((lab) => (
          <Card key={lab.name} lab={lab} />
        ))}
        {labs.length === 0 && <p>This server has no lab switched on.</p>}
      </div>
    </div>
  );
}

/** @param {{ boot: Boot }} props */
export function Lab({ boot }) {
  const { value: ui, error } = useAnswer(loadLab, boot.lab ?? null);
  if (!error) return ui ? <ui.Page /> : <Loading />;
  return (
    <Notice title="The lab did not download">
      <Button look="primary" icon="again" onClick={() => location.reload()}>
        Try again
      </Button>
    </Notice>
  );
}
