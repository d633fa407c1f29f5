// Looks through the camera for as long as this phone watches, and opens it again whenever it fails.
import { boardState } from "../board.js";
import { canvas, checkCanvas } from "../camera.js";
import { correctFrame } from "../capture.js";
import { pause, sentence } from "../dom.js";
import { photoOf, showFrame } from "./frames.js";
import { Motion } from "./motion.js";
import { networkFrames } from "./network.js";
import { phoneFrames } from "./phone.js";
import { isFrameWanted, sendFrame } from "./reports.js";
import { isHidden, newPicture, setStatus, status } from "./status.js";

// Two of these are just enough for `Motion` to call it rest.
const SAMPLE_MS = 80;
const RETRY_MS = 1500;
const COVERED = "The camera sees only darkness. Uncover it, or turn on a light.";
const RESTLESS = "Something keeps moving. Steady the camera, and keep hands and screens out of its view.";

let latestRun = 0;
let isPhotoWanted = false;

/** Give the next frame to the game as an ordinary photo, whose reading the player can correct. */
export function handOverFrame() {
  isPhotoWanted = true;
}

/**
 * @param {import("./frames.js").Frame} frame
 * @param {Motion} motion
 */
function see(frame, motion) {
  const { grey, width, height } = showFrame(frame);
  const before = motion.picture;
  motion.see(grey, width, height, performance.now());
  const { isCovered, isRestless, isAtRest, picture } = motion;
  setStatus({
    ...((picture !== before || !status.isLive) && newPicture()),
    isLive: true,
    trouble: isCovered ? "covered" : undefined,
    problem: isCovered ? COVERED : isRestless ? RESTLESS : "",
  });
  if (isPhotoWanted && !isHidden()) {
    const context = canvas(1, 1);
    photoOf(frame, context);
    context.canvas.toBlob((photo) => photo && correctFrame(photo));
  } else if (isAtRest && !isCovered && isFrameWanted()) sendFrame(photoOf(frame));
  isPhotoWanted = false;
}

/** Let go of any camera, and open the one that is now wanted, if any. */
export async function look() {
  const run = ++latestRun;
  const trouble = document.hidden ? "lost" : undefined;
  setStatus({ ...newPicture(), isLive: false, trouble, problem: "" });
  while (run === latestRun && status.isOn && !trouble) {
    const { camera } = boardState();
    const motion = new Motion();
    try {
      checkCanvas();
      let due = 0;
      for await (const frame of camera ? networkFrames(camera) : phoneFrames()) {
        if (run !== latestRun) return;
        due = Math.max(due + SAMPLE_MS, performance.now());
        see(frame, motion);
        await pause(due - performance.now());
      }
    } catch (error) {
      if (run === latestRun) setStatus({ isLive: false, reading: null, trouble: "lost", problem: sentence(error) });
    }
    await pause(RETRY_MS);
  }
}
