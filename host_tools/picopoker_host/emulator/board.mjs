// One power-on of a Pico whose flash chip is a file. What it does goes to another file, as a line of JSON each.
// The script that uses this is started as: node SCRIPT CHIP BOOT_ROM FLASH EVENTS SEED

import { openSync, readFileSync, writeSync } from "node:fs";

import { chips } from "./chips.mjs";
import { attachDisplays, attachNoise, watchPins, watchTones } from "./parts.mjs";

const SECTOR_ERASE_NANOS = 45e6; // typical times of the board's W25Q16JV
const PAGE_PROGRAM_NANOS = 0.4e6;

export const ignore = () => {};
console.warn = ignore; // the libraries remark on every register that they do not model

const [chipName, romPath, flashPath, eventsPath, seed] = process.argv.slice(2);
const flashFile = openSync(flashPath, "r+");
const eventsFile = openSync(eventsPath, "a");
// These three go on over a reset.
/** @type {Set<number>} */
const grounded = new Set();
/** @type {Set<number>} */
const unplugged = new Set();
const noise = { state: Number(seed) };

export class Board {
  /** @param {number[]} unwatched pins */
  constructor(unwatched = []) {
    const chip = (this.chip = chips[chipName](readFileSync(flashPath), this, romPath));
    const record = this.record.bind(this);
    this.restart = false;
    this.idleNanos = this.flashWrites = 0;
    chip.mcu.logger = { debug: ignore, info: ignore, warn: ignore, error: ignore };
    Object.assign(chip.mcu.findPeripheral(chip.watchdog), { onWatchdogTrigger: () => (this.restart = true) });
    this.usb = new chip.library.USBCDC(chip.mcu.usbCtrl);
    this.usb.onSerialData = (bytes) => this.print(bytes);
    attachDisplays(chip, record, unplugged);
    attachNoise(chip, noise);
    watchPins(chip, record, grounded, unwatched);
    watchTones(chip, record);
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

  /** @param {Uint8Array} bytes from the serial port */
  print(bytes) {
    if (bytes.length) this.record({ printed: Buffer.from(bytes).toString("latin1") });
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

  /** @param {number} nanos for which the core waits for an interrupt */
  sleep(nanos) {
    this.idleNanos += nanos;
    this.chip.clock.tick(nanos);
  }

  /** With `milliseconds`, the pin then goes back. @type {(pin: number, low: boolean, milliseconds?: number) => void} */
  ground(pin, low, milliseconds) {
    grounded[low ? "add" : "delete"](pin);
    this.chip.mcu.gpio[pin].setInputValue(!low);
    if (milliseconds) this.chip.clock.createAlarm(() => this.ground(pin, !low)).schedule(milliseconds * 1e6);
  }

  /** @type {(bus: number, present: boolean) => void} */
  plug(bus, present) {
    unplugged[present ? "delete" : "add"](bus);
  }
}
