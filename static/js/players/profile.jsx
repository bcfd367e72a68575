import { useState } from "preact/hooks";
import { Button } from "../shell/button.jsx";
import { sentence } from "../shell/format.js";
import { Portrait } from "../shell/portrait.jsx";
import { AboutRatings, faceFor } from "./figures.jsx";
import { GameCard } from "./game-card.jsx";
import { History } from "./history.jsx";
import { NicknameForm } from "./nickname.jsx";
import { Deleted, OwnData } from "./own-data.jsx";

/** @import { Boot, GameSummary } from "../net/protocol" */
/** @import { Profile } from "./players" */

/** @param {{ profile: Profile }} props */
function Introduction({ profile }) {
  const { name, own, species, game, contest, contest_title, rung, blurb } = profile;
  const unnamed = own && name === "Player";
  const [renaming, setRenaming] = useState(false);
  return (
    <header class="profile-head">
      <Portrait face={faceFor(profile)} />
      <div>
        <h1>
          <bdi>{unnamed ? "Your page" : name}</bdi> {species === "bot" && <span class="tag">Bot</span>}
        </h1>
        {species === "agent" && (
          <p class="faint">
            Rung {rung} of the {contest_title} ladder. {sentence(blurb ?? "")}
          </p>
        )}
        {own && <Deleted />}
      </div>
      {species === "agent" && (
        <Button look="primary" icon="versus" href={`/versus/${game}?format=${contest}&rung=${rung}`}>
          Challenge
        </Button>
      )}
      {unnamed || renaming ? (
        // Ranks come with a name, so the page is fetched again.
        <NicknameForm
          label={unnamed ? "Choose a nickname to appear on the leaderboard" : "New nickname"}
          focused={renaming}
          onSaved={() => location.reload()}
        />
      ) : (
        own && (
          <Button icon="edit" onClick={() => setRenaming(true)}>
            Change nickname
          </Button>
        )
      )}
    </header>
  );
}

/** @param {{ games: GameSummary[] }} props */
function Untried({ games }) {
  if (games.length === 0) return null;
  return (
    <p class="untried">
      <span class="faint">Earn a rating at</span>
      {games.map(({ name, title }) => (
        <a key={name} href={`/versus/${name}`}>
          {title}
        </a>
      ))}
    </p>
  );
}

/** @param {{ boot: Boot & { profile: Profile } }} props */
export function PlayerPage({ boot: { games, profile } }) {
  const titles = Object.fromEntries(games.map(({ name, title }) => [name, title]));
  const played = profile.games.filter(({ rating, best }) => rating || best);
  const isRated = (/** @type {string} */ name) => played.some(({ game, rating }) => game === name && rating);
  return (
    <div class="page wide profile">
      <Introduction profile={profile} />
      <section class="profile-games" aria-label="Ratings">
        {played.map((record) => (
          <GameCard key={record.game} record={record} title={titles[record.game]} own={profile.own} />
        ))}
        {played.length === 0 && <p class="card empty">No rated match yet.</p>}
        {profile.own && <Untried games={games.filter(({ name }) => !isRated(name))} />}
        <AboutRatings />
      </section>
      <div class="profile-matches">
        <History profile={profile} titles={titles} />
        {profile.own && <OwnData />}
      </div>
    </div>
  );
}
