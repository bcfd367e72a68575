import { useState } from "preact/hooks";
import { useErrand } from "../net/errand.js";
import { PlayerName } from "../players/name.jsx";
import { ConfirmButton } from "../shell/button.jsx";
import { Dialog } from "../shell/dialog.jsx";
import { OneLineForm } from "../shell/line-form.jsx";
import { toast } from "../shell/messages.js";
import { Problem } from "../shell/notice.jsx";
import { Snippet } from "./guide.jsx";
import { order } from "./orders.js";

/** @import { Bot, BotsBoot, Issued } from "./bots" */

/**
 * The visitor's own bots, and their tokens.
 * @param {{ boot: BotsBoot, bots: Bot[], onChange: () => void }} props
 */
export function Stable({ boot, bots, onChange }) {
  const [issued, setIssued] = useState(/** @type {Issued | null} */ (null));
  const { run, error } = useErrand();
  const show = (/** @type {Issued} */ next) => {
    setIssued(next);
    onChange();
  };
  const claim = async (/** @type {string} */ token) => {
    toast(`${(await order("/claim", { token })).name} is yours.`);
    onChange();
  };
  return (
    <section aria-labelledby="bots-mine">
      <h2 id="bots-mine">Your bots</h2>
      {bots.length > 0 && (
        <ul class="bot-stable">
          {bots.map(({ id, name, online }) => (
            <li key={id}>
              <PlayerName name={name} player={id} />
              <span class={`tag ${online ? "accent" : ""}`}>{online ? "Online" : "Offline"}</span>
              <ConfirmButton
                look="quiet"
                question="End the old one?"
                onClick={() => run(() => order(`/${id}/token`).then(show))}
              >
                New token<span class="unseen"> for {name}</span>
              </ConfirmButton>
              <ConfirmButton
                look="quiet"
                question="With its ratings?"
                onClick={() => run(() => order(`/${id}/delete`).then(onChange))}
              >
                Delete<span class="unseen"> {name}</span>
              </ConfirmButton>
            </li>
          ))}
        </ul>
      )}
      <Problem error={error} />
      {bots.length < boot.most ? (
        <>
          <OneLineForm
            label="Name a new bot"
            action="Get its token"
            onSend={(name) => order("", { name }).then(show)}
          />
          <details>
            <summary>Claim one that you started in a terminal</summary>
            <OneLineForm label="Its token, from the file that qcade bot named" action="Claim" onSend={claim} />
          </details>
        </>
      ) : (
        <p class="small faint">You can keep {boot.most} bots. Delete one to make room for another.</p>
      )}
      {issued && (
        <Dialog title={`The token of ${issued.name}`} onClose={() => setIssued(null)}>
          <div class="bot-token">
            <p>It is shown only this once. Whoever has it can play as your bot.</p>
            <Snippet name="the token" text={issued.token} />
            <p>To use it:</p>
            <Snippet
              name="the command with the token"
              text={`QCADE_BOT_TOKEN=${issued.token} qcade bot my_bot.py --server ${boot.server}`}
            />
          </div>
        </Dialog>
      )}
    </section>
  );
}
