import { useEffect, useId, useState } from "preact/hooks";
import { useErrand } from "../net/errand.js";
import { Button } from "./button.jsx";
import { Problem } from "./notice.jsx";

/**
 * Sends one line of text, and shows why if it is refused.
 * @param {object} props
 * @param {string} props.label
 * @param {string} props.action
 * @param {string} [props.present] what the field holds before any typing, and after sending
 * @param {"primary"} [props.look] of its button
 * @param {boolean} [props.focused]
 * @param {(text: string) => Promise<unknown>} props.onSend
 */
export function OneLineForm({ label, action, present = "", look, focused, onSend }) {
  const id = useId();
  const [typed, setTyped] = useState(/** @type {string | null} */ (null));
  const { run, running, error } = useErrand();
  const text = typed ?? present;
  useEffect(() => {
    if (focused) document.getElementById(id)?.focus();
  }, [focused]);

  /** @param {Event} event */
  function send(event) {
    event.preventDefault();
    run(() => onSend(text).then(() => setTyped(null)));
  }

  return (
    <form class="line-form" onSubmit={send}>
      <label for={id}>{label}</label>
      <input
        id={id}
        type="text"
        dir="auto"
        required
        autofocus={focused}
        maxLength={200}
        autocomplete="off"
        spellcheck={false}
        aria-invalid={error !== null}
        value={text}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
      <Button look={look} submit disabled={running}>
        {action}
      </Button>
      <Problem error={error} />
    </form>
  );
}
