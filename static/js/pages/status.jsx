import { useEffect, useState } from "preact/hooks";
import { Button } from "../shell/button.jsx";
import { sentence } from "../shell/format.js";
import { Notice } from "../shell/notice.jsx";

/** @import { Boot, Health } from "../net/protocol" */

const POLL_MS = 600;

/**
 * How far this page's game has compiled, or every game if it has none.
 * @param {Health} health
 * @param {string} [name]
 */
function progressOf({ games }, name = "") {
  const named = games[name];
  const awaited = named ? [named] : Object.values(games);
  return {
    ready: awaited.every((game) => game.ready),
    done: awaited.reduce((sum, game) => sum + game.done, 0),
    total: awaited.reduce((sum, game) => sum + game.total, 0),
  };
}

/** @param {{ boot: Boot }} props */
export function Preparing({ boot }) {
  const [progress, setProgress] = useState({ ready: false, done: 0, total: 0, reachable: true });
  useEffect(() => {
    if (progress.ready) return location.reload();
    const poll = () =>
      fetch("/healthz")
        .then((response) => response.json())
        .then((health) => setProgress({ ...progressOf(health, boot.game?.name ?? boot.lab), reachable: true }))
        .catch(() => setProgress({ ...progress, reachable: false }));
    const timer = setTimeout(poll, POLL_MS);
    return () => clearTimeout(timer);
  }, [progress]);

  return (
    <Notice title="Warming up" mood="asleep">
      <p>The rules and the agents are being compiled for this machine. That happens once, and takes a minute or so.</p>
      <progress aria-label="Compiling" value={progress.done} max={progress.total || 1} />
      <p class="faint" role="status">
        {progress.reachable
          ? "This page opens by itself when they are ready."
          : "The server is not answering. Still trying."}
      </p>
    </Notice>
  );
}

/** @param {{ boot: Boot }} props */
export function ErrorPage({ boot }) {
  return (
    <Notice title="That did not work">
      <p>{sentence(boot.error ?? "Something went wrong")}</p>
      <div class="actions">
        <Button look="primary" href="/">
          Back to the arcade
        </Button>
      </div>
    </Notice>
  );
}
