import { useRef } from "preact/hooks";
import { Button } from "./button.jsx";

/** @import { ButtonProps } from "./button.jsx" */

/**
 * @param {Blob} file
 * @param {string} name
 */
export function saveFile(file, name) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href));
}

/** @param {ButtonProps & { accept: string, onFile: (file: File) => Promise<unknown> }} props */
export function FileButton({ accept, onFile, ...button }) {
  const picker = useRef(/** @type {HTMLInputElement | null} */ (null));
  /** @param {HTMLInputElement} input */
  async function open(input) {
    if (input.files?.[0]) await onFile(input.files[0]);
    // Otherwise choosing the same file again, once it is mended, would change nothing.
    input.value = "";
  }
  return (
    <>
      <Button icon="upload" {...button} onClick={() => picker.current?.click()} />
      <input ref={picker} type="file" accept={accept} hidden onChange={(event) => open(event.currentTarget)} />
    </>
  );
}
