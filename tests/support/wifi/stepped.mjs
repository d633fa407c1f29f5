// A Pico W that runs only while it is told to, so that a test is the same each time. Its radio is in the test's process.
// Each line of standard input is [command, ...arguments], and is answered by {result}. Meanwhile each transfer on the
// radio's bus goes out as {sent, wanted}, and is answered by [bytes, whether the radio now calls for attention].
// {unpowered} says that the radio has been switched off.

import { readSync, writeSync } from "node:fs";

import { Board } from "../../../host_tools/picopoker_host/emulator/board.mjs";
import { Allocator } from "./allocator.mjs";

const POWER = 23, HOST_WAKE = 24, SELECT = 25;
const DMA = 0x50000, PIO_0 = 0x50200, PIO_1 = 0x50300;
const CHANNEL_WORDS = 16, CHANNELS = 12, TRIGGER = 3;
const PIO_DEBUG = 0x08, ALL_STALLED = 0x0f000000;
const NANOS_A_BYTE = 256; // the bus's clock is a quarter of the core's

const input = Buffer.alloc(1 << 16);

/** @param {unknown} message */
function ask(message) {
  writeSync(1, JSON.stringify(message) + "\n");
  let line = "";
  while (!line.endsWith("\n")) line += input.toString("latin1", 0, readSync(0, input) || process.exit());
  return JSON.parse(line);
}

const board = new Board([POWER, HOST_WAKE, SELECT]);
const { mcu, clock, core, advance, library } = board.chip;
const allocator = new Allocator(mcu);

/** @param {boolean} calling */
const setHostWake = (calling) => mcu.gpio[HOST_WAKE].setInputValue(calling);

mcu.gpio[POWER].addListener((state) => state === library.GPIOPinState.Low && ask({ unpowered: true }));

// The driver's bus is a PIO program that two DMA channels feed and empty. Here whole transfers go past both.
const registers = new Uint32Array(CHANNELS * CHANNEL_WORDS);
/** @type {number[]} */
let outgoing = [];

/** @param {number} wanted bytes */
function transfer(wanted) {
  const [received, calling] = ask({ sent: Buffer.from(outgoing).toString("hex"), wanted });
  clock.tick((outgoing.length + wanted) * NANOS_A_BYTE);
  outgoing = [];
  setHostWake(calling);
  return Buffer.from(received, "hex");
}

/** @type {(offset: number, value: number) => void} */
function writeToDma(offset, value) {
  const word = offset >> 2;
  if (word >= registers.length) return;
  registers[word] = value;
  if (word % CHANNEL_WORDS !== TRIGGER) return;
  const [from, to, words] = registers.subarray(word - TRIGGER);
  if (to >>> 12 >= PIO_0) outgoing = Array.from({ length: 4 * words }, (_, at) => mcu.readUint8(from + at));
  else transfer(4 * words).forEach((byte, at) => mcu.writeUint8(to + at, byte));
}

/** @param {number} offset */
function readFromPio(offset) {
  if (offset !== PIO_DEBUG) return 0;
  if (outgoing.length) transfer(0); // the driver waits here for the end of a write
  return ALL_STALLED;
}

const pio = { readUint32: readFromPio, writeUint32Atomic() {} };
Object.assign(mcu.peripherals, { [DMA]: { readUint32: () => 0, writeUint32Atomic: writeToDma }, [PIO_0]: pio, [PIO_1]: pio });

/** @type {Record<string, (...operands: any[]) => unknown>} */
const commands = {
  ground: (pin, low, milliseconds) => board.ground(pin, low, milliseconds),
  plug: (bus, present) => board.plug(bus, present),
  stack: () => board.chip.stack.take(),
  status: () => board.moment(),
  findAllocator: (size) => allocator.find(size, (nanos) => (core.waiting ? board.sleep(clock.nanosToNextAlarm) : clock.tick(nanos))),
  failAllocation: (number) => allocator.fail(number),
  run(milliseconds, calling) {
    let running = true;
    clock.createAlarm(() => (running = false)).schedule(milliseconds * 1e6);
    setHostWake(calling);
    while (running) {
      if (core.waiting) board.sleep(clock.nanosToNextAlarm);
      else advance();
    }
    return clock.nanos / 1e6;
  },
};

for (let result = /** @type {unknown} */ ([0, 0, 0]); ; ) {
  const [name, ...operands] = ask({ result }); // at first, the ports: it has none
  result = commands[name](...operands) ?? null;
}
