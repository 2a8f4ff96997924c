// Running the engine in real time, in stretches short enough for the page to stay alive.

import { at, notify } from "./data.js";
import { readHall, writeHall } from "./hall.js";
import { inBattle, live, spare } from "./machine.js";
import { display } from "./screen.js";
import { playSound, TICK_MILLISECONDS } from "./sound.js";
import { autosave, readSlot, takeUpAutosave, writeSlot } from "./storage.js";

const SLICE_CYCLES = 500_000, LOADING_CYCLES = 1000, STRETCH_MILLISECONDS = 12, MOST_KEYS_AHEAD = 16;

export const game = {
  /** The engine wants a key. */
  waiting: false,
  /** Called whenever there is something new to show. */
  show() {},
};
/** @type {number[]} */
const typed = [];
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;
let savedTurn = -1;

/** Does what the engine asks, unless that is a key. Returns how many ticks it is then to wait. */
function serve(/** @type {number | string} */ asked) {
  if (asked === at.ASK_TICK) return 1;
  if (asked === at.ASK_SOUND) {
    playSound(live.a, live.x);
    return live.ram[at.pace] === at.PACE_FAST ? 0 : live.x;
  }
  if (asked === at.ASK_READ) live.a = readSlot(live.a);
  if (asked === at.ASK_WRITE) live.a = writeSlot(live.a);
  if (asked === at.ASK_PART && live.a < at.HALL_COPIES) readHall(live.a);
  if (asked === at.ASK_WRITE_PART) live.a = writeHall(live.a);
  if (asked === at.ASK_PATCH) {
    if (!live.a) display.patches = [];
    display.patches.push(live.read(at.patch, 5));
  }
  return 0;
}

/** @param {number} key */
function give(key) {
  live.a = key;
  live.ram.set(crypto.getRandomValues(new Uint8Array(2)), at.key_timer); // which does not count on sim
  game.waiting = display.atTitle = false;
}

/** Returns the milliseconds until the next stretch, or nothing if a key is wanted. */
function stretch() {
  for (const end = performance.now() + STRETCH_MILLISECONDS; performance.now() < end;) {
    live.ram[at.pending_key] ||= typed.shift() ?? at.KEY_NONE;
    const asked = live.run(SLICE_CYCLES), ticks = serve(asked);
    if (asked === at.ASK_KEY || (ticks && live.ram[at.turn] !== savedTurn)) {
      savedTurn = live.ram[at.turn];
      autosave();
    }
    if (ticks) return ticks * TICK_MILLISECONDS;
    if (asked !== at.ASK_KEY) continue;
    const early = live.ram[at.pending_key];
    live.ram[at.pending_key] = at.KEY_NONE;
    if (!early) return undefined;
    give(early);
  }
  return 0;
}

export function advance() {
  clearTimeout(timer);
  try {
    const delay = stretch();
    game.waiting = delay === undefined;
    if (!game.waiting) timer = setTimeout(advance, delay);
    game.show();
  } catch (error) {
    notify(`The game has stopped, and may be damaged (${error}). Reload the page to start again.`);
  }
}

/** @param {number} key */
export function press(key) {
  if (game.waiting) {
    give(key);
    advance();
  } else if (typed.length < MOST_KEYS_AHEAD) typed.push(key);
}

/** As any key does while the computer works, but with none left over for the next screen. */
export function hurry() {
  live.ram[at.halt_wanted] = 0x20;
}

/**
 * Goes on with a saved game, or says in the engine's words why not. The engine loads it on a copy of the machine,
 * as if from a slot, so that one which is refused leaves no trace.
 * @param {Uint8Array} saved
 */
export function openGame(saved) {
  spare.copy(live).ram[at.shell_stage] = at.NO_BATTLE;
  spare.ram[at.waiting_for_key] = spare.ram[at.pending_key] = 0;
  spare.enter(at.load_game);
  // In short steps, so that the copy has asked for nothing in the battle when it takes over.
  for (let read = false; !inBattle(spare);) {
    const asked = spare.run(LOADING_CYCLES);
    if (asked === at.ASK_KEY && read) {
      return notify(spare.text.slice(1, -1).join(" ").replace(/\s+/g, " ").trim());
    }
    if (asked === at.ASK_KEY) spare.a = at.KEY_RETURN;
    if (asked === at.ASK_READ) {
      spare.ram.fill(0, at.checkpoint, at.checkpoint + at.save_size);
      spare.ram.set(saved.subarray(0, at.save_size), at.checkpoint);
      [spare.a, read] = [at.STORAGE_OK, true];
    }
  }
  live.copy(spare);
  takeUpAutosave(saved);
  typed.length = 0;
  game.waiting = display.atTitle = false;
  notify("");
  advance();
}
