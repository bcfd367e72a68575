import { isDark, theme } from "./theme.js";

/** @import { Painter, Surface } from "../games/game" */

/**
 * Keeps a canvas sharp at its displayed size, and repaints it at most once an animation frame while anything moves.
 * @param {HTMLCanvasElement} canvas
 * @param {Painter} painter
 */
export function mountCanvas(canvas, painter) {
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  let size = { width: 0, height: 0 };
  /** @type {Pick<Surface, "marks" | "lit" | "aim">} */
  let overlay = { marks: null, lit: [], aim: null };
  let request = 0;

  function paint() {
    cancelAnimationFrame(request);
    request = 0;
    const width = Math.round(size.width * devicePixelRatio);
    const height = Math.round(size.height * devicePixelRatio);
    if (width === 0 || height === 0) return;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    context.setTransform(width / size.width, 0, 0, height / size.height, 0, 0);
    context.clearRect(0, 0, size.width, size.height);
    if (painter.draw({ context, ...size, ...overlay, now: performance.now(), dark: isDark() })) repaint();
  }

  function repaint() {
    request ||= requestAnimationFrame(paint);
  }

  const observer = new ResizeObserver(([{ contentRect }]) => {
    size = { width: contentRect.width, height: contentRect.height };
    paint();
  });
  observer.observe(canvas);
  theme.addEventListener("change", repaint);
  // Zooming changes the pixel density without resizing the element.
  addEventListener("resize", repaint);

  return {
    painter,
    /** @param {typeof overlay} next */
    update(next) {
      overlay = next;
      repaint();
    },
    destroy() {
      cancelAnimationFrame(request);
      observer.disconnect();
      theme.removeEventListener("change", repaint);
      removeEventListener("resize", repaint);
    },
  };
}
