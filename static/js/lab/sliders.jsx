import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { setQuery } from "../shell/query.js";

/**
 * @typedef {object} Dial a number that lives in the address
 * @property {string} key
 * @property {string} title
 * @property {string} about
 * @property {number} usual
 * @property {number} min
 * @property {number} max
 * @property {number} step
 */

/**
 * Each dial's number. Anything unreadable is left for the server to refuse by name.
 * @param {Dial[]} dials
 * @param {Record<string, string | undefined>} query
 */
export const readDials = (dials, query) =>
  Object.fromEntries(dials.map(({ key, usual }) => [key, Number(query[key] ?? usual)]));

/** @param {{ dial: Dial, value: number }} props */
function Slider({ dial: { key, title, about, usual, min, max, step }, value }) {
  const id = useId();
  const box = useRef(/** @type {HTMLInputElement | null} */ (null));
  // Set only on a change, so that a running lab does not wipe what is being typed.
  useLayoutEffect(() => {
    if (box.current) box.current.valueAsNumber = Number.isFinite(value) ? value : Number.NaN;
  }, [value]);
  /** @param {Event & { currentTarget: HTMLInputElement }} event */
  function set({ currentTarget: { valueAsNumber } }) {
    if (!Number.isNaN(valueAsNumber)) setQuery({ [key]: valueAsNumber === usual ? null : valueAsNumber });
  }
  return (
    <div class="dial" title={about}>
      <label for={id}>{title}</label>
      <input id={id} type="range" min={min} max={max} step={step} value={value} onInput={set} />
      <input ref={box} type="number" step="any" aria-label={`${title}, as a number`} onChange={set} />
    </div>
  );
}

/** @param {{ dials: Dial[], values: Record<string, number> }} props */
export function Sliders({ dials, values }) {
  return (
    <section class="lab-panel dials" aria-label="Settings">
      {dials.map((dial) => (
        <Slider key={dial.key} dial={dial} value={values[dial.key]} />
      ))}
    </section>
  );
}
