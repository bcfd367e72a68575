import { useState } from "preact/hooks";
import { TourBar } from "../tour/bar.jsx";
import { Button, ThemeButton } from "./button.jsx";
import { Icon } from "./icon.jsx";
import { Queue } from "./queue.jsx";
import { isMuted, toggleMute } from "./sound.js";
import { accentOf } from "./theme.js";
import { WayBack } from "./way-back.jsx";

/** @import { ComponentChildren } from "preact" */
/** @import { Boot } from "../net/protocol" */
/** @import { Game } from "./context.js" */

export const MODES = /** @type {const} */ ([
  { page: "play", title: "Play", icon: "play", pitch: "On your own, with hints if you like" },
  { page: "versus", title: "Versus", icon: "versus", pitch: "Climb a ladder of five opponents" },
  { page: "watch", title: "Watch", icon: "eye", pitch: "See what an agent thinks, move by move" },
  { page: "train", title: "Train", icon: "curve", pitch: "Teach an agent from nothing, then race it" },
]);

const PLACES = [
  { href: "/booth", title: "Booth", pages: ["booth"] },
  { href: "/daily", title: "Daily", pages: ["daily", "day"] },
  { href: "/leaderboard", title: "Leaderboard", pages: ["leaderboard"] },
  { href: "/lab", title: "Lab", pages: ["labs", "lab"] },
  { href: "/bots", title: "Bots", pages: ["bots"] },
];

/**
 * Beside a game's own links they stand in the bar only where it has room, and otherwise in the game's menu.
 * @param {{ boot: Boot }} props
 */
function Places({ boot: { page, booth } }) {
  return PLACES.filter(({ href }) => booth || href !== "/booth").map(({ title, href, pages }) => (
    <a key={href} href={href} aria-current={pages.includes(page) ? "page" : undefined}>
      {title}
    </a>
  ));
}

function MuteButton() {
  const [muted, setMuted] = useState(isMuted);
  const toggle = () => {
    toggleMute();
    setMuted(isMuted());
  };
  return <Button look="quiet" icon={muted ? "muted" : "sound"} label={muted ? "Unmute" : "Mute"} onClick={toggle} />;
}

/**
 * They stand in the bar where it has room, and otherwise in the game's menu.
 * @param {{ page: string, game: Game }} props
 */
function OwnPages({ page, game }) {
  return Object.entries(game.ui.pages ?? {}).map(([name, { title }]) => (
    <a key={name} class="own-page" href={`/${name}`} aria-current={name === page ? "page" : undefined}>
      {title}
    </a>
  ));
}

/** @param {{ boot: Boot, game: Game }} props */
function GameMenu({ boot, game }) {
  const { page, games } = boot;
  const mode = page === "day" ? "daily" : (MODES.find((known) => known.page === page)?.page ?? "play");
  return (
    <>
      <button type="button" class="game-menu" popovertarget="games" aria-label={`${game.title}: choose another game`}>
        {game.title} <Icon name="down" />
      </button>
      <div id="games" popover="auto">
        {games.map(({ name, title }) => (
          <a key={name} href={`/${mode}/${name}`} aria-current={name === game.name || undefined}>
            {title}
          </a>
        ))}
        <OwnPages page={page} game={game} />
        <div class="menu-places">
          <Places boot={boot} />
          <a href="/me">My page</a>
        </div>
      </div>
    </>
  );
}

/** @param {{ boot: Boot, game: Game | null, children: ComponentChildren }} props */
export function Layout({ boot, game, children }) {
  const { page, bare } = boot;
  if (bare) {
    return (
      <div class="layout bare" style={game ? accentOf(game.ui) : undefined}>
        <main>{children}</main>
        <Queue />
      </div>
    );
  }
  return (
    <div class="layout" style={game ? accentOf(game.ui) : undefined}>
      <header class={`top-bar ${game ? "in-game" : ""}`}>
        <a class="brand" href="/" aria-label="Qcade home">
          <img src="/static/favicon.svg" alt="" width="26" height="26" />
          <span>Qcade</span>
        </a>
        {game && (
          <nav aria-label={game.title}>
            <GameMenu boot={boot} game={game} />
            {MODES.map((mode) => (
              <a
                key={mode.page}
                href={`/${mode.page}/${game.name}`}
                aria-current={mode.page === page ? "page" : undefined}
              >
                {mode.title}
              </a>
            ))}
            <OwnPages page={page} game={game} />
          </nav>
        )}
        <nav class="places" aria-label="Arcade">
          <Places boot={boot} />
        </nav>
        <div class="preferences">
          <Button look="quiet" icon="person" label="My page" href="/me" />
          <MuteButton />
          <ThemeButton />
        </div>
      </header>
      <TourBar />
      <WayBack />
      <main>{children}</main>
      <Queue />
    </div>
  );
}
