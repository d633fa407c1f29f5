// An RP2040 on rp2040js and an RP2350 on rp2350js, behind one face. rp2350js is a fork, with the same parts.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

import { StackMeter } from "./stack.mjs";
import * as thumb from "./thumb.mjs";

const require = createRequire(import.meta.url);
const FLASH_START = 0x10000000;
const ROM_TABLE = 0x14;
const SP = 13;
const BKPT = 0xbe00;
const BX_LR = 0x4770;

/**
 * @typedef {object} Chip
 * @property {typeof import("rp2040js")} library
 * @property {import("rp2040js").RP2040} mcu
 * @property {import("rp2040js").Simulator["clock"]} clock
 * @property {{waiting: boolean, eventRegistered: boolean}} core
 * @property {number} megahertz
 * @property {number} watchdog its address
 * @property {number} randomBit the address of the ring oscillator's
 * @property {() => void} advance runs at least one instruction, and none past the clock's next alarm
 * @property {StackMeter} stack
 * @property {() => number} misses of the flash cache
 *
 * @typedef {object} FlashChip Neither library can write flash, so the boot ROM's routines are replaced.
 * @property {(offset: number, count: number) => void} erase
 * @property {(offset: number, source: number, count: number) => void} program
 */

/** @type {(half: number) => string} */
const tagOf = (half) => String.fromCharCode(half & 255, half >> 8);

/**
 * @param {Uint8Array} flash
 * @param {FlashChip} flashChip
 * @param {string} romPath
 * @returns {Chip}
 */
function rp2040(flash, flashChip, romPath) {
  const NANOS_A_CYCLE = 8;
  const LONGEST_RUN_NANOS = 1e6;
  const stack = new StackMeter(0x20042000);
  /** @type {typeof import("rp2040js")} */
  const library = require("rp2040js");
  const { rp2040: mcu, clock } = new library.Simulator();
  const { core } = mcu;
  thumb.adopt(mcu);
  mcu.loadBootrom(new Uint32Array(new Uint8Array(readFileSync(romPath)).buffer));
  mcu.flash.set(flash);
  core.PC = FLASH_START;

  const { registers } = core;
  const nothing = () => {};
  const routines = {
    RE: () => flashChip.erase(registers[0], registers[1]),
    RP: () => flashChip.program(registers[0], registers[1], registers[2]),
    FC: thumb.cache.flush,
    IF: nothing,
    EX: nothing,
    CX: nothing,
  };
  const rom = new Uint16Array(mcu.bootrom.buffer);
  for (let entry = rom[ROM_TABLE / 2] / 2; rom[entry]; entry += 2) {
    const index = Object.keys(routines).indexOf(tagOf(rom[entry]));
    if (index >= 0) rom.set([BKPT | index, BX_LR], rom[entry + 1] >> 1);
  }
  mcu.onBreak = (index) => Object.values(routines)[index]?.();

  /** @param {number} lowest */
  const noteStack = (lowest) => stack.note(lowest, registers[SP], core.IPSR !== 0);

  function advance() {
    if (!core.interruptsUpdated) {
      const budget = Math.ceil(Math.min(clock.nanosToNextAlarm || Infinity, LONGEST_RUN_NANOS) / NANOS_A_CYCLE);
      const cycles = thumb.run(core, budget | 0);
      noteStack(thumb.stack.lowest);
      clock.tick(cycles * NANOS_A_CYCLE);
      if (cycles >= budget) return;
    }
    clock.tick(core.executeInstruction() * NANOS_A_CYCLE);
    noteStack(registers[SP]);
  }
  const meters = { stack, misses: () => thumb.cache.misses };
  return { library, mcu, clock, core, megahertz: 125, watchdog: 0x40058000, randomBit: 0x4006001c, advance, ...meters };
}

/**
 * Only the first core runs. Its cycle counts are rough, and it has no model of the flash cache.
 * @param {Uint8Array} flash
 * @param {FlashChip} flashChip
 * @returns {Chip}
 */
function rp2350(flash, flashChip) {
  const MEGAHERTZ = 150;
  const ARM_SECURE_FUNCTION = 4;
  const stack = new StackMeter(0x20082000);
  const library = require("rp2350js" + ""); // installed only when it is first used, so it has no types here
  const mcu = new library.RP2350({ coreArch: "arm" });
  const { clock, core: [core] } = mcu;
  const registers = core.regs.r;
  mcu.flash.set(flash);

  // An entry is a tag, some flags, and a halfword for each flag that is set.
  const rom = new Uint16Array(mcu.bootrom.buffer);
  /** @type {(flags: number) => number} */
  const count = (flags) => flags.toString(2).replaceAll("0", "").length;
  for (let entry = rom[ROM_TABLE / 2] / 2; rom[entry]; entry += 2 + count(rom[entry + 1])) {
    const index = ["RE", "RP"].indexOf(tagOf(rom[entry]));
    const earlier = count(rom[entry + 1] & (ARM_SECURE_FUNCTION - 1));
    if (index >= 0) rom.set([BKPT | index, BX_LR], rom[entry + 2 + earlier] >> 1);
  }
  core.onBreak = (/** @type {number} */ index) => {
    if (index === 0) flashChip.erase(registers[0], registers[1]);
    if (index === 1) flashChip.program(registers[0], registers[1], registers[2]);
  };

  function advance() {
    // rp2350js 2.0.1 forgets to align the PC in "addw Rd, pc, #imm", and to clear its bit 0 after "ldr pc".
    const pc = (registers[15] &= ~1);
    const unaligned = pc & 2 && (mcu.readUint16(pc) & 0xfbff) === 0xf20f && !(mcu.readUint16(pc + 2) & 0x8000);
    const skipped = unaligned && core.regs.itState && !library.conditionPassed(core.regs, core.regs.itState >>> 4);
    const cycles = core.executeInstruction();
    if (unaligned && !skipped && registers[15] === pc + 4) registers[(mcu.readUint16(pc + 2) >> 8) & 15] -= 2;
    clock.tick((cycles * 1000) / MEGAHERTZ);
    stack.note(registers[SP], registers[SP], false); // its interrupts count as the app's
  }
  const meters = { stack, misses: () => 0 };
  return { library, mcu, clock, core, megahertz: MEGAHERTZ, watchdog: 0x400d8000, randomBit: 0x400e8020, advance, ...meters };
}

/** @type {Record<string, typeof rp2040>} */
export const chips = { RP2040: rp2040, RP2350: rp2350 };
