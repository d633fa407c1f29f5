// A Pico with a flash chip that is a file. Its USB serial port and its web server are loopback sockets.
// Usage: node pico.mjs CHIP BOOT_ROM FLASH EVENTS SEED. It prints the sockets' ports, and then answers each line
// of standard input, [command, ...arguments], with a line. All are JSON.

import { once } from "node:events";
import { openSync, readFileSync, writeSync } from "node:fs";
import { createServer } from "node:net";
import { createInterface } from "node:readline";

import { chips } from "./chips.mjs";
import { Network } from "./network.mjs";
import { attachDisplays, attachNoise, watchPins, watchTones } from "./parts.mjs";

const SECTOR_ERASE_NANOS = 45e6; // typical times of the board's W25Q16JV
const PAGE_PROGRAM_NANOS = 0.4e6;
const SRAM_START = 0x20000000;
const STACK_BYTES = 8192;
const SLICE_NANOS = 1e6;
const TURN_MS = 5; // between looks at the host's sockets
const NAP_MS = 20;
const LONGEST_CATCH_UP_MS = 100;

const ignore = () => {};
console.warn = ignore; // the libraries remark on every register that they do not model

const [chipName, romPath, flashPath, eventsPath, seed] = process.argv.slice(2);
const flashFile = openSync(flashPath, "r+");
const eventsFile = openSync(eventsPath, "a");
/** @type {Set<number>} */
const grounded = new Set();
/** @type {Set<number>} */
const unplugged = new Set();
const noise = { state: Number(seed) }; // it goes on over a reset

class Pico {
  constructor() {
    const chip = (this.chip = chips[chipName](readFileSync(flashPath), this, romPath));
    const record = this.record.bind(this);
    this.connected = this.restart = false;
    this.idleNanos = this.hurryUntil = this.flashWrites = 0;
    chip.mcu.logger = { debug: ignore, info: ignore, warn: ignore, error: ignore };
    Object.assign(chip.mcu.findPeripheral(chip.watchdog), { onWatchdogTrigger: () => (this.restart = true) });
    this.usb = new chip.library.USBCDC(chip.mcu.usbCtrl);
    this.usb.onDeviceConnected = () => (this.connected = true);
    this.usb.onSerialData = (bytes) => {
      host?.write(bytes.slice());
      if (bytes.length) record({ printed: Buffer.from(bytes).toString("latin1") });
    };
    attachDisplays(chip, record, unplugged);
    attachNoise(chip, noise);
    watchPins(chip, record, grounded);
    watchTones(chip, record);
    this.network = new Network(chip, record, this.wake.bind(this), this.moment.bind(this));
  }

  /** The time since power-on, and the cycles of it that the core was awake for. */
  moment() {
    const { clock, megahertz, misses } = this.chip;
    const cycles = Math.round(((clock.nanos - this.idleNanos) * megahertz) / 1000);
    return { us: Math.round(clock.micros), cycles, misses: misses() };
  }

  /** @param {object} event */
  record(event) {
    writeSync(eventsFile, JSON.stringify({ ...this.moment(), ...event }) + "\n");
  }

  /** As the radio's interrupt would. */
  wake() {
    const { core } = this.chip;
    core.eventRegistered ||= !core.waiting;
    core.waiting = false;
    rouse();
  }

  /** @type {import("./chips.mjs").FlashChip["erase"]} */
  erase(offset, count) {
    this.chip.mcu.flash.fill(0xff, offset, offset + count);
    this.store(offset, count, (count / 4096) * SECTOR_ERASE_NANOS);
  }

  /** @type {import("./chips.mjs").FlashChip["program"]} */
  program(offset, source, count) {
    const { mcu } = this.chip;
    for (let i = 0; i < count; i++) mcu.flash[offset + i] &= mcu.readUint8(source + i);
    this.store(offset, count, (count / 256) * PAGE_PROGRAM_NANOS);
  }

  /** @type {(offset: number, count: number, nanos: number) => void} */
  store(offset, count, nanos) {
    writeSync(flashFile, this.chip.mcu.flash, offset, count, offset);
    this.flashWrites++;
    this.chip.clock.tick(nanos);
  }

  /**
   * Runs for a slice of the board's time, or sleeps until its next alarm. Returns what is left of `sleep`.
   * @param {number} sleep the nanoseconds that it may sleep for
   */
  runSlice(sleep) {
    const { clock, core, advance } = this.chip;
    if (!core.waiting) {
      for (const end = clock.nanos + SLICE_NANOS; clock.nanos < end && !core.waiting && !this.restart; ) advance();
      return sleep;
    }
    const hurried = Math.max(this.hurryUntil, this.network.busyUntil) - clock.nanos;
    const nanos = Math.min(clock.nanosToNextAlarm || SLICE_NANOS, hurried > 0 ? hurried : sleep);
    this.idleNanos += nanos;
    clock.tick(nanos);
    return hurried > 0 ? sleep : sleep - nanos;
  }

  get stalled() {
    const { clock, core } = this.chip;
    return core.waiting && Math.max(this.hurryUntil, this.network.busyUntil) <= clock.nanos;
  }
}

/** @type {import("node:net").Socket | undefined} */
let host;
/** @type {NodeJS.Timeout | undefined} */
let nap;
let napStarted = 0;
let sleepOwed = 0;
let pace = 1;
let pico = new Pico();

function feedSerial() {
  const { txFIFO } = pico.usb;
  while (pico.connected && host?.readableLength && !txFIFO.full) {
    const bytes = host.read(Math.min(host.readableLength, txFIFO.size - txFIFO.itemCount));
    for (const byte of bytes) pico.usb.sendSerialByte(byte);
    pico.hurryUntil = Math.max(pico.hurryUntil, pico.chip.clock.nanos + SLICE_NANOS);
  }
}

// A sleeping board keeps to real time, times `pace`, or its timeouts would expire while the host thinks.
function run() {
  for (const end = performance.now() + TURN_MS; performance.now() < end; ) {
    feedSerial();
    if (pico.stalled && sleepOwed <= 0) {
      napStarted = performance.now();
      nap = setTimeout(rouse, NAP_MS);
      return;
    }
    sleepOwed = pico.runSlice(sleepOwed);
    if (pico.restart) {
      pico.network.dropAll();
      pico = new Pico();
    }
  }
  setImmediate(run);
}

function rouse() {
  if (!nap) return;
  clearTimeout(nap);
  nap = undefined;
  sleepOwed = Math.min(performance.now() - napStarted, LONGEST_CATCH_UP_MS) * 1e6 * pace;
  setImmediate(run);
}

/** @type {(milliseconds: number) => Promise<void>} */
const after = (milliseconds) => new Promise((resolve) => pico.chip.clock.createAlarm(resolve).schedule(milliseconds * 1e6));

/** @type {Record<string, (...operands: any[]) => unknown>} */
const commands = {
  ground(/** @type {number} */ pin, /** @type {boolean} */ low, /** @type {number} */ milliseconds) {
    grounded[low ? "add" : "delete"](pin);
    pico.chip.mcu.gpio[pin].setInputValue(!low);
    if (milliseconds) pico.chip.clock.createAlarm(() => commands.ground(pin, !low)).schedule(milliseconds * 1e6);
  },
  plug: (/** @type {number} */ bus, /** @type {boolean} */ present) => void unplugged[present ? "delete" : "add"](bus),
  pace: (/** @type {number} */ times) => void (pace = times),
  skip(/** @type {number} */ milliseconds) {
    pico.hurryUntil = pico.chip.clock.nanos + milliseconds * 1e6;
    rouse();
    return after(milliseconds);
  },
  status() {
    const { network, flashWrites } = pico;
    return { ...pico.moment(), connections: network.links.size, listening: network.listening, flashWrites };
  },
  /** The most that has been used since the last call. It is the last 8 KB of RAM on an RP2040. */
  stack() {
    const { sram } = pico.chip.mcu;
    const stack = sram.subarray(sram.length - STACK_BYTES);
    const used = STACK_BYTES - stack.findIndex((byte) => byte !== 0);
    stack.fill(0, 0, STACK_BYTES - (SRAM_START + sram.length - pico.chip.stackPointer()));
    return used;
  },
  marks() {
    const { marks } = pico.network;
    pico.network.marks = {};
    return marks;
  },
  order: (/** @type {string} */ source) =>
    new Promise((answer) => {
      const check = setInterval(() => pico.network.listening || finish(null), 1000);
      const finish = (/** @type {string | null} */ text) => (clearInterval(check), answer(text));
      pico.network.order = { source: Buffer.from(source), answer: finish };
      pico.wake();
    }),
};

const usb = createServer({ noDelay: true }, (socket) => {
  host?.destroy();
  host = socket.on("readable", rouse).on("error", () => socket.destroy());
});
const web = createServer({ noDelay: true, allowHalfOpen: true }, (socket) => pico.network.connect(socket));
const ports = [];
for (const server of [usb, web]) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  ports.push(/** @type {import("node:net").AddressInfo} */ (server.address()).port);
}
console.log(JSON.stringify(ports));
process.on("SIGINT", ignore); // Ctrl-C is for the host program, which may still want the board
run();
createInterface({ input: process.stdin })
  .on("line", async (line) => {
    const [name, ...operands] = JSON.parse(line);
    console.log(JSON.stringify((await commands[name](...operands)) ?? null));
  })
  .on("close", () => process.exit());
