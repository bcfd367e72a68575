import { MOST_STARS } from "./progress.js";

const STAR = "M12 2.5l2.9 6l6.6.9l-4.8 4.6l1.2 6.5l-5.9-3.1l-5.9 3.1l1.2-6.5l-4.8-4.6l6.6-.9z";

/** @param {{ earned: number }} props */
export function Stars({ earned }) {
  return (
    <span class="stars" role="img" aria-label={`${earned} of ${MOST_STARS} stars`}>
      {Array.from({ length: MOST_STARS }, (_, star) => (
        <svg key={star} viewBox="0 0 24 24" class={star < earned ? "earned" : ""} aria-hidden="true">
          <path d={STAR} />
        </svg>
      ))}
    </span>
  );
}
