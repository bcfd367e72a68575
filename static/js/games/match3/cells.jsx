import { CellButtons } from "../../shell/cells.jsx";
import { cellsWithin, frameOf } from "./grid.js";
import { cellName, contentOf } from "./words.js";

/** @import { Direction } from "../../shell/input.js" */
/** @import { View } from "./shapes" */

/**
 * A button over each cell of the level. Its handlers are given the protocol's cells.
 * @param {object} props
 * @param {View} props.view
 * @param {number[]} [props.picked] given in play, where fixed cells are out of reach
 * @param {(cell: number) => void} props.onPick
 * @param {(cell: number, direction: Direction, event: KeyboardEvent) => boolean} [props.onSteer]
 */
export function LevelCells({ view, picked, onPick, onSteer }) {
  const within = cellsWithin(view);
  const cells = within.map((cell) => ({
    label: `${cellName(cell)}, ${contentOf(view, cell)}`,
    enabled: !picked || !view.fixed.includes(cell),
    pressed: picked?.includes(cell),
  }));
  return (
    <div class="level-cells" style={{ inset: frameOf(view).inset }}>
      <CellButtons
        key={String(view.size)}
        columns={view.size[0]}
        gap={0}
        cells={cells}
        onPick={(index) => onPick(within[index])}
        onSteer={onSteer && ((index, direction, event) => onSteer(within[index], direction, event))}
      />
    </div>
  );
}
