import { Button } from "../shell/button.jsx";
import { link } from "../shell/query.js";

/**
 * Leads to the review of a finished match: of this seat, or else the visitor's own.
 * @param {{ match: string, seat?: number }} props
 */
export const ReviewButton = ({ match, seat }) => (
  <Button icon="curve" href={link(`/review/${match}`, { seat })}>
    Review
  </Button>
);
