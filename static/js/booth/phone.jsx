import { useEffect, useState } from "preact/hooks";
import { Refusal, request } from "../net/api.js";
import { usePolled } from "../net/polled.js";
import { NicknameForm } from "../players/nickname.jsx";
import { Button, ConfirmButton } from "../shell/button.jsx";
import { ordinal } from "../shell/format.js";
import { announce } from "../shell/messages.js";
import { Loading, Notice, Problem, Reconnecting } from "../shell/notice.jsx";
import { Portrait } from "../shell/portrait.jsx";
import { replayOf } from "../shell/query.js";
import { playNotes, tune } from "../shell/sound.js";
import { CallClock } from "./call-clock.jsx";
import { Chooser } from "./chooser.jsx";
import { deed, pairing } from "./words.js";

/** @import { ComponentChildren } from "preact" */
/** @import { PhoneBoot, PhoneView, Turn } from "./booth" */

/** @typedef {(order: "join" | "leave" | "ready", message?: object) => void} Act */

const POLL_MS = 1000;

/** @type {Partial<Record<Turn["state"], string>>} */
const MISHAPS = {
  missed: "Your turn came and went. Join again whenever you are ready.",
  skipped: "The host skipped your turn. It does not count as a loss.",
  removed: "The host removed your nickname. Choose another to play.",
};

/** @param {{ view: PhoneView }} props */
function LastTurn({ view: { turn, result, rank, ranked } }) {
  if (!result) return turn && MISHAPS[turn.state] ? <p class="booth-news">{MISHAPS[turn.state]}</p> : null;
  return (
    <p class="booth-news">
      <strong>
        You {deed(result)}, with {result.score}.
      </strong>{" "}
      {rank && `You are ${ordinal(rank)} of ${ranked} today. `}
      <a href={replayOf(result.match)}>See the replay</a>
    </p>
  );
}

/** @param {{ view: PhoneView, turn: Turn, act: Act, children: ComponentChildren }} props */
function Waiting({ view: { place, current }, turn, act, children }) {
  const words = place === 1 ? "You are next" : `You are ${ordinal(place ?? 1)} in line`;
  useEffect(() => announce(words), [words]);
  return (
    <section class="notice">
      <Portrait face={turn.rung} />
      <h1>{words}</h1>
      <p>{pairing(turn)}</p>
      {current && (
        <p class="faint">
          <bdi>{current.name}</bdi> {current.state === "called" ? "is being called" : `is playing ${current.title}`}.
        </p>
      )}
      <p class="faint">
        Have this page on screen when you are next. A locked phone keeps its place, but others go ahead of it.
      </p>
      <ConfirmButton question="Give up your place?" onClick={() => act("leave")}>
        Leave the line
      </ConfirmButton>
      {children}
    </section>
  );
}

/** @param {{ turn: Turn, act: Act, children: ComponentChildren }} props */
function Called({ turn, act, children }) {
  useEffect(() => {
    announce("It is your turn. Say that you are ready.");
    playNotes(tune([12, 16, 19, 24]));
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.([200, 100, 200]);
  }, []);
  return (
    <section class="notice booth-called">
      <Portrait face={turn.rung} />
      <h1>Your turn!</h1>
      <p>{pairing(turn)}</p>
      <CallClock timer={turn.timer} />
      <Button look="primary" icon="play" onClick={() => act("ready")}>
        I am ready
      </Button>
      <Button look="quiet" onClick={() => act("leave")}>
        Not now
      </Button>
      {children}
    </section>
  );
}

/** @param {{ boot: PhoneBoot, view: PhoneView, refresh: () => void }} props */
function Step({ boot, view, refresh }) {
  const [error, setError] = useState(/** @type {Refusal | null} */ (null));
  const [isBusy, setBusy] = useState(false);
  const [isRenaming, setRenaming] = useState(false);
  const { name, turn, waiting } = view;
  useEffect(() => setError(null), [turn?.state]);
  useEffect(() => setBusy(false), [view]);
  useEffect(() => {
    if (turn?.state === "playing") location.replace(`/booth/match/${turn.match}`);
  }, [turn?.state]);

  /** @type {Act} */
  function act(order, message = {}) {
    if (isBusy) return;
    setBusy(true);
    request(`/api/booth/${order}`, JSON.stringify(message)).catch(setError).then(refresh);
  }

  const problem = <Problem error={error} />;
  if (turn?.state === "playing") return <Loading />;
  if (turn?.state === "called") return <Called {...{ turn, act }}>{problem}</Called>;
  if (turn?.state === "waiting") return <Waiting {...{ view, turn, act }}>{problem}</Waiting>;
  if (name === null || isRenaming) {
    const saved = async () => {
      const { name: allowed } = await request("/api/booth/me");
      setError(allowed === null ? new Refusal("the host has removed that name, so choose another", 409) : null);
      setRenaming(false);
      refresh();
    };
    return (
      <Notice title="Can you beat the machine?" mood="agent">
        <p>Play on your phone while everyone watches on the big screen.</p>
        {turn?.state === "removed" && <LastTurn view={view} />}
        <NicknameForm label="Your name on the screen" action="Continue" onSaved={() => saved().catch(setError)} />
        {problem}
      </Notice>
    );
  }
  return (
    <div class="booth-phone">
      {turn?.state !== "removed" && <LastTurn view={view} />}
      <div class="booth-greeting">
        <h1>
          {turn?.state === "played" ? "Again" : "Your pick"}, <bdi>{name}</bdi>
          {turn?.state === "played" && "?"}
        </h1>
        <Button look="quiet" icon="edit" label="Change your nickname" onClick={() => setRenaming(true)} />
      </div>
      <Chooser boot={boot} last={turn} onJoin={(choice) => act("join", choice)}>
        {problem}
        <small>{waiting > 0 ? `${waiting} waiting` : view.current ? "You would be next" : "Nobody is waiting"}</small>
      </Chooser>
    </div>
  );
}

/** @param {{ boot: PhoneBoot }} props */
export function Phone({ boot }) {
  const { value, error, refresh } = usePolled("/api/booth/me", POLL_MS);
  return (
    <>
      {value ? <Step boot={boot} view={value} refresh={refresh} /> : <Loading />}
      <Reconnecting connected={!error}>Stay on the booth's Wi-Fi. Your place is kept.</Reconnecting>
    </>
  );
}
