import { Icon } from "../shell/icon.jsx";

/** @import { GameSummary } from "../net/protocol" */
/** @import { IconName } from "../shell/icon.jsx" */

/** @type {{ href: string, icon: IconName, title: string, pitch: string, needs?: string }[]} */
const DOORS = [
  { href: "/daily", icon: "calendar", title: "Daily challenge", pitch: "The same game for everyone, and one try." },
  { href: "/leaderboard", icon: "trophy", title: "Leaderboard", pitch: "People and agents on one scale. No sign-up." },
  { href: "/class", icon: "people", title: "Class link", pitch: "One challenge for a group, with live results." },
  { href: "/bots", icon: "code", title: "Your own bot", pitch: "Ten lines of Python take a seat in any game." },
  { href: "/lab", icon: "flask", title: "The lab", pitch: "Worlds small enough to see every number." },
  {
    href: "/designer",
    icon: "edit",
    title: "Design a level",
    pitch: "Draw one, and bots tell you how hard it is.",
    needs: "match3",
  },
];

/** @param {{ games: GameSummary[] }} props */
export function Doors({ games }) {
  const open = DOORS.filter(({ needs }) => !needs || games.some(({ name }) => name === needs));
  return (
    <nav class="doors" aria-label="More to do">
      {open.map(({ href, icon, title, pitch }) => (
        <a key={href} href={href}>
          <Icon name={icon} />
          <strong>{title}</strong> <span>{pitch}</span>
        </a>
      ))}
    </nav>
  );
}
