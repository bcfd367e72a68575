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
import { Tour } from "./tour/page.jsx";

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
  tour: Tour,
  preparing: Preparing,
  error: ErrorPage,
};

/**
 * Train brings the chart's library with it, so no other page downloads it.
 * @param {Boot["page"]} page
 */
const loadPage = async (page) => (page === "train" ? (await import("./train/page.jsx")).Train : PAGES[page]);

/**
 * @param {Boot} boot
 * @param {Game | null} game
 * @param {Awaited<ReturnType<typeof loadPage>>} Shared the page, unless it is one of the game's own
 */
function show(boot, game, Shared) {
  const Page = game?.ui.pages?.[boot.page]?.Page ?? Shared;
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
  const error = "The game did not download. Check your connection and reload.";
  Promise.all([game && loadGameUi(game.name), loadPage(boot.page)]).then(
    ([ui, Shared]) => show(boot, game && ui && { ...game, ui }, Shared),
    () => show({ ...boot, page: "error", error }, null, ErrorPage),
  );
}

startTheme();
start(JSON.parse(document.getElementById("boot")?.textContent ?? ""));
