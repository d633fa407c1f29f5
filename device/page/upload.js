// A photo's trip to the board: it asks for patches, round after round, until it has an answer.
import { IS_HTTPS, abandonPhoto, inTurn, isRefusal } from "./board.js";
import { openPhoto } from "./camera.js";
import { h } from "./dom.js";
import { photoFigure } from "./figure.js";
import { remember } from "./memory.js";

/** @typedef {import("./camera.js").Camera} Camera */
/** @typedef {{camera: Camera, preview: import("./figure.js").Preview}} Photo */
/** @typedef {{photo?: Photo, result?: any, error?: unknown}} Outcome */
/** @typedef {{id: number, wanted: number[][], ms?: number, progress?: {found: number, percent: number}, result?: any}} Job */
/** @typedef {{phone: number, network: number, board: number, bytes: number}} Timing times are in milliseconds */

const ROUNDS = ["Finding the cards…", "Reading the corners…", "Taking a closer look…"];

/** @type {number | undefined} the photo that the board is holding for this page */
let unfinished;
// Nothing can wait its turn as the page closes, and HTTPS has no second connection.
addEventListener("pagehide", () => unfinished !== undefined && !IS_HTTPS && abandonPhoto(unfinished, true));

/**
 * @param {import("./board.js").Exchange} exchange
 * @param {Camera} camera
 * @param {object} fields
 * @param {(round: number, job: Job) => boolean} onRound
 * @param {Timing} timing
 */
async function rounds(exchange, camera, fields, onRound, timing) {
  /** @type {(path: string, body: object) => Promise<Job>} */
  const post = async (path, body) => {
    const start = performance.now();
    const job = await exchange(path, body);
    timing.board += job.ms ?? 0;
    timing.network += Math.max(0, performance.now() - start - (job.ms ?? 0));
    return job;
  };
  let job = await post("/photo", { width: camera.width, height: camera.height, ...fields });
  try {
    for (let round = 0; job.wanted.length && onRound(round, job); round++) {
      unfinished = job.id;
      const patches = camera.cut(job.wanted);
      timing.bytes += patches.length;
      job = await post(`/photo/${job.id}`, patches);
    }
  } finally {
    unfinished = undefined;
    if (job.wanted.length) await abandonPhoto(job.id);
  }
  return job;
}

/**
 * @param {Camera} camera
 * @param {object} [fields] for `POST /photo`, such as `teach` or `unseen`
 * @param {(round: number, job: Job) => boolean} [onRound] false abandons the photo
 * @param {number} [start] when the phone began on it
 * @returns {Promise<Job>} the board's last answer, which has no result if the photo was abandoned
 */
export async function upload(camera, fields = {}, onRound = () => true, start = performance.now()) {
  const timing = { phone: 0, network: 0, board: 0, bytes: 0 };
  // In one turn: a move between two rounds would wait for the photo, and the photo for the move.
  const attempt = () => inTurn((exchange) => rounds(exchange, camera, fields, onRound, timing));
  const job = await attempt().catch((error) => {
    // A round whose answer was lost cannot be repeated, but a reading or a lesson can start over with no harm.
    if (isRefusal(error, "photo_gone") && !("unseen" in fields)) return attempt();
    throw error;
  });
  timing.phone = performance.now() - start - timing.network - timing.board;
  if (job.result) remember("timing", timing);
  return job;
}

/**
 * Open and upload a file, showing the progress. Callers check that the scene is still open afterwards.
 * @param {import("./shell.js").Scene} scene
 * @param {Blob} file
 * @param {object} [fields] for `POST /photo`
 * @returns {Promise<Outcome>}
 */
export async function sendPhoto(scene, file, fields = {}) {
  const start = performance.now();
  const stage = h("div.scanning", h("figure"));
  const bar = /** @type {HTMLProgressElement} */ (h("progress", { max: 100, value: 5, "aria-label": "Progress" }));
  const status = h("p.center", { role: "status" }, "Opening the photo…");
  scene.show("teach" in fields ? "Learning" : "Reading", stage, bar, status);
  /** @type {(round: number, job: Job) => boolean} */
  const onRound = (round, { progress }) => {
    const { found = 0, percent = 0 } = progress ?? {};
    status.textContent = found > 1 ? `${found} cards so far…` : ROUNDS[Math.min(round, ROUNDS.length - 1)];
    // The board starts over if it runs out of memory, but the bar never goes back.
    bar.value = Math.max(bar.value, percent);
    return scene.isOpen();
  };
  let photo;
  try {
    const camera = await openPhoto(file);
    if (!scene.isOpen()) return {};
    if (!("unseen" in fields)) {
      photo = { camera, preview: { url: camera.preview(), width: camera.width, height: camera.height } };
      stage.replaceChildren(photoFigure(photo.preview));
    }
    return { photo, result: (await upload(camera, fields, onRound, start)).result };
  } catch (error) {
    return { photo, error };
  }
}
