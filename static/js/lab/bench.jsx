import { copyLink } from "../share/links.jsx";
import { Button } from "../shell/button.jsx";
import { link, useQuery } from "../shell/query.js";

/** @import { ComponentChildren } from "preact" */

/**
 * The frame of every lab: a heading, the stage with its controls, and panels beside it or, on a phone, below.
 * @param {object} props
 * @param {string} props.title
 * @param {ComponentChildren} props.tabs
 * @param {ComponentChildren} props.panels
 * @param {boolean} props.busy whether what is on screen is behind the address
 * @param {ComponentChildren} props.children the stage
 */
export function Bench({ title, tabs, panels, busy, children }) {
  const query = useQuery();
  return (
    <div class="lab" aria-busy={busy}>
      <header class="lab-head">
        <h1>{title}</h1>
        <div class="lab-tabs">{tabs}</div>
        <p class="lab-keys faint small">
          <kbd>N</kbd> step <kbd>B</kbd> back <kbd>P</kbd> run <kbd>R</kbd> reset
        </p>
        <Button look="quiet" icon="link" onClick={() => copyLink(link(location.pathname, query))}>
          Copy link
        </Button>
      </header>
      <div class="lab-stage">{children}</div>
      <div class="lab-panels">{panels}</div>
    </div>
  );
}
