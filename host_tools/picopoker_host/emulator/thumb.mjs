// The RP2040's common instructions, many times faster than rp2040js runs them, and its flash cache.
// Cycle counts are rp2040js's own, plus the cache's misses. Peripherals and exceptions are left to rp2040js.

const FLASH = 0x10000000;
const RAM = 0x20000000;
const NOT_MEMORY = 0xcfe00000 | 0; // an address with none of these bits is in ROM, flash or RAM
const ABOVE_RAM = 0xfff80000 | 0;
const REGION_BYTES = 2 << 20;
const MISS_CYCLES = 56;
const CACHE_SETS = 1024; // of two 8-byte lines
const SP = 13, LR = 14, PC = 15, NOWHERE = 16;
// Numbered as in the instructions that take a register offset.
const STR = 0, STRH = 1, STRB = 2, LDRSB = 3, LDR = 4, LDRH = 5, LDRB = 6;
const ALIGNMENT = Uint8Array.of(3, 1, 0, 0, 3, 1, 0, 1);

// ROM, flash and RAM lie side by side. V8 is at its fastest with arrays that are a module's constants.
const memory = new ArrayBuffer(4 * REGION_BYTES);
const bytes = new Uint8Array(memory);
const halves = new Uint16Array(memory);
const words = new Int32Array(memory);
const r = new Int32Array(NOWHERE + 1);
const newerLine = new Int32Array(CACHE_SETS);
const olderLine = new Int32Array(CACHE_SETS);

export const cache = {
  misses: 0,
  flush() {
    newerLine.fill(0);
    olderLine.fill(0);
  },
};

/** The stack pointer at its lowest in the last `run`. */
export const stack = { lowest: 0 };

/** @type {(address: number) => number} */
const place = (address) => (address & 0x1fffff) | ((address >> 7) & 0x600000);

/** @param {number} line one that is not the newer of its set */
function fetchLine(line) {
  const set = line & (CACHE_SETS - 1);
  const hit = olderLine[set] === line;
  olderLine[set] = newerLine[set];
  newerLine[set] = line;
  if (hit) return 0;
  cache.misses++;
  return MISS_CYCLES;
}

/** @type {(address: number) => number} */
const waitFor = (address) =>
  address & FLASH && newerLine[(address >> 3) & (CACHE_SETS - 1)] !== address >> 3 ? fetchLine(address >> 3) : 0;

/**
 * Moves a new chip's memory and registers into this module's arrays.
 * @param {import("rp2040js").RP2040} chip
 */
export function adopt(chip) {
  bytes.fill(0);
  r.fill(0);
  cache.flush();
  Object.assign(chip, {
    bootrom: new Uint32Array(memory, 0, chip.bootrom.length),
    flash: new Uint8Array(memory, place(FLASH), REGION_BYTES),
    flashView: new DataView(memory, place(FLASH), REGION_BYTES),
    sram: new Uint8Array(memory, place(RAM), chip.sram.length),
    sramView: new DataView(memory, place(RAM), chip.sram.length),
  });
  Object.assign(chip.core, { registers: new Uint32Array(r.buffer, 0, NOWHERE) });
}

/**
 * Returns the cycles spent. Fewer than `budget` means that the next instruction is one for rp2040js.
 * @param {import("rp2040js").RP2040["core"]} core
 * @param {number} budget
 */
export function run(core, budget) {
  let pc = r[PC] & ~1, cycles = 0, lowest = r[SP];
  // N is the sign of `n`, Z is whether `z` is zero, and C and V are 0 or 1.
  let n = core.N ? -1 : 0, z = core.Z ? 0 : 1, c = +core.C, v = +core.V;
  running: while (cycles < budget) {
    cycles += waitFor(pc);
    const op = halves[place(pc) >> 1];
    let target = op & 7, x = 0, y = 0, carry = 0, access = 0;
    // An instruction ends in the tail of the block that it breaks out of.
    transfer: {
      addition: {
        logic: {
          switch (op >> 11) {
            case 0: // lsls #
              x = r[(op >> 3) & 7], y = (op >> 6) & 31;
              if (y) c = (x >>> (32 - y)) & 1;
              x <<= y;
              break logic;
            case 1: // lsrs #
              x = r[(op >> 3) & 7] >>> (((op >> 6) - 1) & 31) | 0;
              c = x & 1, x >>>= 1;
              break logic;
            case 2: // asrs #
              x = r[(op >> 3) & 7] >> (((op >> 6) - 1) & 31);
              c = x & 1, x >>= 1;
              break logic;
            case 3: // adds, subs
              x = r[(op >> 3) & 7], y = op & 0x400 ? (op >> 6) & 7 : r[(op >> 6) & 7];
              carry = (op >> 9) & 1, y ^= -carry;
              break addition;
            case 4: // movs #
              target = (op >> 8) & 7, x = op & 255;
              break logic;
            case 5: // cmp #
              target = NOWHERE, x = r[(op >> 8) & 7], y = ~(op & 255), carry = 1;
              break addition;
            case 6: // adds #
              target = (op >> 8) & 7, x = r[target], y = op & 255;
              break addition;
            case 7: // subs #
              target = (op >> 8) & 7, x = r[target], y = ~(op & 255), carry = 1;
              break addition;
            case 8:
              x = r[target], y = r[(op >> 3) & 7];
              switch ((op >> 6) & 31) {
                case 0: x &= y; break logic;
                case 1: x ^= y; break logic;
                case 2: // lsls
                  if ((y &= 255) > 31) break running;
                  if (y) c = (x >>> (32 - y)) & 1, x <<= y;
                  break logic;
                case 3: // lsrs
                  if ((y &= 255) > 31) break running;
                  if (y) c = (x >> (y - 1)) & 1, x = (x >>> y) | 0;
                  break logic;
                case 4: // asrs
                  if ((y &= 255) > 31) break running;
                  if (y) c = (x >> (y - 1)) & 1, x >>= y;
                  break logic;
                case 5: carry = c; break addition; // adcs
                case 6: y = ~y, carry = c; break addition; // sbcs
                case 7: break running; // rors
                case 8: target = NOWHERE, x &= y; break logic; // tst
                case 9: x = 0, y = ~y, carry = 1; break addition; // negs
                case 10: target = NOWHERE, y = ~y, carry = 1; break addition; // cmp
                case 11: target = NOWHERE; break addition; // cmn
                case 12: x |= y; break logic;
                case 13: x = Math.imul(x, y); break logic;
                case 14: x &= ~y; break logic;
                case 15: x = ~y; break logic;
              }
              // add, cmp, mov, bx and blx, on any register
              r[PC] = pc + 4, target |= (op >> 4) & 8, y = r[(op >> 3) & 15];
              if ((op & 0x300) === 0x100) {
                x = r[target], target = NOWHERE, y = ~y, carry = 1;
                break addition;
              }
              if ((op & 0x300) === 0x300) {
                if (y < 0 || op & 7) break running; // the return from an exception, or undefined
                if (op & 0x80) r[LR] = pc + 3;
                target = PC;
              } else if (!(op & 0x200)) {
                y = (y + r[target]) | 0;
              }
              if (target === PC) pc = y & ~1, cycles += 2;
              else r[target] = target === SP ? y & ~3 : y, pc += 2, cycles++;
              if (target === SP && y < lowest) lowest = y;
              continue;
            case 9: access = LDR, target = (op >> 8) & 7, x = (pc + 4) & ~3, y = (op & 255) << 2; break transfer;
            case 10:
            case 11: access = (op >> 9) & 7, x = r[(op >> 3) & 7], y = r[(op >> 6) & 7]; break transfer;
            case 12: access = STR, x = r[(op >> 3) & 7], y = (op >> 4) & 124; break transfer;
            case 13: access = LDR, x = r[(op >> 3) & 7], y = (op >> 4) & 124; break transfer;
            case 14: access = STRB, x = r[(op >> 3) & 7], y = (op >> 6) & 31; break transfer;
            case 15: access = LDRB, x = r[(op >> 3) & 7], y = (op >> 6) & 31; break transfer;
            case 16: access = STRH, x = r[(op >> 3) & 7], y = (op >> 5) & 62; break transfer;
            case 17: access = LDRH, x = r[(op >> 3) & 7], y = (op >> 5) & 62; break transfer;
            case 18: access = STR, target = (op >> 8) & 7, x = r[SP], y = (op & 255) << 2; break transfer;
            case 19: access = LDR, target = (op >> 8) & 7, x = r[SP], y = (op & 255) << 2; break transfer;
            case 20: r[(op >> 8) & 7] = ((pc + 4) & ~3) + ((op & 255) << 2); break; // adr
            case 21: r[(op >> 8) & 7] = r[SP] + ((op & 255) << 2); break; // add rd, sp, #
            case 22:
              if ((op & 0x700) === 0) {
                r[SP] += (op & 0x80 ? -4 : 4) * (op & 127) | 0;
              } else if ((op & 0x700) === 0x200) { // uxtb, uxth, sxtb, sxth
                y = op & 0x40 ? 24 : 16, x = r[(op >> 3) & 7] << y;
                r[target] = op & 0x80 ? x >>> y : x >> y;
              } else if ((op & 0x600) === 0x400) { // push
                x = r[SP];
                if (op & 0x100) words[place((x -= 4)) >> 2] = r[LR];
                for (y = op & 255; y; y ^= 1 << target, cycles++) {
                  words[place((x -= 4)) >> 2] = r[(target = 31 - Math.clz32(y))];
                }
                r[SP] = x;
              } else {
                break running;
              }
              if (r[SP] < lowest) lowest = r[SP];
              break;
            case 23: // pop
              if ((op & 0x600) !== 0x400 || core.IPSR) break running;
              x = r[SP];
              for (y = op & 255; y; y &= y - 1, x += 4, cycles++) r[31 - Math.clz32(y & -y)] = words[place(x) >> 2];
              if (op & 0x100) pc = (words[place(x) >> 2] & ~1) - 2, x += 4, cycles += 2;
              r[SP] = x;
              break;
            case 24: // stmia
              x = r[(target = (op >> 8) & 7)];
              if ((x & (ABOVE_RAM | 3)) !== RAM) break running;
              for (y = op & 255; y; y &= y - 1, x += 4, cycles++) words[place(x) >> 2] = r[31 - Math.clz32(y & -y)];
              if (!(op & (1 << target))) r[target] = x;
              break;
            case 25: // ldmia
              x = r[(target = (op >> 8) & 7)];
              if (x & (NOT_MEMORY | 3)) break running;
              for (y = op & 255; y; y &= y - 1, x += 4) {
                r[31 - Math.clz32(y & -y)] = words[place(x) >> 2];
                cycles += 1 + waitFor(x);
              }
              if (!(op & (1 << target))) r[target] = x;
              break;
            case 26:
            case 27: // b, on a condition or its opposite
              switch ((op >> 9) & 7) {
                case 0: x = z ? 0 : 1; break;
                case 1: x = c; break;
                case 2: x = n >>> 31; break;
                case 3: x = v; break;
                case 4: x = z ? c : 0; break;
                case 5: x = (n >>> 31) ^ v ^ 1; break;
                case 6: x = z ? (n >>> 31) ^ v ^ 1 : 0; break;
                default: break running;
              }
              if (x !== ((op >> 8) & 1)) pc += ((op << 24) >> 23) + 2, cycles++;
              break;
            case 28: pc += ((op << 21) >> 20) + 2, cycles++; break; // b
            case 30: // bl, within the 4 MB that any firmware needs
              y = halves[place(pc + 2) >> 1];
              if (y >> 11 !== 31) break running;
              r[LR] = pc + 5;
              cycles += 2 + waitFor(pc + 2);
              pc += (((op << 21) >> 9) | ((y & 0x7ff) << 1)) + 2;
              break;
            default:
              break running;
          }
          pc += 2, cycles++;
          continue;
        }
        r[target] = n = z = x | 0;
        pc += 2, cycles++;
        continue;
      }
      r[target] = n = z = (x + y + carry) | 0;
      c = ((x & y) | ((x | y) & ~n)) >>> 31;
      v = ((x ^ n) & (y ^ n)) >>> 31;
      pc += 2, cycles++;
      continue;
    }
    const address = (x + y) | 0, at = place(address);
    if (address & (NOT_MEMORY | ALIGNMENT[access]) || (access < LDRSB && (address & ABOVE_RAM) !== RAM)) break;
    switch (access) {
      case 4: r[target] = words[at >> 2]; break;
      case 0: words[at >> 2] = r[target]; break;
      case 1: halves[at >> 1] = r[target]; break;
      case 2: bytes[at] = r[target]; break;
      case 3: r[target] = (bytes[at] << 24) >> 24; break;
      case 5: r[target] = halves[at >> 1]; break;
      case 6: r[target] = bytes[at]; break;
      default: r[target] = (halves[at >> 1] << 16) >> 16;
    }
    pc += 2, cycles += 2 + waitFor(address);
  }
  r[PC] = pc, stack.lowest = lowest;
  core.N = n < 0, core.Z = z === 0, core.C = c === 1, core.V = v === 1;
  return cycles;
}
