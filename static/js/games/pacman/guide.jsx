import { useLayoutEffect, useRef } from "preact/hooks";
import { mountCanvas } from "../../shell/canvas.js";
import { takePen } from "../../shell/grid.js";
import { posed } from "../../shell/pen.js";
import { Guide as Keys } from "../../shell/swipe-controls.jsx";
import { called } from "../../shell/titles.js";
import { CAST } from "./cast.js";
import { drawGhost } from "./figures.js";
import { PACMAN } from "./maze.js";
import { paletteFor } from "./palette.js";

/** @import { Surface } from "../game" */
/** @import { View } from "./shapes" */

const WHOLE_CANVAS = { cell: 1, banner: 0, left: 0, top: 0, aspect: 1, inset: "0" };

/** @param {{ number: number, steered?: boolean }} props */
function Likeness({ number, steered }) {
  const canvas = useRef(/** @type {HTMLCanvasElement | null} */ (null));
  /** @param {Surface} surface */
  function draw(surface) {
    const pen = { ...takePen(surface, { width: 1, height: 1 }, WHOLE_CANVAS), palette: paletteFor(surface.dark) };
    posed(pen, { x: 0.5, y: 0.53, scale: 0.66 }, () => drawGhost(pen, number, { heading: null, sway: 0, steered }));
    return false;
  }
  useLayoutEffect(
    () => (canvas.current ? mountCanvas(canvas.current, { set() {}, animate() {}, draw }).destroy : undefined),
    [],
  );
  return <canvas ref={canvas} class="likeness" role="img" aria-label={`A ${CAST[number].look}`} />;
}

/** @param {{ player: number, begun: boolean }} props once begun, a ghost's briefing would only hide the maze */
export function Guide({ player, begun }) {
  return (
    <>
      <Keys />
      {player !== PACMAN && !begun && (
        <p class="small cast-line">
          <Likeness number={0} steered />
          <span>
            <strong>You are {CAST[0].name}, the ghost in the crown.</strong> Catch {called("Pac-Man")}, and keep his
            score down. You cannot stop or turn back, and after a capsule he can eat you.
          </span>
        </p>
      )}
    </>
  );
}

/**
 * Who the ghosts are, where they have personalities.
 * @param {{ view: View }} props
 */
export function Key({ view: { ghosts } }) {
  const target = ghosts.find((ghost) => ghost?.target)?.target;
  if (!target) return null;
  return (
    <details>
      <summary>The ghosts and their targets</summary>
      <p class="small faint">
        At a junction a ghost takes the exit nearest to its target, the ring with its likeness.{" "}
        {target.scattering ? "Just now each is scattering to its own corner. When they chase:" : "They are chasing:"}
      </p>
      {ghosts.map((ghost, number) => (
        <p key={number} class="small cast-line">
          <Likeness number={number} steered={ghost?.steered} />
          <span>
            <strong>{CAST[number].name}</strong> (ghost {number + 1}){" "}
            {ghost?.steered ? "is steered by the other player" : CAST[number].habit}.
          </span>
        </p>
      ))}
    </details>
  );
}
