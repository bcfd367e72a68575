/** What the server calls a person or a bot who has no name. Nobody can choose these. */
const UNNAMED = ["Player", "Bot"];

/**
 * A name, which links to its player's page. One in a right-to-left script leaves the words around it in order.
 * @param {{ name: string, player?: string | null, bot?: boolean }} props
 */
export function PlayerName({ name, player, bot }) {
  const text = <bdi>{name}</bdi>;
  return (
    <span class="player-name">
      {player && !UNNAMED.includes(name) ? <a href={`/player/${player}`}>{text}</a> : text}
      {bot && <span class="tag">Bot</span>}
    </span>
  );
}
