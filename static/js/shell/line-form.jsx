import { useEffect, useId, useState } from "preact/hooks";
import { Button } from "./button.jsx";
import { Problem } from "./notice.jsx";

/** @import { Refusal } from "../net/api.js" */

/**
 * Sends one line of text, and shows why if it is refused.
 * @param {object} props
 * @param {string} props.label
 * @param {string} props.action
 * @param {string} [props.present] what the field holds before any typing, and after sending
 * @param {boolean} [props.focused]
 * @param {(text: string) => Promise<unknown>} props.onSend
 */
export function OneLineForm({ label, action, present = "", focused, onSend }) {
  const id = useId();
  const [typed, setTyped] = useState(/** @type {string | null} */ (null));
  const [sending, setSending] = useState(false);
  const [error, setError] = useState(/** @type {Refusal | null} */ (null));
  const text = typed ?? present;
  useEffect(() => {
    if (focused) document.getElementById(id)?.focus();
  }, [focused]);

  /** @param {Event} event */
  async function send(event) {
    event.preventDefault();
    if (sending) return;
    setSending(true);
    setError(null);
    await onSend(text).then(() => setTyped(null), setError);
    setSending(false);
  }

  return (
    <form class="nickname-form" onSubmit={send}>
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
      <Button submit disabled={sending}>
        {action}
      </Button>
      <Problem error={error} />
    </form>
  );
}
