import { useRef } from "preact/hooks";

/** @import { Key } from "./shapes" */

const CELL_PX = 24;
const TAP_PX = 10;
const TAP_MS = 300;
const FLICK_PX = 48;
const FLICK_PX_PER_MS = 0.7;

/**
 * Pointer handlers for playing on the board itself: drag to move, tap to turn, flick down to drop and up to hold.
 * @param {(key: Key) => boolean} press
 */
export function useGestures(press) {
  // `x` and `y` are where the finger was when the piece last followed it.
  const stroke = useRef(/** @type {{ start: PointerEvent, x: number, y: number, dragged: boolean } | null} */ (null));
  return {
    /** @param {PointerEvent} event */
    onPointerDown(event) {
      if (event.pointerType === "mouse" || (event.target instanceof Element && event.target.closest(".veil"))) return;
      stroke.current = { start: event, x: event.clientX, y: event.clientY, dragged: false };
    },
    /** @param {PointerEvent} event */
    onPointerMove({ pointerId, clientX, clientY }) {
      const drag = stroke.current;
      if (drag?.start.pointerId !== pointerId) return;
      const [across, down] = [clientX - drag.x, clientY - drag.y];
      const sideways = Math.abs(across) > Math.abs(down);
      const cells = Math.floor(Math.abs(sideways ? across : down) / CELL_PX);
      if (cells === 0) return;
      // Each step forgets the drift on the other axis, so a slanting flick does not change column.
      drag.x = sideways ? drag.x + Math.sign(across) * cells * CELL_PX : clientX;
      drag.y = sideways ? clientY : drag.y + Math.sign(down) * cells * CELL_PX;
      drag.dragged = true;
      if (!sideways && down < 0) return;
      for (let cell = 0; cell < cells; cell++) press(!sideways ? "down" : across > 0 ? "right" : "left");
    },
    /** @param {PointerEvent} event */
    onPointerUp({ pointerId, clientX, clientY, timeStamp }) {
      if (stroke.current?.start.pointerId !== pointerId) return;
      const { start, dragged } = stroke.current;
      stroke.current = null;
      const [across, down, ms] = [clientX - start.clientX, clientY - start.clientY, timeStamp - start.timeStamp];
      if (!dragged && Math.hypot(across, down) < TAP_PX && ms < TAP_MS) press("cw");
      else if (Math.abs(down) > Math.max(FLICK_PX, Math.abs(across), FLICK_PX_PER_MS * ms)) {
        press(down > 0 ? "drop" : "hold");
      }
    },
  };
}
