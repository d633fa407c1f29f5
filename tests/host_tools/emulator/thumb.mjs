// Runs every 16-bit instruction on the quick core and on rp2040js's own, and prints how they compare, as JSON.

import { Simulator } from "rp2040js";

import * as thumb from "../../../host_tools/picopoker_host/emulator/thumb.mjs";

const FLASH = 0x10000000;
const RAM = 0x20000000;
const WINDOW = 2048; // of RAM, which registers point into
const CODE = RAM + WINDOW / 2;
const NOP = 0x46c0;
const EDGES = [0, 1, 31, 32, 0x7fffffff, 0x80000000, 0xffffffff];

let seed = 1;
const random = () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0);
const pointer = () => RAM + ((random() >>> 8) % (WINDOW / 8)) * 4 + 64;
const kinds = [pointer, pointer, () => random() >>> 26, () => EDGES[(random() >>> 8) % EDGES.length], () => random() | 0x800000];

const [quick, plain] = [new Simulator().rp2040, new Simulator().rp2040];
thumb.adopt(quick);
const noise = Uint8Array.from({ length: WINDOW }, () => random() >>> 24);

/** @param {import("rp2040js").RP2040} chip */
const outcome = ({ core, sram }) =>
  [...core.registers.subarray(0, 15), core.PC & ~1, core.APSR, Buffer.from(sram.subarray(0, WINDOW)).toString("latin1")].join();

function compare() {
  const differing = new Set();
  let compared = 0;
  for (let trial = 0; trial < 2 << 16; trial++) {
    const opcode = trial & 0xffff;
    const registers = Array.from({ length: 15 }, () => kinds[(random() >>> 8) % kinds.length]());
    const [flags, stack, at, second] = [random(), pointer(), CODE + (random() >>> 31) * 2, 0xf800 | (random() >>> 21)];
    for (const { core, sram, sramView } of [quick, plain]) {
      sram.set(noise);
      sramView.setUint32(at - RAM, opcode | (second << 16), true);
      core.registers.set(registers);
      Object.assign(core, { SP: stack, PC: at, APSR: flags });
    }
    const cycles = thumb.run(quick.core, 1);
    if (!cycles) continue;
    compared++;
    if (cycles !== plain.core.executeInstruction() || outcome(quick) !== outcome(plain)) differing.add(opcode.toString(16));
  }
  return { compared, differing: [...differing].slice(0, 40) };
}

/** The cycles that 64 instructions take at each of these offsets in flash, in turn. @param {number[]} offsets */
function fetch(...offsets) {
  new Uint16Array(quick.flash.buffer, quick.flash.byteOffset, 1 << 16).fill(NOP);
  thumb.cache.flush();
  return offsets.map((offset) => {
    quick.core.PC = FLASH + offset;
    return Array.from({ length: 64 }, () => thumb.run(quick.core, 1)).reduce((sum, cycles) => sum + cycles);
  });
}

console.log(JSON.stringify({ ...compare(), fetches: fetch(0, 0, 8192, 0, 16384, 0, 8192) }));
