/** Across and down, for each direction. */
export const STEPS = { up: [0, -1], right: [1, 0], down: [0, 1], left: [-1, 0] };
