// Getting a photo file out of the phone, and saying why when its window will not give one.
import { boardState } from "./board.js";
import { button, byId, icon, tip, toast } from "./dom.js";
import { recall, remember } from "./memory.js";
import { sayGameChanged } from "./shell.js";

/** @typedef {(file: Blob, revision?: number) => unknown} OnFile `revision` is the one that the player last saw */

// Nobody dismisses a chooser this quickly: it never opened.
const INSTANT_MS = 200;
// Android's web views say "wv"; those of iOS leave out "Safari".
const EMBEDDED = /; wv\)|\((iPhone|iPad)(?!.*Safari)/;

/** @type {OnFile | null} */
let asker = null;
/** @type {WeakMap<Element, OnFile>} */
const receivers = new WeakMap();
let askedAt = -Infinity;

function sendToBrowser() {
  const text =
    "This looks like a Wi-Fi sign-in window, which cannot open the camera. " +
    `Stay connected, and open http://${location.host} in your usual browser.`;
  tip("chooser", text);
}

/**
 * @param {"camera" | "gallery"} source
 * @param {OnFile} onFile
 */
function choose(source, onFile) {
  const { game, revision } = boardState();
  // The game may move on, or change, while the player aims.
  asker = (file) => (game === boardState().game ? onFile(file, revision) : sayGameChanged());
  askedAt = performance.now();
  if (source === "camera") remember("camera open", true);
  byId(source).click();
}

/**
 * @param {OnFile} onFile
 * @param {string} cameraLabel
 * @param {string} cameraKind
 */
export function photoButtons(onFile, cameraLabel = "Camera", cameraKind = "primary") {
  const gallery = button([icon("gallery"), "Gallery"], () => choose("gallery", onFile), "source gallery");
  receivers.set(gallery, onFile);
  return [button([icon("camera"), cameraLabel], () => choose("camera", onFile), `source ${cameraKind}`), gallery];
}

// The inputs live outside the game's view, so a redraw while the camera is open loses nothing.
for (const source of ["camera", "gallery"]) {
  const input = /** @type {HTMLInputElement} */ (byId(source));
  input.onchange = () => {
    const file = input.files?.[0];
    remember("camera open");
    input.value = "";
    if (file) asker?.(file);
  };
  input.oncancel = () => {
    remember("camera open");
    if (performance.now() - askedAt < INSTANT_MS) sendToBrowser();
  };
}

// Not every browser reports a cancelled chooser.
addEventListener("pointerdown", () => remember("camera open"));

/**
 * Give the game a photo, as if through the topmost Gallery button.
 * @param {Blob} photo
 */
export function handOver(photo) {
  const gallery = [...document.querySelectorAll(".gallery")].pop();
  if (gallery) receivers.get(gallery)?.(photo);
  else toast("This screen takes no photo.");
}

// The simulator frames this page and hands it sample photos.
addEventListener("message", ({ origin, data }) => origin === location.origin && data?.photo && handOver(data.photo));

if (EMBEDDED.test(navigator.userAgent)) sendToBrowser();
else if (recall("camera open")) {
  remember("camera open");
  tip("chooser", "The phone closed this page while the camera was open. Use its camera app, then Gallery.");
}
