import { Switch } from "../shell/button.jsx";
import { GameSwitch } from "../shell/pickers.jsx";
import { setQuery, useQuery } from "../shell/query.js";
import { RatingBoard, ScoreBoard } from "./boards.jsx";
import { TallyBoard } from "./tally.jsx";

/** @import { Boot } from "../net/protocol" */

const TABS = [
  { title: "Ratings", value: "ratings" },
  { title: "Best scores", value: "scores" },
  { title: "Humans v machines", value: "tally" },
];

/** @param {{ boot: Boot }} props */
export function Leaderboard({ boot: { games } }) {
  const query = useQuery();
  const game = games.find(({ name }) => name === query.game) ?? games[0];
  const tab = (TABS.find(({ value }) => value === query.tab) ?? TABS[0]).value;
  return (
    <div class="page leaderboard">
      <header>
        <h1>Leaderboard</h1>
        <p>People, bots and agents on one scale. {game && <a href={`/versus/${game.name}`}>Play a rated match</a>}</p>
      </header>
      <Switch label="Board" choices={TABS} value={tab} onPick={(picked) => setQuery({ tab: picked })} />
      {tab === "tally" || !game ? (
        <TallyBoard games={games} />
      ) : (
        <>
          <GameSwitch small games={games} value={game.name} onPick={(picked) => setQuery({ game: picked })} />
          {tab === "ratings" ? <RatingBoard game={game} /> : <ScoreBoard game={game} />}
        </>
      )}
    </div>
  );
}
