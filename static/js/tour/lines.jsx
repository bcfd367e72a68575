/** @import { Stop } from "./stops.js" */

/** @param {{ stop: Stop }} props */
export function Lines({ stop: { task, notice } }) {
  return (
    <dl class="tour-lines">
      <dt>Try</dt>
      <dd>{task}</dd>
      <dt>Notice</dt>
      <dd>{notice}</dd>
    </dl>
  );
}
