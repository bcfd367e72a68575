import { useState } from "preact/hooks";
import { copyLink } from "../share/links.jsx";
import { LocalNote } from "../share/local-note.jsx";
import { Button, ConfirmButton } from "../shell/button.jsx";
import { Dialog } from "../shell/dialog.jsx";
import { count } from "../shell/format.js";

/** @import { Invitation, Roll, Terms } from "./challenges" */

/** @param {{ invitation: Invitation }} props */
const Invite = ({ invitation: { url, qr } }) => (
  <div class="class-invite">
    <img src={qr} alt="A QR code of the link" />
    <p>{url.replace(/^https?:\/\//, "")}</p>
  </div>
);

/**
 * @param {object} props
 * @param {Roll} props.roll
 * @param {Terms} props.terms
 * @param {Invitation} props.invitation
 * @param {(what: string, body?: object) => void} props.order
 */
export function TeacherTools({ roll, terms, invitation, order }) {
  const [projecting, setProjecting] = useState(false);
  return (
    <div class="card challenge-card">
      {roll.open && <Invite invitation={invitation} />}
      {roll.open && <LocalNote address={invitation.url} />}
      <div class="actions">
        {roll.open && (
          <Button look="primary" icon="eye" onClick={() => setProjecting(true)}>
            Show it large
          </Button>
        )}
        <Button icon="link" onClick={() => copyLink(invitation.url)}>
          Copy link
        </Button>
        <Button icon="download" href={`/class/${terms.id}/results.csv`}>
          Download CSV
        </Button>
        {roll.open && (
          <ConfirmButton icon="flag" question="Stop all tries?" onClick={() => order("close")}>
            Close now
          </ConfirmButton>
        )}
      </div>
      {roll.removed.length > 0 && (
        <details>
          <summary>Removed ({roll.removed.length})</summary>
          <ul class="class-removed">
            {roll.removed.map(({ id, name }) => (
              <li key={id}>
                <bdi>{name}</bdi>
                <Button look="quiet" onClick={() => order("removals", { entry: id, removed: false })}>
                  Put back <span class="unseen">{name}</span>
                </Button>
              </li>
            ))}
          </ul>
        </details>
      )}
      {projecting && (
        <Dialog title={terms.title} onClose={() => setProjecting(false)}>
          <Invite invitation={invitation} />
          <p class="class-count" role="status">
            {count(roll.students, "student")} so far
          </p>
        </Dialog>
      )}
    </div>
  );
}
