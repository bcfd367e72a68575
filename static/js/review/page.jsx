import { Button, Switch } from "../shell/button.jsx";
import { sentence } from "../shell/format.js";
import { Loading, Notice } from "../shell/notice.jsx";
import { setQuery, useQuery, wholeNumber } from "../shell/query.js";
import { nameOf } from "../shell/seats.jsx";
import { mayPass, useReview } from "./api.js";
import { Desk } from "./desk.jsx";

/** @import { Header } from "../net/protocol" */
/** @import { ReviewBoot } from "./review" */

/** @param {{ header: Header, seat: number }} props */
const SeatSwitch = ({ header, seat }) =>
  header.seats.length > 1 && (
    <Switch
      label="Whose moves"
      choices={header.seats.map(({ name }, each) => {
        const isNamesake = each > 0 && name === header.seats[0].name && header.you === null;
        return { title: `${nameOf(header, each)}${isNamesake ? " (2)" : ""}`, value: each };
      })}
      value={seat}
      onPick={(picked) => setQuery({ seat: picked, move: null })}
    />
  );

/** @param {{ boot: ReviewBoot, seat: number }} props */
function SeatReview({ boot: { header, measure }, seat }) {
  const { review, error } = useReview(header.id, seat);
  const seats = <SeatSwitch header={header} seat={seat} />;
  const toMatch = <Button href={`/match/${header.id}`}>Go to the match</Button>;

  if (error?.status === 409) {
    return (
      <Notice title="Still being played" mood="asleep">
        <p role="status">The review begins here as soon as the match ends.</p>
        {toMatch}
      </Notice>
    );
  }
  if (error && !(mayPass(error) && review?.grades.length)) {
    return (
      <Notice title={mayPass(error) ? "The review is waiting" : "No review here"}>
        <p role="alert">{sentence(error.message)}</p>
        {mayPass(error) ? <p class="faint">It goes on by itself.</p> : toMatch}
      </Notice>
    );
  }
  if (!review) return <Loading />;
  if (review.grades.length > 0) {
    return (
      <Desk header={header} seat={seat} measure={measure} review={review} stalled={error !== null} seats={seats} />
    );
  }
  return (
    <Notice title={review.done ? "Nothing to grade" : "Grading the moves"} mood="asleep">
      {review.done ? (
        <p>This player made no move of their own.</p>
      ) : (
        <progress value={review.progress} aria-label="Grading" />
      )}
      {review.done && [seats, toMatch]}
    </Notice>
  );
}

/** @param {{ boot: ReviewBoot }} props */
export function ReviewPage({ boot }) {
  const { seats, you } = boot.header;
  const asked = wholeNumber(useQuery().seat);
  const firstPerson = Math.max(
    seats.findIndex(({ agent }) => agent === null),
    0,
  );
  const seat = asked !== null && asked < seats.length ? asked : (you ?? firstPerson);
  return <SeatReview key={seat} boot={boot} seat={seat} />;
}
