import { request } from "../net/api.js";
import { useErrand } from "../net/errand.js";
import { Button } from "../shell/button.jsx";
import { useGame } from "../shell/context.js";
import { copyText } from "../shell/messages.js";
import { Problem } from "../shell/notice.jsx";
import { resultText } from "./words.js";

/** @import { ComponentChildren } from "preact" */
/** @import { DailyTable } from "./challenges" */

/**
 * Starts the visitor's next try, or goes back to their unfinished one.
 * @param {{ api: string, children: ComponentChildren }} props
 */
export function StartTry({ api, children }) {
  const { run, running, error } = useErrand();
  const start = async () => location.assign(`/try/${(await request(`${api}/tries`, "{}")).match}`);
  return (
    <>
      <Button look="primary" icon="play" disabled={running} onClick={() => run(start)}>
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
