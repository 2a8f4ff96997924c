// The sim machine of asm/machines/sim/, on the runner's module.

import { at, decoded, facts, notify, unpacked } from "./data.js";

// The registers follow the RAM, as in pipeline/machines/sim/processor.py.
const CYCLES_LEFT = 0x10000, PC = 0x10008, A = 0x1000a, X = 0x1000b, Y = 0x1000c, S = 0x1000d, END = 0x10010;
const STACK = 0x100;
const MOST_CYCLES = 20_000_000; // of a routine that the page calls

class Machine {
  /** @param {WebAssembly.Instance} instance */
  constructor({ exports }) {
    const { buffer } = /** @type {WebAssembly.Memory} */ (exports.memory);
    this.go = /** @type {() => void} */ (exports.run);
    this.ram = new Uint8Array(buffer, 0, END);
    this.words = new DataView(buffer);
    this.atRest = false; // it has asked for something, and so is not in the middle of a change
  }

  get a() {
    return this.ram[A];
  }

  set a(value) {
    this.ram[A] = value;
  }

  get x() {
    return this.ram[X];
  }

  /** @param {number} address */
  word(address) {
    return this.words.getUint16(address, true);
  }

  /** @param {number} address @param {number} count */
  read(address, count) {
    return this.ram.slice(address, address + count);
  }

  /** Where wait_key will return to. Below that on the stack lie X, Y and its call of read_key. */
  get keyTaker() {
    return this.word(STACK + this.ram[S] + 5) + 1;
  }

  /** The screen's rows. */
  get text() {
    const screen = this.read(at.text_screen, at.TEXT_ROWS * at.TEXT_COLUMNS).map((code) =>
      code & ~at.INVERSE
    );
    const all = String.fromCharCode(...screen);
    return Array.from(
      { length: at.TEXT_ROWS },
      (_, y) => all.slice(y * at.TEXT_COLUMNS, (y + 1) * at.TEXT_COLUMNS),
    );
  }

  /** @param {Machine} other */
  copy(other) {
    this.ram.set(other.ram);
    return this;
  }

  /** Has the next run begin with a routine. @param {number} routine */
  enter(routine) {
    this.ram[S] -= 2;
    this.words.setUint16(STACK + this.ram[S] + 1, at.host_return - 1, true);
    this.words.setUint16(PC, routine, true);
  }

  /**
   * Runs until the engine asks for something. A part of the disk it gets at once.
   * @param {number} cycles
   * @returns {number | "busy" | "returned"} What it asks, as in sim.inc.
   */
  run(cycles) {
    this.words.setBigInt64(CYCLES_LEFT, BigInt(cycles), true);
    this.go();
    const pc = this.word(PC);
    this.atRest = pc === at.ask_host;
    if (pc === at.host_return) return "returned";
    if (pc === at.ask_host && this.ram[Y] !== at.ASK_FAULT) {
      this.words.setUint16(PC, pc + 1, true);
      if (this.ram[Y] === at.ASK_PART) this.ram.set(decoded(facts.parts[this.a]), this.word(at.target));
      return this.ram[Y];
    }
    if (pc !== at.ask_host && this.words.getBigInt64(CYCLES_LEFT, true) < 0) return "busy";
    throw new Error(`the engine is at fault at address ${pc}`);
  }

  /** Runs a routine that asks for nothing. @param {number} routine */
  call(routine) {
    this.enter(routine);
    if (this.run(MOST_CYCLES) !== "returned") throw new Error(`the routine at ${routine} does not return`);
  }
}

const compiled = await WebAssembly.compile(await unpacked("module")).catch((error) => {
  notify("This browser is too old for the game, which needs WebAssembly with tail calls.");
  throw error;
});
const newMachine = async () => new Machine(await WebAssembly.instantiate(compiled));

/** The game itself. */
export const live = await newMachine();
/** For copies of it, so that what the page asks of the engine cannot change the game. The whole map has its own. */
export const spare = await newMachine(), surveyor = await newMachine();

live.ram.set(await unpacked("ram"));
live.ram[at.ticks_wanted] = live.ram[at.host_autosaves] = 1;
live.enter(at.machine_start);

export const inBattle = (machine = live) => machine.ram[at.shell_stage] === at.IN_BATTLE;
