import { useEffect, useRef, useState } from "preact/hooks";
import { request } from "../net/api.js";
import { useErrand } from "../net/errand.js";
import { Rules } from "../pages/lobby.jsx";
import { chooseName, useMe } from "../players/me.js";
import { NicknameForm } from "../players/nickname.jsx";
import { copyLink, sendLink } from "../share/links.jsx";
import { LocalNote } from "../share/local-note.jsx";
import { useSummons } from "../shell/attendance.jsx";
import { Button } from "../shell/button.jsx";
import { useGame } from "../shell/context.js";
import { sentence } from "../shell/format.js";
import { Notice, Problem, Reconnecting } from "../shell/notice.jsx";
import { link } from "../shell/query.js";
import { formatTitle } from "../shell/titles.js";
import { termsOf } from "./challenge.jsx";
import { useNews } from "./news.js";

/** @import { Invitation, Link } from "./friends" */

const CHIME_MS = 500;

/** @param {{ lobby?: string }} props */
function Closed({ lobby }) {
  return (
    <Notice title="This challenge is closed" mood="asleep">
      <p role="alert">It was cancelled, or nobody accepted it within a day. Ask for a new link, or send your own.</p>
      <Button look="primary" href={lobby ?? "/"}>
        {lobby ? "Back to Versus" : "Choose a game"}
      </Button>
    </Notice>
  );
}

/** @param {Link} props */
function Sharing({ address, qr }) {
  return (
    <div class="invite-link">
      <div>
        <label for="invite-address">Send this link. The first to accept it plays you.</label>
        <input id="invite-address" type="text" readOnly value={address} onFocus={(e) => e.currentTarget.select()} />
        <div class="actions">
          <Button look="primary" icon="link" onClick={() => copyLink(address)}>
            Copy link
          </Button>
          {"share" in navigator && (
            <Button icon="upload" onClick={() => sendLink(address)}>
              Share
            </Button>
          )}
        </div>
      </div>
      <img src={qr} width="124" height="124" alt="The link as a QR code" />
    </div>
  );
}

/** Once it has asked, it stays, so that saving a name does not take the focus away. */
function Nickname() {
  const me = useMe();
  const [asks, setAsks] = useState(false);
  useEffect(() => setAsks(asks || me?.name === null), [me]);
  if (asks) return <NicknameForm label="Your nickname, if you like" action={me?.name ? "Change" : "Save"} />;
  return (
    <p class="small faint">
      {me && "You play as"} <bdi>{me?.name}</bdi>
    </p>
  );
}

/** @param {{ first: Invitation, shared: Link | null }} props */
function Open({ first, shared }) {
  const game = useGame();
  const path = `/api/invitations/${first.id}`;
  const { news: invitation, tell, failure } = useNews(path, first);
  const section = useRef(/** @type {HTMLElement | null} */ (null));
  const me = useMe();
  const { run, running, error } = useErrand();
  const { yours, host, kind, match } = invitation;
  const lobby = link(`/versus/${game.name}`, { format: kind });
  const contest = game.contests.find(({ name }) => name === kind) ?? game.contests[0];

  const calls = yours && match !== null && first.match === null;
  useSummons(calls ? "Your challenge is accepted" : null);
  useEffect(() => {
    // That page sends anybody without a seat on to the spectators' view.
    const go = () => location.replace(link(`/versus/${game.name}`, { format: kind, match }));
    if (match) setTimeout(go, calls ? CHIME_MS : 0);
  }, [match]);

  async function accept() {
    // A nickname that is typed but not saved is meant too.
    const typed = section.current?.querySelector("form")?.querySelector("input")?.value;
    if (typed && typed !== me?.name) await chooseName(typed);
    tell(await request(`${path}/accept`, "{}"));
  }

  async function cancel() {
    await request(`${path}/cancel`, "{}");
    location.replace(lobby);
  }

  if (failure?.status === 404 || error?.status === 404) return <Closed lobby={lobby} />;
  return (
    <section ref={section} class="page invite">
      <h1>{yours ? "Your challenge" : [<bdi key="host">{host ?? "A friend"}</bdi>, " challenges you"]}</h1>
      <div class="card invite-card">
        <h2>
          {formatTitle(game.name, kind)}
          {termsOf(invitation).map((term) => (
            <span key={term} class="tag">
              {term}
            </span>
          ))}
        </h2>
        <p>{sentence(contest.summary)}</p>
        <Rules contest={contest} people />
      </div>
      {shared && <Sharing {...shared} />}
      {shared && <LocalNote address={shared.address} />}
      <Nickname />
      {yours ? (
        <div class="invite-wait">
          <p role="status">
            <strong class="awaited">{match ? "Accepted. Here we go" : "Waiting for your friend"}</strong>
            <small class="faint">The link lasts a day. Play starts only when you both say so.</small>
          </p>
          <Button disabled={running} onClick={() => run(cancel)}>
            Cancel
          </Button>
        </div>
      ) : (
        <Button look="primary" icon="versus" disabled={running || match !== null} onClick={() => run(accept)}>
          Accept
        </Button>
      )}
      <Problem error={error} />
      <Reconnecting connected={!failure}>The challenge is saved.</Reconnecting>
    </section>
  );
}

/** @param {{ boot: { invitation: Invitation | null, link?: Link | null } }} props */
export function Invite({ boot }) {
  return boot.invitation ? <Open first={boot.invitation} shared={boot.link ?? null} /> : <Closed />;
}
