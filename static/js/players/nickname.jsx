import { useId, useState } from "preact/hooks";
import { Button } from "../shell/button.jsx";
import { announce } from "../shell/messages.js";
import { Problem } from "../shell/notice.jsx";
import { chooseName, useMe } from "./me.js";

/** @import { Refusal } from "../net/api.js" */

/**
 * Chooses or changes the visitor's nickname. It is a form, so it cannot stand inside another.
 * @param {{ label?: string, action?: string, focused?: boolean, onSaved?: (name: string) => void }} props
 */
export function NicknameForm({ label = "Nickname", action = "Save", focused, onSaved }) {
  const id = useId();
  const me = useMe();
  const [typed, setTyped] = useState(/** @type {string | null} */ (null));
  const [saving, setSaving] = useState(false);
  const [error, setError] = useState(/** @type {Refusal | null} */ (null));
  const text = typed ?? me?.name ?? "";

  /** @param {Event} event */
  async function save(event) {
    event.preventDefault();
    if (saving) return;
    setSaving(true);
    setError(null);
    const name = await chooseName(text).catch(setError);
    setSaving(false);
    if (!name) return;
    setTyped(null);
    announce(`Your nickname is ${name}.`);
    onSaved?.(name);
  }

  return (
    <form class="nickname-form" onSubmit={save}>
      <label for={id}>{label}</label>
      <input
        id={id}
        type="text"
        dir="auto"
        required
        autofocus={focused}
        maxLength={200}
        autocomplete="nickname"
        spellcheck={false}
        aria-invalid={error !== null}
        value={text}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
      <Button submit disabled={saving}>
        {action}
      </Button>
      <Problem error={error} />
    </form>
  );
}
