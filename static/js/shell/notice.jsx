import { useEffect, useRef } from "preact/hooks";
import { server } from "../net/server.js";
import { Button } from "./button.jsx";
import { sentence } from "./format.js";
import { Portrait } from "./portrait.jsx";

/** @import { ComponentChildren } from "preact" */
/** @import { Refusal } from "../net/api.js" */

/**
 * A whole-page state.
 * @param {{ title: string, mood?: "asleep" | "dizzy" | "agent", children: ComponentChildren }} props
 */
export function Notice({ title, mood = "dizzy", children }) {
  return (
    <section class="notice">
      <Portrait face={mood} />
      <h1>{title}</h1>
      {children}
    </section>
  );
}

/** Fades in late, so that a quick load shows nothing at all. */
export function Loading() {
  return (
    <p class="loading" role="status">
      Setting up the board…
    </p>
  );
}

/** @type {Record<number, string>} */
const FAILURES = { 413: "There is no room", 429: "Not so fast", 503: "The arcade is full" };

/**
 * Why a match could not be started or joined, and what to do about it.
 * @param {{ error: Refusal }} props
 */
export function Failure({ error }) {
  const full = error.status === 503;
  const mistaken = !error.isPassing;
  const title = FAILURES[error.status] ?? (mistaken ? "These settings do not work" : "That match did not open");
  return (
    <Notice title={title} mood={full ? "asleep" : "dizzy"}>
      <p role="alert">{sentence(error.message)}</p>
      {full && <p class="faint">A place opens whenever a match ends. Give it a minute.</p>}
      <div class="actions">
        {!mistaken && (
          <Button look="primary" icon="again" onClick={() => location.reload()}>
            Try again
          </Button>
        )}
        {!full && error.status !== 429 && (location.search || location.hash) && (
          <Button look={mistaken ? "primary" : undefined} href={location.pathname}>
            Start afresh
          </Button>
        )}
        <Button href="/">Home</Button>
      </div>
    </Notice>
  );
}

/** @param {{ connected: boolean, children?: ComponentChildren }} props */
export function Reconnecting({ connected, children = "The match is saved and resumes by itself." }) {
  if (connected) return null;
  return (
    <p class="reconnecting" role="alert">
      <strong>{server.isRestarting ? "The server is restarting. Reconnecting…" : "Reconnecting…"}</strong> {children}
    </p>
  );
}

/**
 * A small request that failed, in the place where its answer would be.
 * @param {{ error: Refusal | null, retry?: () => void }} props
 */
export function Problem({ error, retry }) {
  if (!error) return null;
  return (
    <p class="problem" role="alert">
      {sentence(error.message)} {error.isPassing && retry && <Button onClick={retry}>Try again</Button>}
    </p>
  );
}

/**
 * A message laid over a board. One with a title takes the focus, so that Tab leads to its buttons.
 * @param {{ title?: string, children: ComponentChildren }} props
 */
export function Veil({ title, children }) {
  const heading = useRef(/** @type {HTMLHeadingElement | null} */ (null));
  useEffect(() => heading.current?.focus({ preventScroll: true }), []);
  return (
    <div class="veil">
      <div class="veil-card">
        {title && (
          <h2 ref={heading} tabIndex={-1}>
            {title}
          </h2>
        )}
        {children}
      </div>
    </div>
  );
}
