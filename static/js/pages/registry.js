/** @typedef {import("preact").FunctionComponent<{ boot: any }>} Page each says what its own `boot` holds */

/** @type {Record<string, () => Promise<Page>>} */
const PAGES = {
  bots: async () => (await import("../bots/page.jsx")).Bots,
  booth: async () => (await import("../booth/phone.jsx")).Phone,
  "booth-match": async () => (await import("../booth/match.jsx")).BoothMatch,
  "booth-screen": async () => (await import("../booth/screen.jsx")).BigScreen,
  class: async () => (await import("../challenges/class.jsx")).Class,
  classes: async () => (await import("../challenges/classes.jsx")).Classes,
  daily: async () => (await import("../challenges/dailies.jsx")).Dailies,
  day: async () => (await import("../challenges/daily.jsx")).Daily,
  designer: async () => (await import("../designer/designer.jsx")).Designer,
  "embed-error": async () => (await import("../embed/frame.jsx")).EmbedError,
  "embed-live": async () => (await import("../embed/live.jsx")).EmbedLive,
  "embed-match": async () => (await import("../embed/match.jsx")).EmbedMatch,
  "embed-position": async () => (await import("../embed/position.jsx")).EmbedPosition,
  error: async () => (await import("./status.jsx")).ErrorPage,
  home: async () => (await import("../home/page.jsx")).Home,
  invite: async () => (await import("../friends/invite.jsx")).Invite,
  lab: async () => (await import("../lab/pages.jsx")).Lab,
  labs: async () => (await import("../lab/pages.jsx")).Labs,
  leaderboard: async () => (await import("../players/leaderboard.jsx")).Leaderboard,
  match: async () => (await import("./match.jsx")).Match,
  play: async () => (await import("./play.jsx")).Play,
  player: async () => (await import("../players/profile.jsx")).PlayerPage,
  preparing: async () => (await import("./status.jsx")).Preparing,
  review: async () => (await import("../review/page.jsx")).ReviewPage,
  tour: async () => (await import("../tour/page.jsx")).Tour,
  train: async () => (await import("../train/page.jsx")).Train,
  try: async () => (await import("../challenges/try.jsx")).Try,
  versus: async () => (await import("./versus.jsx")).Versus,
  watch: async () => (await import("./watch.jsx")).Watch,
};

/**
 * A page downloads only its own code. The build reads the lines above, so that the server can name that code in advance.
 * @param {string} page
 */
export const loadPage = (page) => (PAGES[page] ?? PAGES.error)();
