import { useState } from "preact/hooks";
import { importMatch } from "../net/api.js";
import { FileButton } from "../shell/files.jsx";
import { sentence } from "../shell/format.js";

export function Importer() {
  const [problem, setProblem] = useState("");

  /** @param {File} file */
  function open(file) {
    setProblem("");
    return importMatch(file).then(
      (id) => location.assign(`/match/${id}`),
      (error) => setProblem(`${file.name} could not be opened. ${sentence(error.message)}`),
    );
  }

  return (
    <div class="importer">
      <FileButton look="quiet" accept=".json,application/json" onFile={open}>
        Import a match file
      </FileButton>
      {problem && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
    </div>
  );
}
