import { number } from "../shell/format.js";
import { Icon } from "../shell/icon.jsx";

/** @import { Frame } from "../net/protocol" */

/**
 * How many people are watching, if any are.
 * @param {{ frame: Frame }} props
 */
export function Viewers({ frame: { viewers } }) {
  if (viewers === 0) return null;
  return (
    <span class="viewers">
      <Icon name="eye" /> {number(viewers)} watching
    </span>
  );
}
