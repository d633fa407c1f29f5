// Gives the framed page the film for a camera, on request or for want of a real one. The page cannot tell.
import { filmStream, sleep } from "./film.js";

const TAP_MS = 100;
const MOST_TAPS = 30;

const frame = /** @type {HTMLIFrameElement} */ (document.querySelector("iframe"));
const button = /** @type {HTMLButtonElement} */ (document.querySelector("#film"));
const table = /** @type {HTMLVideoElement} */ (document.querySelector("#table"));

let isFilmWanted = false;
/** @type {MediaStream | undefined} */
let film;

function draw() {
  button.textContent = film?.active ? "Stop the film" : "Watch a film";
  table.hidden = !film?.active;
}

/** @param {"Watch" | "Stop"} name */
function pageButton(name) {
  return Array.from(frame.contentDocument?.querySelectorAll("button") ?? []).find((one) => one.textContent === name);
}

/**
 * Until it has worked, as the page ignores a tap that comes soon after another.
 * @param {"Watch" | "Stop"} name
 */
async function tap(name) {
  for (let tries = 0; tries < MOST_TAPS && pageButton(name); tries++) {
    pageButton(name)?.click();
    await sleep(TAP_MS);
  }
}

/** A page that has only paused gets the film again. One that was stopped gets the real camera next. */
function onFilmEnd() {
  if (pageButton("Watch")) isFilmWanted = false;
  draw();
}

function standIn() {
  // Only a secure page has cameras, and the view on another computer is none.
  const devices = frame.contentWindow?.navigator.mediaDevices;
  button.disabled = !devices;
  if (!devices) return;
  const real = Object.getPrototypeOf(devices).getUserMedia.bind(devices);
  devices.getUserMedia = async (wishes) => {
    try {
      if (!isFilmWanted) return await real(wishes);
    } catch (error) {
      if (/** @type {Error} */ (error).name !== "NotFoundError") throw error;
    }
    table.srcObject = film = await filmStream(onFilmEnd);
    draw();
    return film;
  };
}

button.onclick = async () => {
  isFilmWanted = !film?.active;
  await tap("Stop");
  if (isFilmWanted) await tap("Watch");
};
frame.addEventListener("load", () => {
  film?.getTracks()[0].stop();
  standIn();
});
standIn();
