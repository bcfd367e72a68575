import { useLayoutEffect, useRef, useState } from "preact/hooks";
import uPlot from "uplot";
import { number } from "./format.js";
import { isDark, theme } from "./theme.js";

/**
 * @typedef {object} Line
 * @property {string} name
 * @property {number[]} x rising; each line has its own
 * @property {(number | null)[]} y
 * @property {boolean} [muted] drawn thin, behind the line that matters now
 */

/**
 * @typedef {object} ChartProps
 * @property {Line[]} lines each takes the colour and the dashes of its place in the list
 * @property {string} xLabel
 * @property {string} yLabel
 * @property {boolean} [logY] leaves out values of zero and below
 * @property {boolean} [logX] needs every x to be above zero
 * @property {{ x: number, label: string }[]} [marks] upright rules, where something happened
 * @property {(x: number) => void} [onPick] on a click; offer the keyboard another way
 * @property {{ line: number, x: number, y: number } | null} [marker] a dot in one line's colour
 */

const DASHES = [[], [9, 5], [2, 5], [12, 4, 2, 4], [5, 3], [16, 6]];
const MARK_ROWS = 6; // labels take turns, so that neighbours do not overlap
const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/** @param {number} line */
const tokenOf = (line) => `--series-${(line % DASHES.length) + 1}`;

const COMPACT_FROM = 10_000;

/**
 * @param {number | null} value
 * @param {number} [largest] of the figures beside it, so that an axis does not run 5,000, 10K, 15K
 */
function figure(value, largest = Math.abs(value ?? 0)) {
  if (value === null) return "";
  if (value !== 0 && Math.abs(value) < 0.001) return value.toExponential(1).replace(".0", "").replaceAll("-", "−");
  return largest >= COMPACT_FROM ? COMPACT.format(value).replace("-", "−") : number(value);
}

/**
 * A canvas cannot read a token, so an element is made to wear it. That restyles the page, so it is done once a theme.
 * @param {HTMLElement} probe
 * @returns {(token: string) => string}
 */
function createSwatches(probe) {
  /** @type {Record<string, string>} */
  const known = {};
  return (token) => {
    const key = `${token} ${isDark()}`;
    if (!known[key]) {
      probe.style.color = `var(${token})`;
      known[key] = getComputedStyle(probe).color;
    }
    return known[key];
  };
}

/**
 * @param {HTMLElement} frame
 * @param {{ current: ChartProps }} latest
 * @param {(x: number | null) => void} onPoint
 */
function createPlot(frame, latest, onPoint) {
  const { lines, xLabel, logX, logY } = latest.current;
  const colourOf = createSwatches(frame);
  /** @param {string} token */
  const paint = (token) => () => colourOf(token);
  const { fontFamily, fontSize } = getComputedStyle(frame);
  const em = Math.round(0.8 * Number.parseFloat(fontSize));
  const font = `${em}px ${fontFamily}`;
  /** @type {uPlot.Axis} */
  const axis = {
    font,
    labelFont: font,
    stroke: paint("--faint"),
    grid: { stroke: paint("--sunken"), width: 1 },
    ticks: { show: false },
    values: (_, splits) => splits.map((split) => figure(split, Math.max(...splits.map(Math.abs)))),
  };
  /** @type {uPlot.Axis} */
  const decades = {
    splits({ width, height }, which, least, most) {
      const [low, high] = [Math.ceil(Math.log10(least)), Math.floor(Math.log10(most))];
      const every = Math.max(Math.ceil(em * (high - low) * (which === 0 ? 4.5 / width : 3 / height)), 1);
      return Array.from({ length: Math.floor((high - low) / every) + 1 }, (_, n) => 10 ** (high - n * every));
    },
    filter: (_, splits) => splits,
  };

  /** @param {uPlot} plot */
  function drawMarker(plot) {
    const { marker } = latest.current;
    if (!marker) return;
    const { left, top, width, height } = plot.bbox;
    const y = logY && marker.y <= 0 ? Infinity : plot.valToPos(marker.y, "y", true);
    const x = Math.min(plot.valToPos(marker.x, "x", true), left + width);
    const dot = new Path2D();
    dot.arc(x, Math.min(Math.max(y, top), top + height), 6 * uPlot.pxRatio, 0, 2 * Math.PI);
    plot.ctx.save();
    plot.ctx.fillStyle = colourOf(tokenOf(marker.line));
    plot.ctx.fill(dot);
    plot.ctx.restore();
  }

  /** @param {uPlot} plot */
  function drawMarks(plot) {
    const { ctx, bbox } = plot;
    const { pxRatio } = uPlot;
    ctx.save();
    ctx.font = `${em * pxRatio}px ${fontFamily}`;
    ctx.fillStyle = colourOf("--faint");
    ctx.textBaseline = "bottom";
    for (const [place, mark] of (latest.current.marks ?? []).entries()) {
      const x = Math.max(plot.valToPos(mark.x, "x", true), bbox.left);
      const side = x > bbox.left + bbox.width / 2 ? -1 : 1;
      ctx.fillRect(x, bbox.top, pxRatio, bbox.height);
      ctx.textAlign = side < 0 ? "right" : "left";
      const rise = (0.3 + 1.3 * (place % MARK_ROWS)) * em * pxRatio;
      ctx.fillText(mark.label, x + side * 5 * pxRatio, bbox.top + bbox.height - rise);
    }
    ctx.restore();
  }

  const made = new uPlot(
    {
      width: frame.clientWidth,
      height: frame.clientHeight,
      padding: [em, 1.6 * em, 0, 0],
      legend: { show: false },
      cursor: { y: false, points: { show: false }, drag: { x: false, y: false } },
      scales: {
        x: { time: false, ...(logX && { distr: 3, range: (_, least, most) => [least, Math.max(most, 10 * least)] }) },
        y: { distr: logY ? 3 : 1 },
      },
      axes: [
        { ...axis, ...(logX && decades), label: xLabel, size: 1.9 * em, labelSize: 1.4 * em, space: 5.5 * em },
        { ...axis, ...(logY && decades), size: 4.2 * em, space: 2.4 * em },
      ],
      series: [
        {},
        ...lines.map(({ muted }, line) => ({
          stroke: paint(tokenOf(line)),
          width: em / (muted ? 7 : 4.5),
          dash: DASHES[line % DASHES.length].map((length) => length * uPlot.pxRatio),
          spanGaps: true,
          // A lone point makes no line.
          points: { show: () => latest.current.lines[line]?.x.length === 1, size: em / 1.5 },
        })),
      ],
      hooks: {
        draw: [drawMarks, drawMarker],
        setCursor: [(plot) => onPoint((plot.cursor.left ?? -1) < 0 ? null : plot.posToVal(plot.cursor.left ?? 0, "x"))],
      },
    },
    [[], ...lines.map(() => [])],
    frame,
  );
  made.over.addEventListener("click", ({ offsetX }) => latest.current.onPick?.(made.posToVal(offsetX, "x")));
  return made;
}

/**
 * A line's last value at or before `x`.
 * @param {Line} line
 * @param {number} x
 */
const valueAt = (line, x) => line.y[line.x.findLastIndex((each) => each <= x)] ?? null;

/**
 * Lines over one pair of axes, under a legend that reads out their values at the pointer. It fills its parent.
 * @param {ChartProps} props
 */
export function LineChart(props) {
  const { lines, xLabel, yLabel, logX, logY, marker, marks } = props;
  const frame = useRef(/** @type {HTMLDivElement | null} */ (null));
  const plot = useRef(/** @type {uPlot | null} */ (null));
  const latest = useRef(props);
  latest.current = props;
  const [pointed, setPointed] = useState(/** @type {number | null} */ (null));
  const shape = JSON.stringify([xLabel, logX, logY, lines.map(({ muted }) => muted)]);

  useLayoutEffect(() => {
    const element = /** @type {HTMLElement} */ (frame.current);
    const made = createPlot(element, latest, setPointed);
    plot.current = made;
    const observer = new ResizeObserver(([{ contentRect }]) => made.setSize(contentRect));
    const repaint = () => made.redraw(false);
    observer.observe(element);
    theme.addEventListener("change", repaint);
    return () => {
      observer.disconnect();
      theme.removeEventListener("change", repaint);
      made.destroy();
    };
  }, [shape]);

  useLayoutEffect(() => {
    /** @type {uPlot.AlignedData[]} */
    const tables = lines.map(({ x, y }) => [x, logY ? y.map((value) => (value && value > 0 ? value : null)) : y]);
    plot.current?.setData(tables.length > 0 ? uPlot.join(tables) : [[]]);
  }, [shape, lines, marker?.x, marker?.y, marks?.length]);

  const endings = lines.flatMap(({ name, x, y }) =>
    x.length > 0 ? [`${name} ends at ${figure(y.at(-1) ?? null)} after ${figure(x.at(-1) ?? null)}.`] : [],
  );
  return (
    <figure class="line-chart">
      <figcaption>
        <strong>{yLabel}</strong>
        {lines.map((line, place) => (
          <span key={place}>
            <svg viewBox="0 0 24 4" aria-hidden="true" style={{ color: `var(${tokenOf(place)})` }}>
              <path d="M0 2h24" stroke-dasharray={DASHES[place % DASHES.length].join(" ")} />
            </svg>
            {line.name} {pointed !== null && <b>{figure(valueAt(line, pointed))}</b>}
          </span>
        ))}
      </figcaption>
      <div
        ref={frame}
        class="line-chart-frame"
        data-empty={String(lines.every(({ y }) => y.every((value) => value === null)))}
        role="img"
        aria-label={[`${yLabel} against ${xLabel}.`, ...endings].join(" ")}
      />
    </figure>
  );
}
