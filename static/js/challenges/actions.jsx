import { useState } from "preact/hooks";
import { request } from "../net/api.js";
import { Button } from "../shell/button.jsx";
import { useGame } from "../shell/context.js";
import { copyText } from "../shell/messages.js";
import { Problem } from "../shell/notice.jsx";
import { resultText } from "./words.js";

/** @import { ComponentChildren } from "preact" */
/** @import { Refusal } from "../net/api.js" */
/** @import { DailyTable } from "./challenges" */

/** Sends one change at a time, and keeps why the last one was refused. */
export function usePost() {
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState(/** @type {Refusal | null} */ (null));
  /**
   * @param {string} path
   * @param {object} body
   * @param {(answer: any) => void} then
   */
  async function post(path, body, then) {
    if (busy) return;
    setBusy(true);
    setError(null);
    await request(path, JSON.stringify(body)).then(then, setError);
    setBusy(false);
  }
  return { busy, error, post };
}

/**
 * Starts the visitor's next try, or goes back to their unfinished one.
 * @param {{ api: string, children: ComponentChildren }} props
 */
export function StartTry({ api, children }) {
  const { busy, error, post } = usePost();
  const start = () => post(`${api}/tries`, {}, ({ match }) => location.assign(`/try/${match}`));
  return (
    <>
      <Button look="primary" icon="play" disabled={busy} onClick={start}>
        {children}
      </Button>
      <Problem error={error} />
    </>
  );
}

/** @param {{ table: DailyTable }} props */
export function ShareResult({ table }) {
  const game = useGame();
  return (
    <Button icon="link" onClick={() => copyText(resultText(game, table), "Result")}>
      Copy my result
    </Button>
  );
}
