import { useEffect, useState } from "preact/hooks";
import { Button, Switch } from "../shell/button.jsx";
import { useKeys } from "../shell/input.js";
import { setQuery, useQuery } from "../shell/query.js";

/** @import { ComponentChildren } from "preact" */

/**
 * @typedef {object} Stride how far one step goes
 * @property {string} value its name in the address
 * @property {string} title
 * @property {number} ms between steps while running
 * @property {boolean} [usual] if not the first
 */

/**
 * Step, run and reset. A run takes its next step only once the last is on screen, so a busy server slows it down.
 * @param {object} props
 * @param {Stride[]} props.strides
 * @param {object | null} props.shown the answer on screen, or null while a newer one is awaited
 * @param {boolean} props.atStart
 * @param {boolean} props.atEnd
 * @param {(stride: string) => void} props.onStep
 * @param {(stride: string) => void} props.onBack
 * @param {() => void} props.onReset
 * @param {ComponentChildren} [props.children] more buttons
 */
export function Transport({ strides, shown, atStart, atEnd, onStep, onBack, onReset, children }) {
  const query = useQuery();
  const usual = strides.find((each) => each.usual) ?? strides[0];
  const stride = strides.find(({ value }) => value === query.step) ?? usual;
  const [running, setRunning] = useState(false);

  useEffect(() => {
    if (atEnd) return setRunning(false);
    if (!running || !shown) return;
    const timer = setTimeout(onStep, stride.ms, stride.value);
    return () => clearTimeout(timer);
  }, [running, shown, stride, atEnd]);

  /** @type {(blocked: boolean, act: (stride: string) => void) => () => void} */
  const byHand = (blocked, act) => () => {
    setRunning(false);
    if (!blocked) act(stride.value);
  };
  const [step, back, reset] = [byHand(atEnd, onStep), byHand(atStart, onBack), byHand(atStart, onReset)];
  function toggle() {
    if (!running && !atEnd) onStep(stride.value);
    setRunning(!running && !atEnd);
  }
  useKeys({ KeyN: step, KeyB: back, KeyP: toggle, KeyR: reset });

  return (
    <div class="lab-transport">
      <div class="actions">
        <Button icon="unwind" label="Reset" disabled={atStart} onClick={reset} />
        <Button icon="back" label="Step back" disabled={atStart} onClick={back} />
        <Button icon="forward" disabled={atEnd} onClick={step}>
          Step
        </Button>
        <Button look="primary" icon={running ? "pause" : "play"} disabled={atEnd} onClick={toggle}>
          {running ? "Pause" : "Run"}
        </Button>
        {children}
      </div>
      <Switch
        small
        label="Size of a step"
        choices={strides}
        value={stride.value}
        onPick={(value) => setQuery({ step: value === usual.value ? null : value })}
      />
    </div>
  );
}
