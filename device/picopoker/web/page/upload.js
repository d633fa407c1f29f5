// A photo's trip to the board: it asks for patches, round after round, until it has an answer.
import { request } from "./board.js";
import { openPhoto } from "./camera.js";
import { h } from "./dom.js";
import { photoFigure } from "./figure.js";

/** @typedef {import("./camera.js").Camera} Camera */
/** @typedef {{camera: Camera, preview: import("./figure.js").Preview}} Photo */

const ROUNDS = ["Finding the cards…", "Reading the corners…", "Taking a closer look…"];

/**
 * @param {Camera} camera
 * @param {string[]} [teach] the photo's cards, if the board is to learn them
 * @param {(round: number) => boolean} [onRound] false abandons the photo
 * @returns {Promise<any>} the board's result
 */
export async function upload(camera, teach, onRound = () => true) {
  let job = await request("/photo", { width: camera.width, height: camera.height, teach });
  for (let round = 0; job.wanted.length && onRound(round); round++) {
    job = await request(`/photo/${job.id}`, camera.cut(job.wanted));
  }
  return job.result;
}

/**
 * Open and upload a file, showing the progress. Callers check that the scene is still open afterwards.
 * @param {import("./shell.js").Scene} scene
 * @param {Blob} file
 * @param {string[]} [teach]
 * @returns {Promise<{photo?: Photo, result?: any, error?: unknown}>}
 */
export async function sendPhoto(scene, file, teach) {
  const stage = h("div.scanning", h("figure"));
  const bar = h("progress", { value: 0.1, "aria-label": "Progress" });
  const status = h("p.center", { role: "status" }, "Opening the photo…");
  scene.show(teach ? "Learning" : "Reading", stage, bar, status);
  let photo;
  try {
    const camera = await openPhoto(file);
    photo = { camera, preview: { url: camera.preview(), width: camera.width, height: camera.height } };
    if (!scene.isOpen()) return {};
    stage.replaceChildren(photoFigure(photo.preview));
    const result = await upload(camera, teach, (round) => {
      status.textContent = ROUNDS[Math.min(round, ROUNDS.length - 1)];
      bar.setAttribute("value", String(1 - 0.6 / (round + 1)));
      return scene.isOpen();
    });
    return { photo, result };
  } catch (error) {
    return { photo, error };
  }
}
