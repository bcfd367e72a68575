import { Button } from "../shell/button.jsx";
import { Lines } from "./lines.jsx";
import { linkTo, STOPS } from "./stops.js";

export function Tour() {
  return (
    <div class="home">
      <hgroup>
        <h1>From reflexes to deep learning</h1>
        <p class="faint">A tour of the arcade in teaching order. Each stop has one thing to try and one to notice.</p>
      </hgroup>
      <div class="actions">
        <Button look="primary" icon="play" href={linkTo(0)}>
          Start the tour
        </Button>
      </div>
      <ol class="tour-stops">
        {STOPS.map((stop, place) => (
          <li key={stop.title}>
            <h2>
              <a href={linkTo(place)}>{stop.title}</a>
            </h2>
            <p>{stop.idea}</p>
            <Lines stop={stop} />
          </li>
        ))}
      </ol>
    </div>
  );
}
