// Play's view of one level: what it asks, the stars earned on it, and how it ended.

import { useEffect } from "preact/hooks";
import { Button } from "../../shell/button.jsx";
import { useGame } from "../../shell/context.js";
import { count, sentences } from "../../shell/format.js";
import { useKeys } from "../../shell/input.js";
import { Veil } from "../../shell/notice.jsx";
import { useQuery } from "../../shell/query.js";
import { playNotes, tune } from "../../shell/sound.js";
import { parseSpec, shortSpec } from "../../shell/spec.js";
import { levelOf } from "./level.js";
import { Picker } from "./picker.jsx";
import { campaignOf, notePlace, noteStars, placeIn, spareForStars, useStars } from "./progress.js";
import { Stars } from "./stars.jsx";
import { stillWanted, won } from "./words.js";

/** @import { Live } from "../../net/live.js" */
/** @import { Campaign, EndingProps } from "../game" */
/** @import { Tables, View } from "./shapes" */

/** @param {Live} live */
function useLevel({ header, frame }) {
  const game = useGame();
  const tables = /** @type {Tables} */ (game.tables);
  const { options } = parseSpec(header.game);
  const { level = "" } = options;
  const [{ view, stats }] = frame.boards;
  const number = campaignOf(tables).indexOf(level) + 1;
  const lines = levelOf(level, tables);
  const unnamed = useQuery().position
    ? "An edited position"
    : lines
      ? "A level of your own"
      : "A level picked by chance";
  return {
    level,
    options,
    number,
    name: lines?.headings.name ?? unnamed,
    next: number > 0 ? campaignOf(tables)[number] : undefined,
    spec: shortSpec(game, options),
    view: /** @type {View} */ (view),
    spare: stats.moves_left,
    limit: stats.moves + stats.moves_left,
  };
}

/** @param {{ live: Live }} props */
function Briefing({ live }) {
  const { level, number, name, view, limit } = useLevel(live);
  useEffect(() => void (number > 0 && notePlace(level)), []);
  const wanted = stillWanted(view.goal?.map((part) => ({ ...part, got: 0 })) ?? []);
  return (
    <div class="briefing">
      <h2>
        {number > 0 && <span class="tag accent">Level {number}</span>} <bdi>{name}</bdi>
      </h2>
      <p class="faint">
        {sentences([
          `${wanted ? `Collect ${wanted}` : "Clear as many tiles as you can"} in ${count(limit, "move")}`,
          view.specials && "Line up four or more for a special tile",
        ])}
      </p>
    </div>
  );
}

/** @param {{ live: Live }} props */
const Best = ({ live }) => <Stars earned={useStars()(useLevel(live).spec)} />;

/** @param {EndingProps} props */
function Ending({ live, onStart, children }) {
  const { number, next, options, spec, view, spare, limit } = useLevel(live);
  const [reached, practice] = [won(view), live.frame.assisted];
  const stars = spareForStars(limit).filter((needed) => spare >= needed).length;
  const another = spareForStars(limit).at(stars);
  const goOn = reached && next ? () => onStart({ level: next, swaps: options.swaps }) : null;
  useKeys({ Enter: goOn ?? (() => onStart()) });
  useEffect(() => {
    if (reached && !practice) noteStars(spec, stars);
    if (reached && next) notePlace(next);
    playNotes(tune(reached ? [7, 12, 16, 19, 24].slice(0, 2 + stars) : [7, 4, 0]));
  }, []);

  return (
    <Veil title={reached ? "Well done!" : "Out of moves"}>
      {reached && !practice && <Stars earned={stars} />}
      <p>
        {sentences([
          reached ? `${count(spare, "move")} to spare` : `It needed ${stillWanted(view.goal ?? [])} more`,
          reached && practice && "Practice earns no stars",
          reached && !practice && another && `Keep ${another} for another star`,
          reached && number > 0 && !next && "That was the last level",
        ])}
      </p>
      <div class="actions">
        {goOn && (
          <Button look="primary" icon="forward" onClick={goOn}>
            Next level
          </Button>
        )}
        <Button look={goOn ? undefined : "primary"} icon="again" onClick={() => onStart()}>
          {reached ? "Play again" : "Try again"}
        </Button>
        {children}
      </div>
    </Veil>
  );
}

/** @type {Campaign<View>} */
export const campaign = {
  opening: (tables) => ({ level: placeIn(/** @type {Tables} */ (tables)) }),
  hasGoal: ({ goal = [] }) => goal.length > 0,
  Picker,
  Briefing,
  Best,
  Ending,
};
