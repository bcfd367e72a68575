// A grid's rows of marks, and what a brush does to them. The server checks the result.

export const [FLOOR, WALL, START] = [".", "#", "S"];

/** @param {string} mark */
export const isExit = (mark) => ![FLOOR, WALL, START].includes(mark);

/** @param {string[][]} rows */
export const oneLine = (rows) => rows.map((row) => row.join(" ")).join("/");

/**
 * @param {string[][]} rows
 * @param {number} cell
 */
export const placeOf = (rows, cell) =>
  `row ${Math.floor(cell / rows[0].length) + 1}, column ${(cell % rows[0].length) + 1}`;

/**
 * There is one start: it can be moved, but not painted over.
 * @param {string[][]} rows
 * @param {number} cell
 * @param {string} ink
 */
export function painted(rows, cell, ink) {
  if (rows.flat()[cell] === START) return rows;
  /** @type {(mark: string, place: number) => string} */
  const after = (mark, place) => (place === cell ? ink : mark === START && ink === START ? FLOOR : mark);
  return rows.map((row, y) => row.map((mark, x) => after(mark, y * row.length + x)));
}

/**
 * It grows and shrinks at the top and on the right.
 * @param {string[][]} rows
 * @param {number} width
 * @param {number} height
 */
export function resized(rows, width, height) {
  const cut = Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => rows[y + rows.length - height]?.[x] ?? FLOOR),
  );
  return cut.flat().includes(START) ? cut : painted(cut, (height - 1) * width, START);
}
