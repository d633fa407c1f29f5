// The count-up, in step with the board's own show.
import { boardState, showStart, update, watch } from "./board.js";
import { button, h } from "./dom.js";

/**
 * @typedef {object} Show
 * @property {(ms: number) => Promise<void>} wait
 * @property {(node: Element, value: number, ms?: number, text?: string) => Promise<void>} count rolls a number
 *   up to `value`, and ends on `text`
 */

const LATE_MS = 300;

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
/** @type {(() => void) | null} */
let stopRunning = null;
let isLate = () => false;

export function stopShow() {
  stopRunning?.();
}

// A button on the board skips both shows.
watch((state) => state.showing || stopShow());

/** @param {number} ms */
const paced = (ms) => (ms * boardState().pace) / 100;

/**
 * Run `script`. Unless `fresh`, or once stopped, its waits take no time, so it draws the final state.
 * @param {boolean} fresh
 * @param {(show: Show) => Promise<unknown>} script
 */
export async function playShow(fresh, script) {
  stopShow();
  let live = fresh && boardState().pace > 0;
  // The show keeps the board's time, so a page that joins late hurries through what it has missed.
  let due = boardState().showing ? showStart() : performance.now();
  let stop = () => {};
  const onSkip = () => {
    stop();
    return update("/show", { skip: true });
  };
  const skip = button("Skip", onSkip, "skip small");
  /** @type {Promise<void>} */
  const stopped = new Promise((resolve) => {
    stop = () => {
      live = false;
      skip.remove();
      if (stopRunning === stop) stopRunning = null;
      resolve();
    };
  });
  /** @type {Show} */
  const show = {
    async wait(ms) {
      const end = due + paced(ms);
      const left = end - performance.now();
      // Always awaited, so that waits which run side by side all count from the same moment.
      await (live && left > 0 && Promise.race([stopped, new Promise((resolve) => setTimeout(resolve, left))]));
      due = Math.max(due, end);
    },
    async count(node, value, ms = 350, text = value.toLocaleString("en")) {
      const from = Number(node.textContent?.replaceAll(",", "")) || 0;
      const start = due;
      const done = () => Math.max(0, performance.now() - start) / paced(ms);
      const waiting = show.wait(ms);
      if (live && done() < 1 && from !== value && !stillness.matches) {
        node.animate({ scale: [1.18, 1] }, 260);
        for (let part = done(); live && part < 1; part = done()) {
          node.textContent = Math.round(from + (value - from) * part * (2 - part)).toLocaleString("en");
          await Promise.race([stopped, new Promise(requestAnimationFrame)]);
        }
      }
      await waiting;
      node.textContent = text;
    },
  };
  if (live) {
    stopRunning = stop;
    isLate = () => performance.now() - due > LATE_MS;
    document.body.append(skip);
  }
  try {
    await script(show);
  } finally {
    stop();
  }
}

/**
 * Float a label off `node`, while a show runs.
 * @param {Element} node
 * @param {string} text
 * @param {string} kind
 */
export function pop(node, text, kind = "chips") {
  if (!stopRunning || isLate() || !node.isConnected) return;
  const { left, top, width } = node.getBoundingClientRect();
  const style = `left:${left + width / 2 + scrollX}px;top:${top + scrollY}px`;
  const label = h(`b.pop.${kind}`, { style, "aria-hidden": true }, text);
  document.body.append(label);
  setTimeout(() => label.remove(), 900);
}
