import { inQueue, queueListeners } from "../net/queue.js";
import { Button } from "./button.jsx";
import { Dialog } from "./dialog.jsx";
import { Portrait } from "./portrait.jsx";
import { useShared } from "./shared.js";

/** Covers whichever page has asked for a match while the arcade is full. */
export function Queue() {
  const waiting = useShared(inQueue, queueListeners);
  if (!waiting) return null;
  return (
    <Dialog title="The arcade is full" onClose={waiting.leave}>
      <div class="notice queue">
        <Portrait face="asleep" />
        <p role="status">{waiting.place === 1 ? "You are next" : `You are number ${waiting.place} in the queue`}</p>
        <p class="faint">Stay on this page, and your match starts by itself as soon as there is room.</p>
        <Button onClick={waiting.leave}>Leave the queue</Button>
      </div>
    </Dialog>
  );
}
