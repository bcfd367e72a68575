import { useState } from "preact/hooks";
import { useAnswer } from "../net/answer.js";
import { request } from "../net/api.js";
import { useErrand } from "../net/errand.js";
import { Button, Switch } from "../shell/button.jsx";
import { useGame } from "../shell/context.js";
import { Dialog } from "../shell/dialog.jsx";
import { perSecond, sentence } from "../shell/format.js";
import { Problem } from "../shell/notice.jsx";
import { FormatSwitch } from "../shell/pickers.jsx";
import { setQuery } from "../shell/query.js";
import { formatTitle } from "../shell/titles.js";

/** @import { Contest } from "../net/protocol" */
/** @import { Invitation } from "./friends" */

const STAKES = [
  { title: "Practice", value: false },
  { title: "Rated", value: true },
];

/** @param {Pick<Invitation, "rated" | "speed">} invitation */
export const termsOf = ({ rated, speed }) => [
  rated ? "Rated" : "Practice",
  ...(speed ? [perSecond(speed, "cell")] : []),
];

/** The visitor's own links that nobody has accepted yet. */
function Waiting() {
  /** @type {Invitation[]} */
  const invitations = useAnswer(request, "/api/invitations").value?.invitations ?? [];
  if (invitations.length === 0) return null;
  return (
    <div class="small">
      <h3 class="small">Still waiting for an answer</h3>
      <ul>
        {invitations.map((invitation) => (
          <li key={invitation.id}>
            <a href={`/invite/${invitation.id}`}>{formatTitle(invitation.game, invitation.kind)}</a>{" "}
            <span class="faint">{termsOf(invitation).join(" · ")}</span>
          </li>
        ))}
      </ul>
    </div>
  );
}

/** @param {{ contest: Contest }} props */
function Terms({ contest }) {
  const game = useGame();
  const [rated, setRated] = useState(false);
  const [picked, setPicked] = useState(0);
  const { run, running, error } = useErrand();
  const speeds = game.ui.onBeat ? [...new Set(contest.ladder.map(({ pace }) => Math.round(pace ?? 0)))] : [];
  const speed = speeds.includes(picked) ? picked : speeds[0];

  async function create() {
    const body = JSON.stringify({ game: game.name, kind: contest.name, rated, speed });
    location.assign(`/invite/${(await request("/api/invitations", body)).id}`);
  }

  return (
    <div class="challenge-terms">
      <FormatSwitch game={game.name} value={contest.name} onPick={(format) => setQuery({ format })} />
      <p class="small faint">{sentence(contest.summary)}</p>
      {speeds.length > 0 && (
        <Switch
          label="Speed"
          choices={speeds.map((value) => ({ title: perSecond(value, "cell"), value }))}
          value={speed}
          onPick={setPicked}
        />
      )}
      <Switch label="Stakes" choices={STAKES} value={rated} onPick={setRated} />
      <p class="small faint">
        {rated ? "The result changes both of your ratings, and walking out loses." : "Nobody's rating changes."}
      </p>
      <Button look="primary" icon="link" disabled={running} onClick={() => run(create)}>
        Get a link
      </Button>
      <Problem error={error} />
      <Waiting />
    </div>
  );
}

/** @param {{ contest: Contest }} props the format that the lobby shows */
export function ChallengeFriend({ contest }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button icon="link" onClick={() => setOpen(true)}>
        Challenge a friend
      </Button>
      {open && (
        <Dialog title="Challenge a friend" onClose={() => setOpen(false)}>
          <Terms contest={contest} />
        </Dialog>
      )}
    </>
  );
}
