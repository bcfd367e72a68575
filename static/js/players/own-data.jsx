import { useEffect, useState } from "preact/hooks";
import { request } from "../net/api.js";
import { useErrand } from "../net/errand.js";
import { Button } from "../shell/button.jsx";
import { Dialog } from "../shell/dialog.jsx";
import { Problem } from "../shell/notice.jsx";
import { setQuery, useQuery } from "../shell/query.js";
import { forgetAll } from "../shell/storage.js";

/** @param {{ onClose: () => void }} props */
function Deletion({ onClose }) {
  const { run, running: deleting, error } = useErrand();

  async function erase() {
    await request("/api/me/delete", JSON.stringify({ confirm: true }));
    forgetAll();
    location.replace("/me?deleted=1");
  }

  return (
    <Dialog title="Delete your data?" onClose={onClose}>
      <div class="small-dialog">
        <p>
          Your nickname, ratings, scores, solo games, challenge tries and bots go for good, and so do any classes that
          you made.
        </p>
        <p>
          Rated matches and those with a friend stay in your opponent's record, with nothing that points to you. A match
          in progress is resigned.
        </p>
        <Problem error={error} />
        <div class="actions">
          <Button onClick={onClose}>Keep my data</Button>
          <Button look="danger" disabled={deleting} onClick={() => run(erase)}>
            {deleting ? "Deleting…" : "Delete for good"}
          </Button>
        </div>
      </div>
    </Dialog>
  );
}

export function OwnData() {
  const [asking, setAsking] = useState(false);
  return (
    <section class="own-data" aria-label="Your data">
      <h2>Your data</h2>
      <p class="faint small">
        There is no account: a cookie in this browser is all that ties this page to you. If you clear it, you start
        afresh.
      </p>
      <div class="actions">
        <Button icon="download" href="/api/me/export">
          Download
        </Button>
        <Button icon="close" onClick={() => setAsking(true)}>
          Delete
        </Button>
      </div>
      {asking && <Deletion onClose={() => setAsking(false)} />}
    </section>
  );
}

/** Says so once, on the page that follows a deletion. */
export function Deleted() {
  const shown = useState(useQuery().deleted !== undefined)[0];
  useEffect(() => setQuery({ deleted: null }), []);
  return shown ? (
    <p class="faint" role="status">
      Your data is deleted, and this browser is a newcomer again.
    </p>
  ) : null;
}
