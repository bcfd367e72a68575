import { useId } from "preact/hooks";
import { Button } from "../shell/button.jsx";
import { copyText } from "../shell/messages.js";

/** @param {{ label: string, text: string }} props */
export function CopyField({ label, text }) {
  const id = useId();
  return (
    <div class="copy-field">
      <label for={id}>{label}</label>
      <input id={id} type="text" readOnly value={text} onFocus={(event) => event.currentTarget.select()} />
      <Button onClick={() => copyText(text, label)}>
        Copy <span class="unseen">{label.toLowerCase()}</span>
      </Button>
    </div>
  );
}
