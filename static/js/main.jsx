import { render } from "preact";
import { loadGameUi } from "./games/registry.js";
import { Lab, Labs } from "./lab/pages.jsx";
import { Home } from "./pages/home.jsx";
import { Match } from "./pages/match.jsx";
import { Play } from "./pages/play.jsx";
import { ErrorPage, Preparing } from "./pages/status.jsx";
import { Versus } from "./pages/versus.jsx";
import { Watch } from "./pages/watch.jsx";
import { GameContext } from "./shell/context.js";
import { Layout } from "./shell/layout.jsx";
import { startTheme } from "./shell/theme.js";

/** @import { Boot } from "./net/protocol" */
/** @import { Game } from "./shell/context.js" */

const PAGES = {
  home: Home,
  play: Play,
  versus: Versus,
  watch: Watch,
  match: Match,
  labs: Labs,
  lab: Lab,
  preparing: Preparing,
  error: ErrorPage,
};

/**
 * @param {Boot} boot
 * @param {Game | null} game
 */
function show(boot, game) {
  const Page = game?.ui.pages?.[boot.page]?.Page ?? PAGES[boot.page];
  render(
    <GameContext.Provider value={game}>
      <Layout page={boot.page} game={game} games={boot.games}>
        <Page boot={boot} />
      </Layout>
    </GameContext.Provider>,
    /** @type {HTMLElement} */ (document.getElementById("app")),
  );
}

/** @param {Boot} boot */
function start(boot) {
  const { game } = boot;
  if (!game) return show(boot, null);
  loadGameUi(game.name).then(
    (ui) => show(boot, { ...game, ui }),
    () => show({ ...boot, page: "error", error: "The game did not download. Check your connection and reload." }, null),
  );
}

startTheme();
start(JSON.parse(document.getElementById("boot")?.textContent ?? ""));
