import { useGame } from "../shell/context.js";
import { LiveBoard, PauseBoards } from "../shell/live-board.jsx";
import { EmbedFrame } from "./frame.jsx";

export function EmbedLive() {
  const { name, title } = useGame();
  return (
    <EmbedFrame title={`An agent plays ${title}, live`} href={`/watch/${name}`} controls={<PauseBoards short />}>
      <LiveBoard game={name} />
    </EmbedFrame>
  );
}
