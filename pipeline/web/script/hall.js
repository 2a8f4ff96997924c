// Keeping the Hall of Valor, which all editions of a scenario share. The engine ranks it, checks it and shows it.

import { at, decoded, encoded, facts, notify } from "./data.js";
import { live } from "./machine.js";

const HALL_KEY = `hexpress/${facts.name}/hall`;

/** The browser writes whole or not at all, so it stores only the first of the engine's two copies. */
let secondCopy = "", isTold = false;

/** After the engine has got this edition's empty hall, gives it the stored one. @param {number} copy */
export function readHall(copy) {
  try {
    const text = copy ? secondCopy : localStorage.getItem(HALL_KEY) ?? "";
    live.ram.set(decoded(text).subarray(0, at.HALL_LENGTH), live.word(at.target));
  } catch { /* It is no hall, or storage is refused, which the next write will tell. */ }
}

/** write_part of asm/core/machine.inc. @param {number} copy */
export function writeHall(copy) {
  const text = encoded(live.read(at.checkpoint, at.HALL_LENGTH));
  try {
    if (copy) secondCopy = text;
    else localStorage.setItem(HALL_KEY, text);
    if (isTold) notify("");
    isTold = false;
    return at.STORAGE_OK;
  } catch {
    notify("The browser's storage is full or refused, so your result is NOT kept.");
    isTold = true;
    return at.STORAGE_FAILED;
  }
}
