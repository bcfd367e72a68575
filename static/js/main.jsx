import { render } from "preact";
import { loadGameUi } from "./games/registry.js";
import { loadPage } from "./pages/registry.js";
import { ErrorPage } from "./pages/status.jsx";
import { GameContext } from "./shell/context.js";
import { Layout } from "./shell/layout.jsx";
import { startTheme } from "./shell/theme.js";

/** @import { Boot } from "./net/protocol" */
/** @import { Page } from "./pages/registry.js" */
/** @import { Game } from "./shell/context.js" */

/**
 * @param {Boot} boot
 * @param {Game | null} game
 * @param {Page} Page
 */
function show(boot, game, Page) {
  const root = /** @type {HTMLElement} */ (document.getElementById("app"));
  root.replaceChildren(); // the curtain
  render(
    <GameContext.Provider value={game}>
      <Layout boot={boot} game={game}>
        <Page boot={boot} />
      </Layout>
    </GameContext.Provider>,
    root,
  );
}

/** @param {Boot} boot */
function start(boot) {
  const { game } = boot;
  const error = "The game did not download. Check your connection and reload.";
  Promise.all([game && loadGameUi(game.name), loadPage(boot.page)]).then(
    ([ui, Page]) => show(boot, game && ui && { ...game, ui }, Page),
    () => show({ ...boot, page: "error", error }, null, ErrorPage),
  );
}

startTheme();
start(JSON.parse(document.getElementById("boot")?.textContent ?? ""));
