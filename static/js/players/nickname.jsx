import { OneLineForm } from "../shell/line-form.jsx";
import { announce } from "../shell/messages.js";
import { chooseName, useMe } from "./me.js";

/**
 * Chooses or changes the visitor's nickname. It is a form, so it cannot stand inside another.
 * @param {{ label?: string, action?: string, focused?: boolean, onSaved?: (name: string) => void }} props
 */
export function NicknameForm({ label = "Nickname", action = "Save", focused, onSaved }) {
  const me = useMe();

  /** @param {string} text */
  async function save(text) {
    const name = await chooseName(text);
    announce(`Your nickname is ${name}.`);
    onSaved?.(name);
  }

  return <OneLineForm label={label} action={action} present={me?.name ?? ""} focused={focused} onSend={save} />;
}
