import { useEffect, useMemo, useState } from "preact/hooks";
import { loadGameUi } from "../games/registry.js";
import { useAnswer } from "../net/answer.js";
import { useLive } from "../net/live.js";
import { usePolled } from "../net/polled.js";
import { useTabShown } from "../shell/attention.js";
import { FullScreenButton, ThemeButton } from "../shell/button.jsx";
import { GameContext } from "../shell/context.js";
import { LiveBoard } from "../shell/live-board.jsx";
import { Loading, Reconnecting } from "../shell/notice.jsx";
import { Portrait } from "../shell/portrait.jsx";
import { accentOf } from "../shell/theme.js";
import { Spectacle } from "../spectate/spectacle.jsx";
import { CallClock } from "./call-clock.jsx";
import { Queue, Today } from "./lists.jsx";
import { pairing } from "./words.js";

/** @import { Catalogue, GameSummary } from "../net/protocol" */
/** @import { ScreenBoot, ScreenView, Turn } from "./booth" */

const POLL_MS = 700;
const EACH_GAME_MS = 20_000;

/** @param {{ games: GameSummary[] }} props */
function Attract({ games }) {
  const [shown, setShown] = useState(() => Math.floor(Math.random() * games.length));
  useEffect(() => {
    const timer = setTimeout(() => setShown((shown + 1) % games.length), EACH_GAME_MS);
    return () => clearTimeout(timer);
  }, [shown]);
  return (
    <div class="attract">
      <div class="attract-words">
        <h1>Can you beat the machine?</h1>
        <ul>
          {games.map(({ name, title, blurb }, index) => (
            <li key={name}>
              <button type="button" aria-pressed={index === shown} onClick={() => setShown(index)}>
                {title}
              </button>
              {index === shown && <p>{blurb}</p>}
            </li>
          ))}
        </ul>
      </div>
      <LiveBoard game={games[shown].name} paused={false} />
    </div>
  );
}

/** @param {{ id: string, about: Catalogue }} props */
function OnShow({ id, about }) {
  const ui = useAnswer(loadGameUi, about.name).value;
  const game = useMemo(() => ui && { ...about, ui }, [ui]);
  const { live } = useLive(id);
  if (!game || !live) return <Loading />;
  // The room sees names, also when the host is the one playing.
  const header = { ...live.header, you: null };
  return (
    <GameContext.Provider value={game}>
      <div class="booth-match" style={accentOf(game.ui)}>
        <Spectacle live={{ ...live, header }} />
      </div>
    </GameContext.Provider>
  );
}

/** @param {{ turn: Turn, alone: boolean }} props */
function Call({ turn, alone }) {
  const Heading = alone ? "h1" : "h2";
  return (
    <div class={`booth-call ${alone ? "alone" : ""}`}>
      <Portrait face={turn.rung} />
      <Heading>
        <bdi>{turn.name}</bdi>, you are up!
      </Heading>
      <p>{pairing(turn)}. Tap “I am ready” on your phone.</p>
      <CallClock timer={turn.timer} />
    </div>
  );
}

/** @param {{ view: ScreenView }} props */
function Invitation({ view: { join, problem } }) {
  if (!join) return <p class="booth-news">{problem}</p>;
  return (
    <div class="booth-invitation">
      <img src={join.qr} alt={`A QR code of ${join.url}`} />
      <h2>Scan to play</h2>
      <p class="faint">{join.url.replace(/^http:\/\//, "")}</p>
    </div>
  );
}

/** A browser keeps the screen on only for a secure page, which one on its own machine is. */
function useWakeLock() {
  const isShown = useTabShown();
  useEffect(() => {
    if (isShown) navigator.wakeLock?.request().catch(() => {});
  }, [isShown]);
}

/** @param {{ boot: ScreenBoot }} props */
export function BigScreen({ boot: { games, catalogues, host } }) {
  /** @type {{ value: ScreenView | null, error: unknown }} */
  const { value: view, error } = usePolled("/api/booth/screen", POLL_MS);
  useWakeLock();
  const about = catalogues.find(({ name }) => name === view?.match?.game);
  const called = view?.current?.state === "called" ? view.current : null;
  return (
    <div class={`booth-screen ${about ? "busy" : ""}`}>
      <div class="booth-stage">
        {view?.match && about && <OnShow key={view.match.id} id={view.match.id} about={about} />}
        {called && <Call turn={called} alone={!about} />}
        {!about && !called && <Attract games={games} />}
      </div>
      <aside aria-label="The booth">
        {view && <Invitation view={view} />}
        {view && <Queue view={view} host={host} />}
        {view && <Today view={view} host={host} />}
        <div class="booth-corner">
          <img src="/static/favicon.svg" alt="" />
          <b>Qcade</b>
          <ThemeButton />
          <FullScreenButton />
        </div>
      </aside>
      <Reconnecting connected={!error}>The line and the scores are saved.</Reconnecting>
    </div>
  );
}
