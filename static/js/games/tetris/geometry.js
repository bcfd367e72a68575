// Where things are on the canvas. Lengths are in cells.

import { WIDTH } from "./field.js";

/** @import { View } from "./shapes" */

export const RIM = 0.15;
/** The width of the hold and of the previews, and their distance from the well. */
export const SIDE = 2.8;
export const GAP = 0.45;

/**
 * `left` and `floor` place the field's bottom left corner, measured from the canvas's top left.
 * @param {View} view
 */
export function layoutOf({ modern, height: rows }) {
  // A modern piece appears lying flat; a simple one may be aimed upright.
  const sky = modern ? 2.4 : 4.1;
  const left = RIM + (modern ? SIDE + GAP : 0);
  return { left, floor: RIM + sky + rows, width: WIDTH + 2 * left, height: rows + sky + 2 * RIM };
}

/** @param {View} view */
export function aspect(view) {
  const { width, height } = layoutOf(view);
  return width / height;
}
