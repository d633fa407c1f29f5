// How deep the C stack goes. The stack pointer is followed, as the app wipes any pattern that is left there.

export class StackMeter {
  /** @param {number} top the address at which the stack starts */
  constructor(top) {
    this.top = this.interruptedAt = top;
    this.peaks = { app: 0, interrupts: 0, together: 0 };
  }

  /**
   * @param {number} lowest the stack pointer, at its lowest since the last call
   * @param {number} now
   * @param {boolean} inInterrupt
   */
  note(lowest, now, inInterrupt) {
    const { peaks } = this;
    const depth = this.top - lowest;
    if (depth > peaks.together) peaks.together = depth;
    if (inInterrupt) {
      peaks.interrupts = Math.max(peaks.interrupts, this.interruptedAt - lowest);
    } else {
      if (depth > peaks.app) peaks.app = depth;
      this.interruptedAt = now;
    }
  }

  /** The most bytes that the app, the interrupts on top of it, and both at once have taken since the last call. */
  take() {
    const { peaks } = this;
    this.peaks = { app: 0, interrupts: 0, together: 0 };
    return peaks;
  }
}
