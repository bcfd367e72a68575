import { recall, remember } from "./storage.js";

/**
 * @typedef {object} Note
 * @property {number} pitch semitones above middle C
 * @property {number} ms
 * @property {number} [after] delay in milliseconds
 * @property {number} [volume] from 0 to 1
 */

const MIDDLE_C_HZ = 261.63;
const LOUDEST = 0.16;

let muted = recall("muted") === "true";
/** @type {AudioContext | undefined} */
let audio;

export const isMuted = () => muted;

export function toggleMute() {
  muted = !muted;
  remember("muted", String(muted));
}

/**
 * Notes one after another.
 * @param {number[]} pitches
 * @returns {Note[]}
 */
export const tune = (pitches) => pitches.map((pitch, index) => ({ pitch, ms: 260, after: index * 95 }));

/** @param {Note[]} notes */
export function playNotes(notes) {
  // Browsers refuse sound until the visitor has touched the page.
  if (muted || notes.length === 0 || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  if (audio.state === "suspended") audio.resume();
  for (const { pitch, ms, after = 0, volume = 1 } of notes) {
    const start = audio.currentTime + after / 1000;
    const end = start + ms / 1000;
    const voice = new OscillatorNode(audio, { type: "triangle", frequency: MIDDLE_C_HZ * 2 ** (pitch / 12) });
    const envelope = new GainNode(audio, { gain: 0 });
    envelope.gain.setValueAtTime(0, start);
    envelope.gain.linearRampToValueAtTime(LOUDEST * volume, start + 0.006);
    envelope.gain.exponentialRampToValueAtTime(0.0001, end);
    voice.connect(envelope).connect(audio.destination);
    voice.start(start);
    voice.stop(end);
  }
}
