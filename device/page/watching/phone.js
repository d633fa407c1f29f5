// Frames from the phone's own camera.
import { h, pause } from "../dom.js";

const WISHES = { video: { facingMode: "environment", width: { ideal: 1920 }, height: { ideal: 1080 } } };
const FROZEN_MS = 4000;
const NEXT_FRAME_MS = 15;
const REFUSED = "The camera was refused. Allow it in the browser's settings for this page, or tap Stop, then Watch.";
const MISSING = "No camera was found. Plug one in, or set a network camera in Settings.";
const BUSY = "The camera did not start. Close any other app that is using it.";

let wasRefused = false;

/** After a tap, the browser may ask again. */
export function forgetRefusal() {
  wasRefused = false;
}

async function openStream() {
  // Trying again by itself, the page must not pester the player with the browser's question.
  const permission = wasRefused && (await navigator.permissions.query({ name: "camera" }).catch(() => null));
  if (wasRefused && !(permission && permission.state === "granted")) throw new Error(REFUSED);
  return navigator.mediaDevices.getUserMedia(WISHES).catch(({ name }) => {
    wasRefused = name === "NotAllowedError";
    throw new Error(wasRefused ? REFUSED : name === "NotFoundError" ? MISSING : BUSY);
  });
}

/** @returns {AsyncGenerator<import("./frames.js").Frame>} */
export const phoneFrames = async function* () {
  const stream = await openStream();
  const [track] = stream.getVideoTracks();
  const video = /** @type {HTMLVideoElement} */ (h("video", { playsinline: true }));
  Object.assign(video, { muted: true, srcObject: stream });
  // A video that does not play gives no frames, and is named below.
  video.play().catch(() => {});
  let frames = 0;
  const count = () => video.requestVideoFrameCallback?.(() => (frames++, count()));
  count();
  // The clock runs on when the camera stalls, so it serves only where the browser does not tell of each frame.
  const latest = () => frames || video.currentTime;
  try {
    for (let shown = 0; ; ) {
      const deadline = performance.now() + FROZEN_MS;
      // The same frame twice would pass for a table at rest.
      while (latest() === shown || !video.videoWidth || track.muted || track.readyState === "ended") {
        if (track.readyState === "ended") throw new Error("The camera was unplugged, or another app took it.");
        if (performance.now() > deadline) throw new Error("The camera's picture has frozen.");
        await pause(NEXT_FRAME_MS);
      }
      shown = latest();
      yield { image: video, width: video.videoWidth, height: video.videoHeight };
    }
  } finally {
    track.stop();
  }
};
