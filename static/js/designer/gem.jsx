import { useLayoutEffect, useRef } from "preact/hooks";
import { drawGem } from "../games/match3/gems.js";
import { mountCanvas } from "../shell/canvas.js";

/** @param {{ colour: number }} props from 0 */
export function Gem({ colour }) {
  const canvas = useRef(/** @type {HTMLCanvasElement | null} */ (null));
  useLayoutEffect(() => {
    if (!canvas.current) return;
    return mountCanvas(canvas.current, {
      set() {},
      animate() {},
      draw({ context, width }) {
        drawGem({ context, pixels: width }, { code: colour + 1, x: width / 2, y: width / 2, scale: width });
        return false;
      },
    }).destroy;
  }, [colour]);
  return <canvas ref={canvas} class="gem" />;
}
