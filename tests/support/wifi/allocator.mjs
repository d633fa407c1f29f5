// Makes one chosen call of MicroPython's `gc_alloc` fail. Firmware has no symbols, so the function is found as it runs.

const SP = 13, LR = 14, PC = 15;
const PUSH_WITH_LR = 0xb5;
const BKPT = 0xbe00, CODE = 0xa1;
const NANOS_AN_INSTRUCTION = 12;
const WRAPPERS_END_WITHIN = 200; // instructions, from the first function that is given the size

export class Allocator {
  /** @param {import("rp2040js").RP2040} mcu */
  constructor(mcu) {
    this.mcu = mcu;
    this.calls = this.failing = 0;
  }

  /**
   * Runs until a block of `size` is asked for. `gc_alloc` is the last function to be entered with that size and no flags.
   * @param {number} size
   * @param {(nanos: number) => void} pass lets time go by
   */
  find(size, pass) {
    const { mcu } = this, { core } = mcu, { registers } = core;
    let entry = 0;
    for (let left = Infinity; left > 0; left--) {
      if (registers[0] === size && registers[1] === 0 && mcu.readUint16(core.PC) >> 8 === PUSH_WITH_LR) {
        entry = core.PC, left = WRAPPERS_END_WITHIN;
      }
      if (!core.waiting) core.executeInstruction();
      pass(NANOS_AN_INSTRUCTION);
    }
    const push = mcu.readUint16(entry), others = mcu.onBreak;
    const memory = entry >> 28 === 1 ? mcu.flashView : mcu.sramView;
    memory.setUint16(entry & 0xffffff, BKPT | CODE, true);
    mcu.onBreak = (code) => (code === CODE ? this.enter(push) : others(code));
  }

  /** @param {number} push the instruction that the breakpoint has replaced */
  enter(push) {
    const { mcu } = this, { registers } = mcu.core;
    if (++this.calls === this.failing) {
      registers[0] = 0, registers[PC] = registers[LR] & ~1;
      return;
    }
    const saved = [LR, 7, 6, 5, 4, 3, 2, 1, 0].filter((register) => register === LR || push & (1 << register));
    for (const register of saved) mcu.writeUint32((registers[SP] -= 4), registers[register]);
  }

  /**
   * Returns how many calls there have been since it was last asked.
   * @param {number} number of the call that is to fail, from 1; or 0 for none
   */
  fail(number) {
    const { calls } = this;
    this.calls = 0, this.failing = number;
    return calls;
  }
}
