import { useEffect, useState } from "preact/hooks";
import { Icon } from "./icon.jsx";
import { toggleTheme } from "./theme.js";

/** @import { ComponentChildren, RefObject } from "preact" */
/** @import { IconName } from "./icon.jsx" */

/**
 * @typedef {object} ButtonProps
 * @property {IconName} [icon]
 * @property {string} [label] the name of a button that shows only an icon
 * @property {"primary" | "quiet" | "danger"} [look]
 * @property {string} [href] makes it a link
 * @property {boolean} [submit]
 * @property {boolean} [disabled]
 * @property {() => void} [onClick]
 * @property {ComponentChildren} [children]
 */

const CONFIRM_MS = 3000;

/** @param {ButtonProps} props */
export function Button({ icon, label, look, href, submit, disabled, onClick, children }) {
  const shared = { class: `button ${look ?? ""}`, "aria-label": label, title: label };
  const content = [icon && <Icon name={icon} />, children];
  if (href) {
    return (
      <a {...shared} href={href}>
        {content}
      </a>
    );
  }
  // A button that is really disabled would drop the keyboard's focus.
  return (
    <button
      {...shared}
      type={submit ? "submit" : "button"}
      aria-disabled={disabled}
      onClick={disabled ? undefined : onClick}
    >
      {content}
    </button>
  );
}

/**
 * A button that asks for a second press before doing something that cannot be undone.
 * @param {ButtonProps & { question: string, needed?: boolean }} props
 */
export function ConfirmButton({ question, needed = true, onClick, ...props }) {
  const [asking, setAsking] = useState(false);
  useEffect(() => {
    if (!asking) return;
    const timer = setTimeout(() => setAsking(false), CONFIRM_MS);
    return () => clearTimeout(timer);
  }, [asking]);

  const press = () => {
    setAsking(needed && !asking);
    if (asking || !needed) onClick?.();
  };
  return (
    <Button {...props} look={asking ? "danger" : props.look} onClick={press}>
      {asking ? question : props.children}
    </Button>
  );
}

export const ThemeButton = () => (
  <Button look="quiet" icon="theme" label="Switch between light and dark" onClick={toggleTheme} />
);

/** @param {{ of?: RefObject<HTMLElement | null> }} props without one, the whole page */
export function FullScreenButton({ of }) {
  const toggle = () =>
    document.fullscreenElement
      ? document.exitFullscreen()
      : (of?.current ?? document.documentElement).requestFullscreen();
  return document.fullscreenEnabled && <Button look="quiet" icon="expand" label="Full screen" onClick={toggle} />;
}

/**
 * A row of buttons, of which at most one is pressed.
 * @template T
 * @param {object} props
 * @param {string} props.label
 * @param {{ title: string, value: T }[]} props.choices
 * @param {T | undefined} props.value
 * @param {(value: T) => void} props.onPick
 * @param {boolean} [props.small]
 */
export function Switch({ label, choices, value, onPick, small }) {
  return (
    <fieldset class={`switch ${small ? "presets" : ""}`} aria-label={label}>
      {choices.map((choice) => (
        <button
          key={choice.title}
          type="button"
          aria-pressed={choice.value === value}
          onClick={() => onPick(choice.value)}
        >
          {choice.title}
        </button>
      ))}
    </fieldset>
  );
}
