// A Pico on rp2040js, with a flash chip that is a file and a display on each I2C bus.
// Its USB serial port is a loopback socket, whose number is the first line printed.
// Usage: node pico.mjs BOOT_ROM FLASH EVENTS. A line "PIN MILLISECONDS" on standard input holds a pin low.

import { openSync, readFileSync, writeSync } from "node:fs";
import { createRequire } from "node:module";
import { createServer } from "node:net";
import { createInterface } from "node:readline";

/** @type {typeof import("rp2040js")} */
const { GPIOPinState, Simulator, USBCDC } = createRequire(import.meta.url)("rp2040js");

const NANOS_A_CYCLE = 8; // 125 MHz
const SLICE_NANOS = 1e6;
const FLASH_START = 0x10000000;
const SECTOR_ERASE_NANOS = 45e6; // typical times of the board's W25Q16JV
const PAGE_PROGRAM_NANOS = 0.4e6;
const I2C_BYTE_NANOS = 22500; // nine bits at 400 kHz
const DISPLAY_ADDRESS = 0x3c;
const HEADER_PINS = 23;

console.warn = () => {}; // rp2040js remarks on every register that it does not model

const [romPath, flashPath, eventsPath] = process.argv.slice(2);
const flashFile = openSync(flashPath, "r+");
const eventsFile = openSync(eventsPath, "a");

class Pico {
  constructor() {
    const { rp2040, clock } = new Simulator();
    this.chip = rp2040;
    this.clock = clock;
    this.connected = false;
    this.restart = false;
    const ignore = () => {};
    rp2040.logger = { debug: ignore, info: ignore, warn: ignore, error: ignore };
    rp2040.loadBootrom(new Uint32Array(new Uint8Array(readFileSync(romPath)).buffer));
    rp2040.flash.set(readFileSync(flashPath));
    rp2040.core.PC = FLASH_START;
    Object.assign(rp2040.findPeripheral(0x40058000), { onWatchdogTrigger: () => (this.restart = true) });
    this.usb = new USBCDC(rp2040.usbCtrl);
    this.usb.onDeviceConnected = () => (this.connected = true);
    this.usb.onSerialData = (bytes) => host?.write(bytes.slice());
    this.attachFlashChip();
    rp2040.i2c.forEach((bus, number) => this.attachDisplay(bus, number));
    rp2040.gpio.slice(0, HEADER_PINS).forEach((pin) => this.watchPin(pin));
  }

  /** @param {object} event */
  record(event) {
    writeSync(eventsFile, JSON.stringify({ us: Math.round(this.clock.micros), ...event }) + "\n");
  }

  /** rp2040js cannot write flash, so each of the boot ROM's flash routines becomes "bkpt N; bx lr". */
  attachFlashChip() {
    const { chip } = this;
    const { flash, core: { registers } } = chip;
    const erase = () => {
      const [offset, count] = registers;
      flash.fill(0xff, offset, offset + count);
      writeSync(flashFile, flash, offset, count, offset);
      this.clock.tick((count / 4096) * SECTOR_ERASE_NANOS);
    };
    const program = () => {
      const [offset, source, count] = registers;
      for (let i = 0; i < count; i++) flash[offset + i] &= chip.readUint8(source + i);
      writeSync(flashFile, flash, offset, count, offset);
      this.clock.tick((count / 256) * PAGE_PROGRAM_NANOS);
    };
    const routines = [erase, program];
    const rom = new Uint16Array(chip.bootrom.buffer);
    for (let entry = rom[0x14 / 2] / 2; rom[entry]; entry += 2) {
      const index = ["RE", "RP", "IF", "EX", "FC", "CX"].indexOf(String.fromCharCode(rom[entry] & 255, rom[entry] >> 8));
      if (index >= 0) rom.set([0xbe00 | index, 0x4770], rom[entry + 1] >> 1);
    }
    chip.onBreak = (index) => routines[index]?.();
  }

  /**
   * @param {import("rp2040js").RPI2C} bus
   * @param {number} number
   */
  attachDisplay(bus, number) {
    /** @type {number[]} */
    let bytes = [];
    const byteSent = this.clock.createAlarm(() => bus.completeWrite(true));
    bus.onConnect = (address) => bus.completeConnect(address === DISPLAY_ADDRESS);
    bus.onWriteByte = (byte) => {
      bytes.push(byte);
      byteSent.schedule(I2C_BYTE_NANOS);
    };
    bus.onStop = () => {
      this.record({ bus: number, bytes: Buffer.from(bytes).toString("hex") });
      bytes = [];
      bus.completeStop();
    };
  }

  /** @param {import("rp2040js").GPIOPin} pin */
  watchPin(pin) {
    pin.addListener((state) => {
      if (state === GPIOPinState.InputPullUp) pin.setInputValue(true);
      if (state === GPIOPinState.High || state === GPIOPinState.Low) this.record({ pin: pin.index, level: state });
    });
  }

  /** Runs for a millisecond of the board's time. */
  runSlice() {
    const { clock, chip: { core } } = this;
    const end = clock.nanos + SLICE_NANOS;
    while (clock.nanos < end && !this.restart) {
      if (core.waiting) {
        clock.tick(Math.min(clock.nanosToNextAlarm || SLICE_NANOS, end - clock.nanos));
      } else {
        clock.tick(core.executeInstruction() * NANOS_A_CYCLE);
      }
    }
  }
}

/** @type {import("node:net").Socket | undefined} */
let host;
let pico = new Pico();

function feedSerial() {
  const { txFIFO } = pico.usb;
  while (pico.connected && host?.readableLength && !txFIFO.full) {
    const bytes = host.read(Math.min(host.readableLength, txFIFO.size - txFIFO.itemCount));
    for (const byte of bytes) pico.usb.sendSerialByte(byte);
  }
}

// An idle board never runs faster than real time, or its timeouts would expire while the host thinks.
function run() {
  const started = performance.now();
  feedSerial();
  pico.runSlice();
  if (pico.restart) pico = new Pico();
  if (performance.now() - started < SLICE_NANOS / 1e6 && !host?.readableLength) setTimeout(run, 1);
  else setImmediate(run);
}

const server = createServer({ noDelay: true }, (socket) => {
  host?.destroy();
  host = socket.on("readable", feedSerial).on("error", () => socket.destroy());
});
server.listen(0, "127.0.0.1", () => {
  console.log(/** @type {import("node:net").AddressInfo} */ (server.address()).port);
  run();
});
createInterface({ input: process.stdin })
  .on("line", (line) => {
    const [number, milliseconds] = line.split(" ").map(Number);
    const pin = pico.chip.gpio[number];
    pin.setInputValue(false);
    pico.clock.createAlarm(() => pin.setInputValue(true)).schedule(milliseconds * 1e6);
  })
  .on("close", () => process.exit());
