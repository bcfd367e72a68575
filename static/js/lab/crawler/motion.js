import { useEffect, useRef, useState } from "preact/hooks";
import { reducedMotion } from "../../shell/theme.js";

/** @import { Stance, Walk } from "./shapes" */

// The picture chases the latest move at a speed that grows with the gap, which evens out the server's answers.
const LAG_MS = 320;
const MOVES_PER_MS = { least: 0.004, most: 0.04 };

/**
 * The robot as it should be drawn in this frame, somewhere along its trail.
 * @param {Walk} walk
 * @returns {Stance}
 */
export function useStance({ moves, trail }) {
  const playhead = useRef(moves);
  const [, redraw] = useState(0);
  const first = moves - trail.length + 1;
  playhead.current = reducedMotion() ? moves : Math.min(Math.max(playhead.current, first), moves);

  useEffect(() => {
    let then = performance.now();
    let frame = requestAnimationFrame(function chase(now) {
      const gap = moves - playhead.current;
      if (gap <= 0) return;
      const speed = Math.min(Math.max(gap / LAG_MS, MOVES_PER_MS.least), MOVES_PER_MS.most);
      playhead.current += Math.min(speed * Math.max(now - then, 0), gap);
      then = now;
      redraw(now);
      frame = requestAnimationFrame(chase);
    });
    return () => cancelAnimationFrame(frame);
  }, [moves]);

  const along = playhead.current - first;
  const [from, to] = [trail[Math.floor(along)], trail[Math.ceil(along)]];
  /** @param {keyof Stance} part */
  const between = (part) => from[part] + (to[part] - from[part]) * (along % 1);
  return { arm: between("arm"), hand: between("hand"), distance: between("distance") };
}
