import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "./button.jsx";

/** @import { ComponentChildren } from "preact" */

/** @param {{ title: string, tools?: ComponentChildren, onClose: () => void, children: ComponentChildren }} props */
export function Dialog({ title, tools, onClose, children }) {
  const dialog = useRef(/** @type {HTMLDialogElement | null} */ (null));
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-label={title} onClose={onClose}>
      <div class="dialog-head">
        <h2>{title}</h2>
        {tools}
        <Button look="quiet" icon="close" label="Close" onClick={() => dialog.current?.close()} />
      </div>
      {children}
    </dialog>
  );
}
