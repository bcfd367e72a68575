import { useState } from "preact/hooks";
import { useAnswer } from "../net/answer.js";
import { fetchExport, fetchPosition, respond } from "../net/api.js";
import { Button, Switch } from "../shell/button.jsx";
import { useGame } from "../shell/context.js";
import { Dialog } from "../shell/dialog.jsx";
import { saveFile } from "../shell/files.jsx";
import { number } from "../shell/format.js";
import { Problem } from "../shell/notice.jsx";
import { link, useQuery } from "../shell/query.js";
import { changedOptions, parseSpec } from "../shell/spec.js";
import { CopyField } from "./copy-field.jsx";
import { inFull } from "./links.jsx";

/** @import { Refusal } from "../net/api.js" */
/** @import { Header, Place } from "../net/protocol" */

/** @typedef {{ header: Header, place: Place, move: number, withheld: boolean }} Props */

const THEMES = [
  { title: "Reader's theme", value: "" },
  { title: "Light", value: "light" },
  { title: "Dark", value: "dark" },
];

/** @param {Props} props */
function EmbedCode({ header, place, move, withheld }) {
  const game = useGame();
  const [what, setWhat] = useState("match");
  const [theme, setTheme] = useState("");
  const position = useAnswer(fetchPosition, what === "position" ? place : null);
  const options = changedOptions(game.options, parseSpec(header.solo_game).options);
  const spec = header.game === header.solo_game ? null : header.game;
  const path =
    what === "position"
      ? link(`/embed/position/${game.name}`, { ...options, spec, theme, position: position.value?.text })
      : link(`/embed/match/${header.id}`, { theme, ...(what === "move" ? { move } : { autoplay: 1 }) });
  const choices = [
    { title: "Whole match", value: "match" },
    { title: "From this move", value: "move" },
    ...(withheld ? [] : [{ title: "This position", value: "position" }]),
  ];
  const source = inFull(path).replaceAll("&", "&amp;");
  const code = `<iframe src="${source}" width="600" height="420" style="border:0;max-width:100%" loading="lazy" title="${game.title} on Qcade"></iframe>`;
  return (
    <div class="share-group">
      <CopyField label="Embed code" text={what === "position" && !position.fresh ? "" : code} />
      <Switch label="What to embed" small choices={choices} value={what} onPick={setWhat} />
      <Switch label="Theme" small choices={THEMES} value={theme} onPick={setTheme} />
      <Problem {...position} />
    </div>
  );
}

/**
 * Fetched rather than linked, so that a refusal is a remark instead of a page.
 * @param {{ header: Header }} props
 */
function Downloads({ header: { id } }) {
  const [drawing, setDrawing] = useState(false);
  const [error, setError] = useState(/** @type {Refusal | null} */ (null));
  /**
   * @param {Promise<Blob>} file
   * @param {string} extension
   */
  function save(file, extension) {
    setError(null);
    return file.then((blob) => saveFile(blob, `qcade-${id}.${extension}`), setError);
  }
  async function saveGif() {
    setDrawing(true);
    await save(
      respond(`/match/${id}/replay.gif`).then((answer) => answer.blob()),
      "gif",
    );
    setDrawing(false);
  }
  return (
    <div class="share-group">
      <div class="actions">
        <Button icon="download" disabled={drawing} onClick={saveGif}>
          {drawing ? "Drawing…" : "Save as a GIF"}
        </Button>
        <Button icon="download" onClick={() => save(fetchExport(id), "json")}>
          Export the match
        </Button>
      </div>
      <Problem error={error} />
    </div>
  );
}

/**
 * Every way to take a match elsewhere. It is of the move that was on screen when it opened.
 * @param {Props} props
 */
export function Share(props) {
  const [shared, setShared] = useState(/** @type {Props | null} */ (null));
  const { board, seat, coach, opinion, tuned } = useQuery();
  const page = `/match/${props.header.id}`;
  return (
    <>
      <Button icon="link" onClick={() => setShared(props)}>
        Share
      </Button>
      {shared && (
        <Dialog title="Share this match" onClose={() => setShared(null)}>
          <div class="share">
            <CopyField label="Link" text={inFull(page)} />
            <CopyField
              label={`Link to move ${number(shared.move)}`}
              text={inFull(link(page, { move: shared.move, board, seat, coach, opinion, tuned }))}
            />
            <EmbedCode {...shared} />
            <Downloads header={shared.header} />
          </div>
        </Dialog>
      )}
    </>
  );
}
