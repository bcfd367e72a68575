import { Button } from "../shell/button.jsx";
import { copyText } from "../shell/messages.js";

const FIRST_BOT = `def act(turn):
    return {
        move: turn.step(move).points
        for move in turn.legal_actions
    }`;

/** @param {{ text: string, name: string }} props */
export function Snippet({ text, name }) {
  return (
    <div class="snippet">
      <pre>{text}</pre>
      <Button look="quiet" onClick={() => copyText(text)}>
        Copy<span class="unseen"> {name}</span>
      </Button>
    </div>
  );
}

/** @param {{ server: string }} props */
export function Guide({ server }) {
  return (
    <section aria-labelledby="bots-guide">
      <h2 id="bots-guide">Bring your own</h2>
      <p>
        Save this as <code>my_bot.py</code>. It values each move by what it scores, in any game.
      </p>
      <Snippet name="the bot" text={FIRST_BOT} />
      <p>Run it wherever Qcade is installed, and it comes online here.</p>
      <Snippet name="the command" text={`qcade bot my_bot.py --server ${server}`} />
      <p class="small faint">
        Add <code>--ladder</code> to climb the ratings. A turn lasts 2 seconds, or less than a beat in the games that
        have one. For JavaScript, other languages and trained models, see <code>docs/bots.md</code> in Qcade's source.
      </p>
    </section>
  );
}
