import { useId, useLayoutEffect, useState } from "preact/hooks";
import { Button } from "../../shell/button.jsx";
import { PAGE_KEYS } from "../../shell/input.js";
import { toast } from "../../shell/messages.js";
import { BoundKeys } from "./deck.jsx";
import { ACTIONS, bind, DEFAULTS, KEYS, keyName, setHandling, useHandling } from "./handling.js";

/** @import { Key } from "./shapes" */

const RATES = /** @type {const} */ ([
  { name: "delay", title: "Repeat delay (DAS)", least: 50, most: 300 },
  { name: "repeat", title: "Repeat every (ARR)", least: 0, most: 100 },
  { name: "softDrop", title: "Soft drop, a row every", least: 0, most: 100 },
]);

/** @param {{ rate: (typeof RATES)[number] }} props */
function Rate({ rate: { name, title, least, most } }) {
  const id = useId();
  const ms = useHandling()[name];
  const words = ms === 0 ? "instant" : `${ms} ms`;
  return (
    <div class="rate">
      <label for={id}>{title}</label>
      <span class="faint">{words}</span>
      <input
        id={id}
        type="range"
        min={least}
        max={most}
        value={ms}
        aria-valuetext={words}
        onInput={(event) => setHandling({ [name]: event.currentTarget.valueAsNumber })}
      />
    </div>
  );
}

/** The keys and how they repeat. A change applies at once. */
export function Settings() {
  const [binding, setBinding] = useState(/** @type {Key | null} */ (null));

  useLayoutEffect(() => {
    if (!binding) return;
    /** @param {KeyboardEvent} event */
    const capture = (event) => {
      setBinding(null);
      if (event.code === "Tab") return;
      event.preventDefault();
      event.stopImmediatePropagation();
      if (event.code === "Escape") return;
      const taken = Object.entries(PAGE_KEYS).find(([, code]) => code === event.code);
      if (taken) toast(`${keyName(event.code)} is the key for ${taken[0]}.`);
      else if (/^(Alt|Meta)/.test(event.code)) toast("That key belongs to the browser.");
      else bind(binding, event.code);
    };
    addEventListener("keydown", capture, true);
    return () => removeEventListener("keydown", capture, true);
  }, [binding]);

  return (
    <div class="handling">
      <div class="bindings with-keys">
        {KEYS.map((key) => (
          <button key={key} type="button" aria-pressed={binding === key} onClick={() => setBinding(key)}>
            {ACTIONS[key]} <span>{binding === key ? "Press a key" : <BoundKeys action={key} />}</span>
          </button>
        ))}
      </div>
      {RATES.map((rate) => (
        <Rate key={rate.name} rate={rate} />
      ))}
      <Button onClick={() => setHandling(DEFAULTS)}>Reset the controls</Button>
    </div>
  );
}
