// What is wired to the chip: a display on each I2C bus, and a logic analyser on its pins.

/**
 * @typedef {import("./chips.mjs").Chip} Chip
 * @typedef {(event: object) => void} Recorder
 */

const I2C_BYTE_NANOS = 22500; // nine bits at 400 kHz
const I2C_RAW_STATUS = 0x34;
const DISPLAY_ADDRESS = 0x3c;
const PINS = 29;
const PWM_FUNCTION = 4;
const PWM_SLICE_WORDS = 5;
const TONE_SETTLING_NANOS = 1e6; // a new pitch takes several writes

/**
 * @param {Chip} chip
 * @param {Recorder} record
 * @param {Set<number>} unplugged buses
 */
export function attachDisplays({ mcu, clock }, record, unplugged) {
  mcu.i2c.forEach((bus, number) => {
    /** @type {number[]} */
    let bytes = [];
    let sentAt = 0;
    const byteSent = clock.createAlarm(() => bus.completeWrite(true));
    bus.onConnect = (address) => bus.completeConnect(address === DISPLAY_ADDRESS && !unplugged.has(number));
    bus.onWriteByte = (byte) => {
      bytes.push(byte);
      sentAt = clock.nanos + I2C_BYTE_NANOS;
      byteSent.schedule(I2C_BYTE_NANOS);
    };
    bus.onStop = () => {
      if (bytes.length) record({ bus: number, bytes: Buffer.from(bytes).toString("hex") });
      bytes = [];
      bus.completeStop();
    };
    // The firmware does nothing but read this register until a byte has gone, so that time is skipped.
    const read = bus.readUint32.bind(bus);
    bus.readUint32 = (offset) => {
      if (offset === I2C_RAW_STATUS && sentAt > clock.nanos) clock.tick(sentAt - clock.nanos);
      return read(offset);
    };
  });
}

/**
 * @param {Chip} chip
 * @param {Recorder} record
 * @param {Set<number>} grounded pins
 * @param {number[]} unwatched pins
 */
export function watchPins({ mcu, library: { GPIOPinState } }, record, grounded, unwatched) {
  for (const pin of mcu.gpio.slice(0, PINS).filter(({ index }) => !unwatched.includes(index))) {
    pin.addListener((state) => {
      if (state === GPIOPinState.InputPullUp) pin.setInputValue(!grounded.has(pin.index));
      if (state === GPIOPinState.High || state === GPIOPinState.Low) record({ pin: pin.index, level: state });
    });
  }
}

/**
 * Works out each pin's tone from the PWM's registers, as making every edge would keep an idle board busy.
 * @param {Chip} chip
 * @param {Recorder} record
 */
export function watchTones({ mcu, clock, megahertz }, record) {
  const words = new Uint32Array(1024);
  const heard = Array(PINS).fill(0);
  const settled = clock.createAlarm(() => {
    for (const { index, functionSelect } of mcu.gpio.slice(0, PINS)) {
      const [control, sixteenths, , levels, top] = words.subarray(((index >> 1) & 7) * PWM_SLICE_WORDS);
      const sounding = functionSelect === PWM_FUNCTION && control & 1 && (levels >>> (16 * (index & 1))) & 0xffff;
      const hertz = sounding ? Math.round((16e6 * megahertz) / sixteenths / (top + 1)) : 0;
      if (hertz !== heard[index]) record({ pin: index, hertz });
      heard[index] = hertz;
    }
  });
  mcu.pwm.readUint32 = (offset) => words[(offset & 0xfff) >> 2];
  mcu.pwm.writeUint32 = (offset, value) => {
    words[offset >> 2] = value;
    settled.schedule(TONE_SETTLING_NANOS);
  };
}

/**
 * The bit that `os.urandom` gathers, which neither library models. It is seeded, so that a run can be repeated.
 * @param {import("./chips.mjs").Chip} chip
 * @param {{state: number}} noise
 */
export function attachNoise({ mcu, randomBit }, noise) {
  const [MULTIPLIER, INCREMENT, REGISTERS] = [1664525, 1013904223, 0xfff];
  const oscillator = mcu.findPeripheral(randomBit);
  const read = oscillator.readUint32.bind(oscillator);
  oscillator.readUint32 = (offset) => {
    if (offset !== (randomBit & REGISTERS)) return read(offset);
    noise.state = (Math.imul(noise.state, MULTIPLIER) + INCREMENT) >>> 0;
    return noise.state >>> 31;
  };
}
