// Draws the simulated board, and passes clicks to its pins and sample photos to its page.
import { sleep } from "./film.js";
import "./webcam.js";

/**
 * @typedef {object} Board
 * @property {number} version
 * @property {string[]} displays base64, a bit a pixel, row by row
 * @property {boolean[]} plugged
 * @property {boolean[]} leds
 * @property {boolean} onboard
 * @property {number} hertz
 * @property {string[]} samples
 */

const LIT_PIXEL = [160, 226, 255, 255];
const RETRY_MS = 1000;
// The board looks at its buttons every 25 ms, and a click can be shorter than that.
const SHORTEST_PRESS_MS = 90;
const KEYS = ["ArrowLeft", "ArrowRight"];

/** @type {(selector: string) => HTMLElement[]} */
const all = (selector) => Array.from(document.querySelectorAll(selector));
/** @type {(selector: string) => HTMLElement} */
const one = (selector) => all(selector)[0];
/** @type {(path: string) => Promise<unknown>} */
const post = (path) => fetch(path, { method: "POST" }).catch(() => {}); // follow() reports a stopped board

const phone = /** @type {Window} */ (/** @type {HTMLIFrameElement} */ (one("iframe")).contentWindow);
const plugs = /** @type {HTMLInputElement[]} */ (all(".plug"));
const soundSwitch = /** @type {HTMLInputElement} */ (one("#sound"));
/** @type {AudioContext | undefined} */
let audio;
/** @type {OscillatorNode | undefined} */
let note;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {string} encoded
 */
function paint(canvas, encoded) {
  const bits = atob(encoded);
  const image = new ImageData(canvas.width, canvas.height);
  for (let pixel = 0; pixel < bits.length * 8; pixel++) {
    if (bits.charCodeAt(pixel >> 3) & (0x80 >> (pixel & 7))) image.data.set(LIT_PIXEL, pixel * 4);
  }
  canvas.getContext("2d")?.putImageData(image, 0, 0);
}

/** @param {number} hertz */
function sound(hertz) {
  if (note?.frequency.value === hertz) return;
  note?.stop();
  note = undefined;
  if (!hertz || !soundSwitch.checked || !navigator.userActivation?.hasBeenActive) return;
  audio ??= new AudioContext();
  note = new OscillatorNode(audio, { type: "square", frequency: hertz });
  note.connect(new GainNode(audio, { gain: 0.04 })).connect(audio.destination);
  note.start();
}

/** @param {string[]} names */
function offerSamples(names) {
  names.forEach((name, number) => {
    const button = document.createElement("button");
    const image = Object.assign(new Image(), { src: `/sim/sample/${number}`, alt: "" });
    button.append(image, name.replace(/^\d+|[-_]/g, " ").trim());
    button.onclick = async () => {
      phone.postMessage({ photo: await (await fetch(image.src)).blob() }, location.origin);
    };
    one("#samples").append(button);
  });
}

/** @param {Board} board */
function draw(board) {
  all("canvas").forEach((canvas, side) => paint(/** @type {HTMLCanvasElement} */ (canvas), board.displays[side]));
  all(".oled").forEach((panel, side) => panel.classList.toggle("unplugged", !board.plugged[side]));
  plugs.forEach((plug, side) => (plug.checked = board.plugged[side]));
  all(".leds i").forEach((led, place) => led.classList.toggle("lit", board.leds[place]));
  one("#onboard").classList.toggle("lit", board.onboard);
  one("#buzzer").classList.toggle("lit", board.hertz > 0);
  sound(board.hertz);
  if (!one("#samples").hasChildNodes()) offerSamples(board.samples);
}

async function follow() {
  for (let seen = -1; ; ) {
    /** @type {Board | null} */
    const board = await fetch(`/sim/board?seen=${seen}`)
      .then((response) => response.json())
      .catch(() => null);
    one("#stopped").hidden = board !== null;
    seen = board?.version ?? -1;
    if (board) {
      draw(board);
    } else {
      sound(0);
      await sleep(RETRY_MS);
    }
  }
}

all(".push").forEach((button, side) => {
  /** @type {Promise<unknown>} */
  let moves = Promise.resolve();
  /** @param {boolean} down */
  const move = (down) => {
    if (button.classList.contains("down") === down) return;
    button.classList.toggle("down", down);
    const path = `/sim/button/${side}/${down ? "down" : "up"}`;
    moves = moves.then(() => post(path)).then(() => sleep(SHORTEST_PRESS_MS));
  };
  /** @param {KeyboardEvent} event */
  const type = (event) => {
    const focused = event.target === button && (event.key === " " || event.key === "Enter");
    if (focused || event.key === KEYS[side]) move(event.type === "keydown");
  };
  button.onpointerdown = () => move(true);
  button.onpointerup = button.onpointerleave = () => move(false);
  addEventListener("blur", () => move(false));
  addEventListener("keydown", type);
  addEventListener("keyup", type);
});
plugs.forEach((plug, side) => {
  plug.onchange = () => post(`/sim/display/${side}/${plug.checked ? "in" : "out"}`);
});
follow();
