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

const WHITE = [255, 255, 255];
const AMBER = [255, 150, 20];

/**
 * Each value is a pixel of one colour, as opaque as it is high.
 * @param {{ rows: number[][], colour: number[], label: string }} props
 */
function Shades({ rows, colour, label }) {
  const canvas = useRef(/** @type {HTMLCanvasElement | null} */ (null));
  const [width, height] = [rows[0].length, rows.length];
  useLayoutEffect(() => {
    const pixels = rows.flat().flatMap((value) => [...colour, 255 * value]);
    canvas.current?.getContext("2d")?.putImageData(new ImageData(Uint8ClampedArray.from(pixels), width), 0, 0);
  }, [rows]);
  return <canvas ref={canvas} width={width} height={height} role="img" aria-label={label} />;
}

/** @param {Plane} props */
function Picture({ name, rows, png }) {
  const lit = rows.flat().filter((value) => value > 0).length;
  return (
    <li>
      {png ? (
        <img src={`data:image/png;base64,${png}`} alt={`The frame, ${name}`} />
      ) : (
        <Shades rows={rows} colour={WHITE} label={`${name}: ${lit} of ${rows.flat().length} above zero`} />
      )}
      <small>{capitalise(name)}</small>
    </li>
  );
}

/**
 * Says where a heat map is hottest, for those who cannot see it.
 * @param {number[][]} rows
 */
function hottestPart(rows) {
  const values = rows.flat();
  const [place, width] = [values.indexOf(Math.max(...values)), rows[0].length];
  const down = ["top", "middle", "bottom"][Math.floor((3 * Math.floor(place / width)) / rows.length)];
  const across = ["left", "centre", "right"][Math.floor((3 * (place % width)) / width)];
  return `${down} ${across}`;
}

/** @param {Plane} props */
function HeatMap({ name, rows, png }) {
  return (
    <figure class="heat-map">
      <div>
        <img src={`data:image/png;base64,${png}`} alt="" />
        <Shades rows={rows} colour={AMBER} label={`${name}: strongest at the ${hottestPart(rows)}`} />
      </div>
      <figcaption class="small">
        <b>Where it looks</b> <span class="faint">({name})</span>
        <p class="faint">The brighter the glow, the more a change in those pixels would move its choice's value.</p>
      </figcaption>
    </figure>
  );
}

/** @param {Plane} plane */
const isHeatMap = ({ rows, png }) => Boolean(png) && rows.length > 0;

/** @param {{ planes: Plane[] }} props */
export function Inputs({ planes }) {
  if (planes.length === 0) return null;
  const pictures = planes.filter((plane) => !isHeatMap(plane));
  return (
    <section>
      <h3>
        What the network sees <small>from 0, dark, to 1, white</small>
      </h3>
      <ul class={`planes ${pictures.some(({ png }) => png) ? "frames" : ""}`}>
        {pictures.map((plane) => (
          <Picture key={plane.name} {...plane} />
        ))}
      </ul>
      {planes.filter(isHeatMap).map((plane) => (
        <HeatMap key={plane.name} {...plane} />
      ))}
    </section>
  );
}
