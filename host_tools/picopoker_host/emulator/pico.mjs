// A Pico that keeps to real time. Its USB serial port and its web servers are loopback sockets.
// It prints the sockets' ports, and then answers each line of standard input, [command, ...arguments], with a line.
// All are JSON.

import { once } from "node:events";
import { createServer } from "node:net";
import { createInterface } from "node:readline";

import { Board, ignore } from "./board.mjs";
import { HTTP_PORT, HTTPS_PORT, Network } from "./network.mjs";

const SLICE_NANOS = 1e6;
const TURN_MS = 5; // between looks at the host's sockets
const NAP_MS = 20;
const LONGEST_CATCH_UP_MS = 100;

class Pico extends Board {
  constructor() {
    super();
    this.connected = false;
    this.hurryUntil = 0;
    this.usb.onDeviceConnected = () => (this.connected = true);
    this.network = new Network(this.chip, this.record.bind(this), this.wake.bind(this), this.moment.bind(this));
  }

  /** @param {Uint8Array} bytes */
  print(bytes) {
    host?.write(bytes.slice());
    super.print(bytes);
  }

  /** As the radio's interrupt would. */
  wake() {
    const { core } = this.chip;
    core.eventRegistered ||= !core.waiting;
    core.waiting = false;
    rouse();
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
    this.sleep(nanos);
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
  ground: (pin, low, milliseconds) => pico.ground(pin, low, milliseconds),
  groundLater: (pin, delay, milliseconds) => void pico.chip.clock.createAlarm(() => pico.ground(pin, true, milliseconds)).schedule(delay * 1e6),
  plug: (bus, present) => pico.plug(bus, present),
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
  stack: () => pico.chip.stack.take(),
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
const web = [HTTP_PORT, HTTPS_PORT].map((port) =>
  createServer({ noDelay: true, allowHalfOpen: true }, (socket) => pico.network.connect(socket, port)),
);
const ports = [];
for (const server of [usb, ...web]) {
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
