// Saved games in the browser's storage. A key names the scenario, its edition, and a slot or an automatic save.

import { at, button, decoded, encoded, facts, notify } from "./data.js";
import { inBattle, live, spare } from "./machine.js";

const SCENARIO_KEY = `hexpress/${facts.name}/`, EDITION_KEY = `${SCENARIO_KEY}${facts.edition}/`;

/** @typedef {{ game: string, turn: string, time: number }} Entry The saved game is in base64. */

/** @type {{ key: string, game: string } | undefined} This tab's automatic save, as it last wrote it. */
let own;
/** @type {Map<number, string | undefined>} The game in each slot, when the engine last read it. */
const slotsRead = new Map();
let troubled = false;

/** The game as it stood after the last order or step: that to which RESET returns on a real machine. */
export function sealedGame() {
  const offset = at.game_state - at.saved_game;
  spare.copy(live);
  if (live.ram[at.checkpoint_sound]) {
    spare.ram.copyWithin(at.game_state, at.checkpoint + offset, at.checkpoint + at.save_size);
  }
  spare.call(at.seal);
  return spare.read(at.saved_game, at.save_size);
}

/** The time of the game on `spare`, in its own words. */
function turnName() {
  spare.call(at.show_text);
  spare.ram[at.text_column] = spare.ram[at.text_row] = 0;
  spare.call(at.print_turn);
  return spare.text[0].trim();
}

/** @param {Uint8Array<ArrayBuffer>} game */
export function download(game) {
  const href = URL.createObjectURL(new Blob([game], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: `${facts.name}.sav` }).click();
}

/** @param {string} key @returns {Entry | undefined} */
function entryAt(key) {
  try {
    const { game, turn, time } = JSON.parse(localStorage.getItem(key) ?? "");
    return { game: encoded(decoded(game)), turn: String(turn), time: Number(time) };
  } catch {
    return undefined; // there is none, or storage is refused, which the next write will tell
  }
}

/** Returns a STORAGE result. @param {string} key @param {Entry} entry */
function store(key, entry) {
  try {
    localStorage.setItem(key, JSON.stringify(entry));
    if (troubled) notify("");
    troubled = false;
    return at.STORAGE_OK;
  } catch (error) {
    const full = error instanceof DOMException && error.name === "QuotaExceededError";
    const offer = button("Download the game", () => inBattle() && download(sealedGame()));
    const reason = full ? "The browser's storage is full" : "The browser refuses to store anything";
    if (!troubled) notify(`${reason}, so this game is NOT saved.`, offer);
    troubled = true;
    return full ? at.STORAGE_FULL : at.STORAGE_PROTECTED;
  }
}

/** Whether a game has this page's rules and state, as another edition's may. @param {Uint8Array} game */
function fits(game) {
  const crc = game.subarray(at.save_rules_crc - at.saved_game).slice(0, 4);
  return game[at.save_state_version - at.saved_game] === at.STATE_VERSION &&
    facts.crcs.includes(crc.reduceRight((sum, byte) => 256 * sum + byte, 0));
}

/** All the games of this scenario, in any edition, with the latest first. */
export function storedGames() {
  /** @type {string[]} */
  let keys = [];
  try {
    keys = Object.keys(localStorage).filter((key) => key.startsWith(SCENARIO_KEY));
  } catch { /* as in entryAt */ }
  return keys.flatMap((key) => {
    const entry = entryAt(key), slot = key.match(/\/slot(\d)$/)?.[1];
    return entry ? [{ ...entry, key, slot, fits: fits(decoded(entry.game)) }] : [];
  }).sort((first, second) => second.time - first.time);
}

/** The one that Continue goes on with, and the engine's load menu. */
export const latestAutosave = () => storedGames().find((each) => each.fits && !each.slot);

const newKey = () => `${EDITION_KEY}auto${crypto.getRandomValues(new Uint32Array(2)).join("-")}`;

/** The next automatic save is of another game, and must not replace the last. */
export function leaveAutosave() {
  own = undefined;
}

/** Has the next automatic save replace this game, if it is one of this edition. @param {Uint8Array} loaded */
export function takeUpAutosave(loaded) {
  const game = encoded(loaded);
  own = storedGames().find((each) => each.key.startsWith(`${EDITION_KEY}auto`) && each.game === game);
}

/** A tab replaces only what it wrote or loaded. If another has played on from there, each gets a save of its own. */
export function autosave() {
  if (!inBattle()) return leaveAutosave();
  if (!live.ram[at.autosave_on]) return;
  const sealed = sealedGame(), game = encoded(sealed);
  if (!own || entryAt(own.key)?.game !== own.game) takeUpAutosave(sealed);
  if (own?.game === game) return;
  const key = own?.key ?? newKey();
  if (store(key, { game, turn: turnName(), time: Date.now() }) === at.STORAGE_OK) own = { key, game };
}

/** Whether another tab has changed this one's automatic save. @param {StorageEvent} event */
export const isOverwritten = (event) => event.key === own?.key && event.newValue !== null;

/** read_save of asm/core/machine.inc. @param {number} slot */
export function readSlot(slot) {
  const game = (slot === at.AUTOSAVE_SLOT ? latestAutosave() : entryAt(`${EDITION_KEY}slot${slot}`))?.game;
  slotsRead.set(slot, game);
  leaveAutosave();
  if (game === undefined) return at.STORAGE_EMPTY;
  live.ram.set(decoded(game).subarray(0, at.save_size), at.checkpoint);
  return at.STORAGE_OK;
}

/** write_save. A game that came after the engine looked, so that the player was not asked, is kept. */
export function writeSlot(/** @type {number} */ slot) {
  const key = `${EDITION_KEY}slot${slot}`, there = entryAt(key);
  troubled = false; // so that a failure is told again
  const kept = there && there.game !== slotsRead.get(slot) ? store(newKey(), there) : at.STORAGE_OK;
  return kept || store(key, { game: encoded(sealedGame()), turn: turnName(), time: Date.now() });
}
