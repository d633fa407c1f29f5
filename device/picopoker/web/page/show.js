// The count-up, in step with the board's own show.
import { boardState, update, watch } from "./board.js";
import { button, h } from "./dom.js";

/**
 * @typedef {object} Show
 * @property {(ms: number) => Promise<void>} wait
 * @property {(node: Element, value: number, ms?: number) => Promise<void>} count
 */

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
/** @type {(() => void) | null} */
let stopRunning = null;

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
      if (live) await Promise.race([stopped, new Promise((resolve) => setTimeout(resolve, paced(ms)))]);
    },
    async count(node, value, ms = 350) {
      const from = Number(node.textContent?.replaceAll(",", "")) || 0;
      const start = performance.now();
      if (live && from !== value && !stillness.matches) {
        node.animate({ scale: [1.18, 1] }, 260);
        for (let part = 0; live && part < 1; part = (performance.now() - start) / paced(ms)) {
          node.textContent = Math.round(from + (value - from) * part * (2 - part)).toLocaleString("en");
          await Promise.race([stopped, new Promise(requestAnimationFrame)]);
        }
      } else await show.wait(ms);
      node.textContent = value.toLocaleString("en");
    },
  };
  if (live) {
    stopRunning = stop;
    document.body.append(skip);
    // The view is on the screen only once its render has returned.
    queueMicrotask(() => {
      skip.style.bottom = `${8 + (document.querySelector("main .dock")?.clientHeight ?? 12)}px`;
    });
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
  if (!stopRunning || !node.isConnected) return;
  const { left, top, width } = node.getBoundingClientRect();
  const style = `left:${left + width / 2 + scrollX}px;top:${top + scrollY}px`;
  const label = h(`b.pop.${kind}`, { style, "aria-hidden": true }, text);
  document.body.append(label);
  setTimeout(() => label.remove(), 900);
}
