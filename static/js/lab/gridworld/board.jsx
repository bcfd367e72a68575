import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { STEPS } from "../../shell/directions.js";
import { fixed, plain } from "../figures.js";
import { isExit, START, WALL } from "./rows.js";

/** @import { ComponentChildren } from "preact" */
/** @import { Cell } from "./shapes" */

// A cell is 100 units wide, with its origin in the middle.
const SIDES = Object.values(STEPS);
const LEAST_PX = { value: 34, q: 66 };
const SQUARE = { x: -48, y: -48, width: 96, height: 96, rx: 9 };

/**
 * Gains and losses are each shaded against the largest of their kind, so that a cliff does not bleach the rest.
 * @param {number[]} values
 */
function shading(values) {
  const [most, least] = [Math.max(...values, 0), Math.min(...values, 0)];
  return (/** @type {number} */ value) => {
    const share = value === 0 ? 0 : Math.min(value / (value > 0 ? most : least), 1) ** 0.75;
    return {
      fill: `color-mix(in oklab, var(${value > 0 ? "--gain" : "--loss"}) ${Math.round(100 * share)}%, var(--card))`,
    };
  };
}

/** @param {{ cell: Cell, shade: ReturnType<typeof shading>, numbers: boolean }} props */
function Triangles({ cell, shade, numbers }) {
  return (
    <g clip-path="url(#cell-shape)">
      {cell.q?.map((q, way) => (
        <path key={way} class="q" d="M0 0L-50-50H50z" transform={`rotate(${90 * way})`} style={shade(q)} />
      ))}
      {numbers &&
        cell.q?.map((q, way) => (
          <text
            key={way}
            class={`q-value ${cell.best.includes(way) ? "best" : ""}`}
            x={29 * SIDES[way][0]}
            y={34 * SIDES[way][1]}
          >
            {fixed(q)}
          </text>
        ))}
    </g>
  );
}

/** @param {{ mark: string, cell: Cell | null, shade: ReturnType<typeof shading>, showsQ: boolean, px: number }} props */
function Square({ mark, cell, shade, showsQ, px }) {
  if (mark === WALL) return <rect class="wall" {...SQUARE} />;
  const roomy = px >= LEAST_PX.value;
  if (isExit(mark)) {
    return (
      <>
        <rect class="floor" {...SQUARE} style={shade(cell?.value ?? 0)} />
        <rect class={Number(mark) < 0 ? "exit costly" : "exit"} x={-41} y={-41} width={82} height={82} rx={5} />
        <text class={roomy && cell ? "pays" : "pays alone"} y={roomy && cell ? -23 : 0}>
          {roomy && cell && "exit "}
          {Number(mark) > 0 && "+"}
          {plain(Number(mark))}
        </text>
        {roomy && cell && <text y={9}>{fixed(cell.value)}</text>}
      </>
    );
  }
  const numbers = showsQ ? px >= LEAST_PX.q : roomy;
  const arrow = !numbers ? "M0-34L24 4H-24z" : showsQ ? "M0-10L5.5-2H-5.5z" : "M0-44L8-35H-8z";
  return (
    <>
      <rect class="floor" {...SQUARE} style={shade(cell?.value ?? 0)} />
      {cell && showsQ && <Triangles cell={cell} shade={shade} numbers={numbers} />}
      {cell && !showsQ && numbers && <text>{fixed(cell.value)}</text>}
      {cell?.best.map((way) => (
        <path key={way} class="arrow" d={arrow} transform={`rotate(${90 * way})`} />
      ))}
      {mark === START && (
        <g class="start" transform="translate(-34 34)">
          <circle r={11} />
          <text>S</text>
        </g>
      )}
    </>
  );
}

/**
 * @param {object} props
 * @param {string[][]} props.rows
 * @param {(Cell | null)[]} [props.cells] what is known of each
 * @param {boolean} [props.showsQ]
 * @param {{ cell: number, kind: string }[]} [props.rings] outlines, each with a class
 * @param {number} [props.robot] its cell
 * @param {boolean} [props.painting]
 * @param {ComponentChildren} [props.children] laid over the grid
 */
export function Board({ rows, cells, showsQ = false, rings = [], robot, painting, children }) {
  const [marks, width] = [rows.flat(), rows[0].length];
  const frame = useRef(/** @type {HTMLDivElement | null} */ (null));
  const [framePx, setFramePx] = useState(Infinity);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => setFramePx(contentRect.width));
    observer.observe(/** @type {Element} */ (frame.current));
    return () => observer.disconnect();
  }, []);

  // Just after a change of size, the numbers are still those of the old grid.
  const known = cells?.length === marks.length ? cells : [];
  const shade = shading([
    ...marks.filter(isExit).map(Number),
    ...known.flatMap((cell) => (cell ? [cell.value, ...(showsQ ? (cell.q ?? []) : [])] : [])),
  ]);
  /** @param {number} cell */
  const at = (cell) => ({ translate: `${100 * (cell % width) + 50}px ${100 * Math.floor(cell / width) + 50}px` });
  const words = marks.map((mark, cell) => {
    const value = mark === WALL ? "wall" : known[cell] ? fixed(known[cell].value) : "empty";
    return `${cell === robot ? "robot on " : ""}${value}${(cell + 1) % width ? "," : ";"}`;
  });

  return (
    <div class="grid-room">
      <div
        ref={frame}
        class={`gridworld ${painting ? "painting" : ""}`}
        style={{ "--aspect": width / rows.length, "--columns": width }}
      >
        <svg
          viewBox={`0 0 ${100 * width} ${100 * rows.length}`}
          role="img"
          aria-label={`Values by row: ${words.join(" ")}`}
        >
          <clipPath id="cell-shape">
            <rect {...SQUARE} />
          </clipPath>
          {marks.map((mark, cell) => (
            <g key={cell} style={at(cell)}>
              <Square mark={mark} cell={known[cell] ?? null} shade={shade} showsQ={showsQ} px={framePx / width} />
            </g>
          ))}
          {rings.map(({ cell, kind }, place) => (
            <rect key={place} class={`ring ${kind}`} {...SQUARE} style={at(cell)} />
          ))}
          {robot !== undefined && (
            <g class="robot" style={{ ...at(robot), scale: framePx / width < LEAST_PX.q ? "2.2" : "1" }}>
              <path d="M0-11v-7" />
              <circle cy={-19} r={2.5} />
              <rect x={-13} y={-11} width={26} height={22} rx={8} />
              <path class="eyes" d="M-5-2v3M5-2v3" />
            </g>
          )}
        </svg>
        {children}
      </div>
    </div>
  );
}
