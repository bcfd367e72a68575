import { useLayoutEffect, useRef } from "preact/hooks";
import { capitalise } from "../shell/format.js";

/** @import { Plane } from "../net/protocol" */
/** @import { Inspection } from "./inspection.js" */

/**
 * Names what is drawn over the board. Pressing a name hides or shows it.
 * @param {{ inspection: Inspection }} props
 */
export function Legend({ inspection: { overlays, hidden, toggleOverlay, candidate } }) {
  const survey = candidate?.survey;
  const named = [...new Map(overlays.map((overlay) => [overlay.name, overlay])).values()];
  if (named.length === 0 && !survey) return null;
  return (
    <section class="legend">
      <h3>On the board</h3>
      {named.map(({ name, kind, colour }) => (
        <button key={name} type="button" aria-pressed={!hidden.includes(name)} onClick={() => toggleOverlay(name)}>
          <span class={`swatch ${kind}-swatch`} style={{ color: colour }} />
          {capitalise(name)}
        </button>
      ))}
      {survey && (
        <p class="small faint">
          The number by each arrow is the {survey.label} left after that move, in {survey.unit}: a fact about the
          position, not part of the agent's value. Point at a move to see where.
        </p>
      )}
    </section>
  );
}

/** @param {Plane} props */
function Picture({ name, rows }) {
  const canvas = useRef(/** @type {HTMLCanvasElement | null} */ (null));
  const [width, height] = [rows[0].length, rows.length];
  useLayoutEffect(() => {
    const pixels = rows.flat().flatMap((value) => [255, 255, 255, 255 * value]);
    canvas.current?.getContext("2d")?.putImageData(new ImageData(Uint8ClampedArray.from(pixels), width), 0, 0);
  }, [rows]);
  const lit = rows.flat().filter((value) => value > 0).length;
  return (
    <li>
      <canvas
        ref={canvas}
        width={width}
        height={height}
        role="img"
        aria-label={`${name}: ${lit} of ${width * height} above zero`}
      />
      <small>{capitalise(name)}</small>
    </li>
  );
}

/** @param {{ planes: Plane[] }} props */
export function Inputs({ planes }) {
  if (planes.length === 0) return null;
  return (
    <section>
      <h3>
        What the network sees <small>from 0, dark, to 1, white</small>
      </h3>
      <ul class="planes">
        {planes.map((plane) => (
          <Picture key={plane.name} {...plane} />
        ))}
      </ul>
    </section>
  );
}
