// lwIP as MicroPython sets it up, between loopback sockets and the mailbox that on_board/mailbox.py uses.
// Like lwIP's, its buffers are outside the heap. benchmarks/real_stack.py sets it beside the firmware's own.

/**
 * @typedef {import("./chips.mjs").Chip} Chip
 * @typedef {import("node:net").Socket} Socket
 */

const MAILBOX = 0x50800; // no peripheral of either chip is at this page
const CONNECTIONS = 5;
const WINDOW = 6400; // for each connection, in each direction
const SEND_POOL = 8000; // for all of them
const FULL_POOL_NANOS = 50e6; // a write that finds the pool full stops the board for this long
const NANOS_A_BYTE_SENT = 4000;
const NANOS_A_BYTE_RECEIVED = 640; // of the processor's time, in the radio's interrupt
const RETRY_NANOS = 250e6; // data that came before accept() is offered again on this timer
const CLOSE_TIMEOUT_NANOS = 2e9; // to which the app shortens the real one's
const SILENT_CLIENT_MS = 100; // after which it is taken to have connected in case it needs to
export const HTTP_PORT = 80, HTTPS_PORT = 443;
// A bound socket's number is minus its port. Connections count from 1.
const READABLE = 1, WRITABLE = 4, BROKEN = 8 | 16, ORDER_WAITING = 256;
const EAGAIN = -11, ECONNRESET = -104;

class Link {
  /**
   * @param {Socket} socket
   * @param {number} port the board's
   */
  constructor(socket, port) {
    this.socket = socket;
    this.port = port;
    this.unread = Buffer.alloc(0);
    this.offeredAt = 0;
    this.acknowledgedAt = 0;
    this.accepted = this.ended = this.broken = this.closed = false;
  }
}

export class Network {
  /**
   * @param {Chip} chip
   * @param {import("./parts.mjs").Recorder} record
   * @param {() => void} wake
   * @param {() => object} moment
   */
  constructor(chip, record, wake, moment) {
    this.clock = chip.clock;
    this.ram = chip.mcu.sram;
    this.flash = chip.mcu.flash;
    this.record = record;
    this.wake = wake;
    this.moment = moment;
    /** @type {Set<number>} */
    this.ports = new Set();
    /** @type {Map<number, Link>} those that hold one of the five places */
    this.links = new Map();
    /** @type {Link[]} those whose SYN would have been dropped */
    this.queue = [];
    this.lastNumber = 0;
    /** Until then the board waits for the network alone, so there is no need to keep to real time. */
    this.busyUntil = 0;
    /** @type {Record<string, object | undefined>} when the first byte arrived, the last was received, and the board wrote */
    this.marks = {};
    /** @type {{source: Buffer, answer: (text: string) => void} | undefined} */
    this.order = undefined;

    // Three words are written, the socket's number, an address and a size. Reading a later word makes a call.
    const operands = [0, 0, 0];
    const calls = [this.poll, this.listen, this.accept, this.read, this.write, this.close, this.obey, this.answer];
    /** @type {any} */ (chip.mcu.peripherals)[MAILBOX] = {
      writeUint32Atomic: (/** @type {number} */ at, /** @type {number} */ value) => (operands[at >> 2] = value | 0),
      readUint32: (/** @type {number} */ at) =>
        calls[(at >> 2) - operands.length].call(this, operands[0], operands[1], operands[2]) >>> 0,
    };
  }

  /**
   * @param {number} address
   * @param {number} size
   */
  memory(address, size) {
    const start = address & 0xffffff;
    return (address >> 28 === 1 ? this.flash : this.ram).subarray(start, start + size);
  }

  /** @param {number} nanos */
  wakeAt(nanos) {
    this.busyUntil = Math.max(this.busyUntil, nanos);
    this.clock.createAlarm(this.wake).schedule(nanos - this.clock.nanos);
  }

  get listening() {
    return this.ports.has(HTTP_PORT);
  }

  /** @type {(socket: Socket, port: number) => void} */
  connect(socket, port) {
    const link = new Link(socket, port);
    let queued = false;
    const knock = () => {
      if (!queued) this.queue.push(link);
      queued = true;
      this.admit();
    };
    socket.on("error", () => (link.broken = true)).on("close", knock);
    socket.on("end", () => {
      link.ended = true;
      knock();
    });
    socket.on("data", (data) => {
      if (link.closed) return void socket.resetAndDestroy();
      this.marks.arrived ??= this.moment();
      this.marks.received = this.moment();
      link.unread = Buffer.concat([link.unread, data]);
      knock();
    });
    setTimeout(knock, SILENT_CLIENT_MS);
  }

  admit() {
    for (const [number, link] of this.links) {
      if (link.closed && (link.ended || link.socket.destroyed)) this.links.delete(number);
    }
    this.queue = this.queue.filter((link) => this.ports.has(link.port) || void link.socket.destroy());
    for (const link of this.queue.splice(0, CONNECTIONS - this.links.size)) {
      if (link.unread.length) link.offeredAt = Infinity;
      this.links.set(++this.lastNumber, link);
    }
    this.wake();
  }

  /** Connections that have been accepted live on. @param {number} port */
  stopListening(port) {
    this.ports.delete(port);
    for (const link of this.links.values()) {
      if (link.port === port && !link.accepted) link.socket.destroy(), (link.accepted = link.closed = true);
    }
    this.admit();
  }

  dropAll() {
    for (const link of this.links.values()) link.socket.destroy();
    for (const port of this.ports) this.stopListening(port);
  }

  /** @param {Link} link */
  unacknowledged(link) {
    return Math.ceil(Math.max(0, link.acknowledgedAt - this.clock.nanos) / NANOS_A_BYTE_SENT);
  }

  /** @type {(number: number, address: number, wanted: number) => number} */
  poll(number, _, wanted) {
    if (this.order?.source.length) return ORDER_WAITING;
    if (number < 0) return [...this.links.values()].some((link) => link.port === -number && !link.accepted) ? READABLE : 0;
    const link = this.links.get(number);
    if (!link) return 0;
    if (link.broken) return wanted | BROKEN;
    const readable = (link.unread.length || link.ended) && link.offeredAt <= this.clock.nanos;
    return wanted & ((readable ? READABLE : 0) | (this.unacknowledged(link) <= WINDOW / 2 ? WRITABLE : 0));
  }

  listen(/** @type {number} */ port) {
    this.ports.add(port);
    return -port;
  }

  accept(/** @type {number} */ listener) {
    for (const [number, link] of this.links) {
      if (link.accepted || link.port !== -listener) continue;
      link.accepted = true;
      if (link.offeredAt) this.wakeAt((link.offeredAt = Math.ceil(this.clock.nanos / RETRY_NANOS) * RETRY_NANOS));
      this.record({ accepted: number, stall_us: Math.round(Math.max(0, link.offeredAt - this.clock.nanos) / 1000) });
      return number;
    }
    return EAGAIN;
  }

  /** With no address, says how many it would take. @type {(number: number, address: number, size: number) => number} */
  read(number, address, size) {
    const link = this.links.get(number);
    if (!size) return 0;
    if (!link || link.broken) return ECONNRESET;
    if (link.offeredAt > this.clock.nanos || !(link.unread.length || link.ended)) return EAGAIN;
    if (!address) return Math.min(size, WINDOW, link.unread.length);
    const count = link.unread.copy(this.memory(address, Math.min(size, WINDOW)));
    link.unread = link.unread.subarray(count);
    this.clock.tick(count * NANOS_A_BYTE_RECEIVED);
    if (link.unread.length + count > WINDOW) this.marks.received = this.moment(); // more may be sent now
    return count;
  }

  /** @type {(number: number, address: number, size: number) => number} */
  write(number, address, size) {
    const link = this.links.get(number);
    if (!link || link.broken) return ECONNRESET;
    const count = Math.min(size, WINDOW - this.unacknowledged(link));
    if (size && count <= 0) return EAGAIN;
    const pooled = () => [...this.links.values()].reduce((sum, other) => sum + this.unacknowledged(other), 0);
    if (pooled() + count > SEND_POOL) this.clock.tick(FULL_POOL_NANOS);
    link.acknowledgedAt = Math.max(link.acknowledgedAt, this.clock.nanos) + count * NANOS_A_BYTE_SENT;
    if (this.unacknowledged(link) > WINDOW / 2) this.wakeAt(link.acknowledgedAt - (WINDOW / 2) * NANOS_A_BYTE_SENT);
    link.socket.write(Buffer.from(this.memory(address, count)));
    this.marks.wrote = this.moment();
    return count;
  }

  /** A closed connection keeps its place until the peer closes too. With data unread, it is reset. */
  close(/** @type {number} */ number) {
    const link = this.links.get(number);
    if (number < 0) this.stopListening(-number);
    if (!link || link.closed) return 0;
    link.closed = true;
    if (link.unread.length && !link.socket.destroyed) link.socket.resetAndDestroy();
    else link.socket.end();
    this.clock.createAlarm(() => link.socket.destroy()).schedule(CLOSE_TIMEOUT_NANOS);
    this.admit();
    return 0;
  }

  /** With no size, says how long the order's source is. @type {(_: number, address: number, size: number) => number} */
  obey(_, address, size) {
    const source = this.order?.source ?? Buffer.alloc(0);
    if (!size || !this.order) return source.length;
    this.order.source = Buffer.alloc(0);
    return source.copy(this.memory(address, size));
  }

  /** @type {(_: number, address: number, size: number) => number} */
  answer(_, address, size) {
    this.order?.answer(Buffer.from(this.memory(address, size)).toString());
    this.order = undefined;
    return 0;
  }
}
