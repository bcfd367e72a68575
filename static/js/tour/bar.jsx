import { Button } from "../shell/button.jsx";
import { Icon } from "../shell/icon.jsx";
import { setQuery, useQuery, wholeNumber } from "../shell/query.js";
import { Lines } from "./lines.jsx";
import { linkTo, STOPS } from "./stops.js";

/** Over any page whose address names a stop of the tour. */
export function TourBar() {
  const place = (wholeNumber(useQuery().tour) ?? 0) - 1;
  const stop = STOPS[place];
  if (!stop) return null;
  return (
    <nav class="tour-bar" aria-label="Tour">
      <a class="tour-place" href="/tour">
        <small>
          Stop {place + 1} of {STOPS.length}
        </small>{" "}
        {stop.title}
      </a>
      <Lines stop={stop} />
      <div class="tour-moves">
        <Button look="quiet" icon="back" label="Previous stop" href={linkTo(place - 1)} />
        <Button href={linkTo(place + 1)}>
          {STOPS[place + 1] ? "Next" : "Finish"} <Icon name="forward" />
        </Button>
        <Button look="quiet" icon="close" label="Leave the tour" onClick={() => setQuery({ tour: null })} />
      </div>
    </nav>
  );
}
