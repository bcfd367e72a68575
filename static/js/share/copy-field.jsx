import { useId, useRef } from "preact/hooks";
import { Button } from "../shell/button.jsx";
import { toast } from "../shell/messages.js";

/**
 * Text to take away. It stays in view, since a page served over plain HTTP has no clipboard to write to.
 * @param {{ label: string, text: string }} props
 */
export function CopyField({ label, text }) {
  const id = useId();
  const field = useRef(/** @type {HTMLInputElement | null} */ (null));
  async function copy() {
    field.current?.focus();
    field.current?.select();
    try {
      await navigator.clipboard.writeText(text);
      toast("Copied");
    } catch {
      toast(document.execCommand("copy") ? "Copied" : "It is selected, ready for you to copy.");
    }
  }
  return (
    <div class="copy-field">
      <label for={id}>{label}</label>
      <input id={id} ref={field} type="text" readOnly value={text} onFocus={(event) => event.currentTarget.select()} />
      <Button onClick={copy}>
        Copy <span class="unseen">{label.toLowerCase()}</span>
      </Button>
    </div>
  );
}
