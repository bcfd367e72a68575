import { useAnswer } from "../net/answer.js";
import { fetchPosition } from "../net/api.js";
import { MiniBoard } from "../shell/board.jsx";
import { useGame } from "../shell/context.js";
import { link, useQuery } from "../shell/query.js";
import { changedOptions, parseSpec, shortSpec } from "../shell/spec.js";
import { EmbedFrame, EmbedNotice } from "./frame.jsx";

/** It takes Play's settings, and leads there. A contest's position, which Play would change, adds its `spec`. */
export function EmbedPosition() {
  const game = useGame();
  const query = useQuery();
  const { position } = query;
  const spec = parseSpec(query.spec ?? "").name === game.name ? query.spec : undefined;
  const { value, error } = useAnswer(fetchPosition, { game: spec ?? shortSpec(game, query), position });
  if (!value) return <EmbedNotice error={error?.message} />;
  const href = link(`/play/${game.name}`, { ...changedOptions(game.options, query), position });
  const invitation = (
    <a class="embed-caption" href={href} target="_blank" rel="noopener">
      Play from here
    </a>
  );
  return (
    <EmbedFrame title={`A ${game.title} position`} href={href} controls={invitation}>
      <div class="embed-boards" style={{ "--aspect": game.ui.aspect(value.board.view) }}>
        <div class="embed-boards-fit">
          <MiniBoard view={value.board.view} />
        </div>
      </div>
    </EmbedFrame>
  );
}
