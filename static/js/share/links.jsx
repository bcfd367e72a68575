import { Button } from "../shell/button.jsx";
import { copyText } from "../shell/messages.js";

/**
 * Under the address that others reach, which may not be the one in this browser.
 * @param {string} path
 */
export function inFull(path) {
  const page = document.querySelector('meta[property="og:url"]')?.getAttribute("content");
  // On the same host the browser knows better, since a proxy may have hidden HTTPS from the server.
  return new URL(path, page && new URL(page).host !== location.host ? page : location.href).href;
}

/** @param {string} path */
export const copyLink = (path) => copyText(inFull(path), "Link");

/**
 * Opens the device's share sheet. Closing it is a rejection too, but needs no way out.
 * @param {string} path
 */
export const sendLink = (path) =>
  navigator.share({ url: inFull(path) }).catch(({ name }) => name === "AbortError" || copyLink(path));

/**
 * On a phone a link goes to another app, and on a computer to the clipboard.
 * @param {string} path
 */
export const shareLink = (path) =>
  "share" in navigator && matchMedia("(pointer: coarse)").matches ? sendLink(path) : copyLink(path);

/** @param {{ path: string }} props */
export const ShareButton = ({ path }) => (
  <Button icon="link" onClick={() => shareLink(path)}>
    Share
  </Button>
);
