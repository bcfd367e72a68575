import { useLayoutEffect } from "preact/hooks";
import { sentence } from "../shell/format.js";
import { useQuery } from "../shell/query.js";
import { imposeTheme } from "../shell/theme.js";

/** @import { ComponentChildren } from "preact" */
/** @import { Boot } from "../net/protocol" */

/**
 * What every embed stands in. It fills its iframe, and its bottom line leads back to the arcade.
 * @param {object} props
 * @param {string} props.title
 * @param {string} props.href
 * @param {ComponentChildren} [props.controls]
 * @param {ComponentChildren} props.children
 */
export function EmbedFrame({ title, href, controls, children }) {
  const { theme } = useQuery();
  useLayoutEffect(() => {
    if (theme === "light" || theme === "dark") imposeTheme(theme);
  }, [theme]);
  return (
    <div class="embed">
      <h1 class="unseen">{title}</h1>
      <div class="embed-body">{children}</div>
      <div class="embed-bar">
        {controls}
        <a class="embed-home" href={href} target="_blank" rel="noopener" aria-label="Open in Qcade, in a new tab">
          <img src="/static/favicon.svg" alt="" width="18" height="18" />
          <span>Qcade</span>
        </a>
      </div>
    </div>
  );
}

/** @param {{ error?: string | null }} props without one, it is loading */
export function EmbedNotice({ error }) {
  return (
    <EmbedFrame title="Qcade" href="/">
      <p class={error ? "embed-notice" : "loading"} role="status">
        {error ? sentence(error) : "Setting up the board…"}
      </p>
    </EmbedFrame>
  );
}

/** @param {{ boot: Boot }} props */
export const EmbedError = ({ boot }) => <EmbedNotice error={boot.error} />;
