import { recall, remember } from "./storage.js";

/** @import { GameUi } from "../games/game" */

const root = document.documentElement;
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const prefersStill = matchMedia("(prefers-reduced-motion: reduce)");
let chosen = recall("theme");

/** Fires "change" when the theme does; canvases repaint on it. */
export const theme = new EventTarget();

export const isDark = () => (chosen ? chosen === "dark" : prefersDark.matches);

export const reducedMotion = () => prefersStill.matches;

function applyTheme() {
  root.dataset.theme = isDark() ? "dark" : "light";
  theme.dispatchEvent(new Event("change"));
}

export function startTheme() {
  prefersDark.addEventListener("change", applyTheme);
  applyTheme();
}

/**
 * For this page alone, as an embed's host asks.
 * @param {"light" | "dark"} name
 */
export function imposeTheme(name) {
  chosen = name;
  applyTheme();
}

export function toggleTheme() {
  chosen = isDark() ? "light" : "dark";
  remember("theme", chosen);
  applyTheme();
}

/**
 * The style that gives an element and its children a game's accent.
 * @param {GameUi} ui
 */
export const accentOf = ({ accent }) => ({ "--accent": `light-dark(${accent.light}, ${accent.dark})` });
