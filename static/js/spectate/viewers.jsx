import { number } from "../shell/format.js";
import { Icon } from "../shell/icon.jsx";

/** @import { Frame } from "../net/protocol" */

/**
 * How many people are watching, if any are.
 * @param {{ frame: Frame, brief?: boolean }} props a brief one shows only the number
 */
export function Viewers({ frame: { viewers }, brief }) {
  if (viewers === 0) return null;
  return (
    <span class="viewers" title="People watching">
      <Icon name="eye" /> {number(viewers)} <span class={brief ? "unseen" : ""}>watching</span>
    </span>
  );
}
