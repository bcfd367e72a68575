// This tab's place in the queue to start a match. A request keeps it by asking again.

/** @type {{ place: number, leave: () => void } | null} */
let waiting = null;
/** @type {Set<(next: typeof waiting) => void>} */
export const queueListeners = new Set();

export const inQueue = () => waiting;

/** @param {typeof waiting} next */
function show(next) {
  waiting = next;
  for (const listener of queueListeners) listener(next);
}

/**
 * Repeats a request for as long as it is answered with a place in the queue.
 * @param {() => Promise<Response>} ask
 * @returns {Promise<Response | null>} null if the visitor left the queue
 */
export async function queuedFor(ask) {
  let [hasWaited, hasLeft] = [false, false];
  try {
    while (!hasLeft) {
      const response = await ask();
      const refusal = response.status === 503 ? response.clone().json() : Promise.resolve(null);
      const place = (await refusal.catch(() => null))?.place;
      if (!place) return response;
      if (hasLeft) break;
      hasWaited = true;
      await new Promise((resolve) => {
        setTimeout(resolve, 1000 * Number(response.headers.get("Retry-After")));
        const leave = () => {
          hasLeft = true;
          resolve(null);
        };
        show({ place, leave });
      });
    }
    return null;
  } finally {
    if (hasWaited) show(null);
  }
}
