// A camera that shows the simulator's film. Each hand stays on the table until the board is done with it.

/** @typedef {{laid: number, cleared: number}} Scene when its cards are all down, and gone again, in ms */

const FRAME_MS = 40;
// On a slow computer the film slows down, as cards must not jump into place.
const LONGEST_STEP_MS = 120;
const POLL_MS = 500;
const CALM_POLLS = 4;

/** @type {(ms: number) => Promise<void>} */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Whether the board is reading the cards, counting them, or waiting for a button. */
async function isBoardBusy() {
  const { showing, watch } = await (await fetch("/state")).json();
  return showing || !watch || watch.wanted || (watch.cards.length > 0 && watch.buttons.some(Boolean));
}

/**
 * @param {number} scene
 * @param {number} ms
 */
async function fetchFrame(scene, ms) {
  return createImageBitmap(await (await fetch(`/sim/film/${scene}/${Math.round(ms)}`)).blob());
}

/**
 * It plays until its track is stopped, and stops that itself if the simulator does not answer.
 * @param {() => void} onEnd
 */
export async function filmStream(onEnd) {
  /** @type {Scene[]} */
  const scenes = await (await fetch("/sim/film")).json();
  let frame = await fetchFrame(0, 0);
  const canvas = Object.assign(document.createElement("canvas"), { width: frame.width, height: frame.height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const stream = canvas.captureStream();
  const [track] = stream.getTracks();
  const isPlaying = () => track.readyState === "live";
  // A stream has a frame only when its canvas is drawn on, and one without frames looks frozen.
  const projector = setInterval(() => context.drawImage(frame, 0, 0), FRAME_MS);

  /** @type {(scene: number, from: number, to: number) => Promise<void>} */
  const run = async (scene, from, to) => {
    for (let ms = from, then = performance.now(); ms < to && isPlaying(); ) {
      const now = performance.now();
      [ms, then] = [Math.min(to, ms + Math.min(now - then, LONGEST_STEP_MS)), now];
      const [next] = await Promise.all([fetchFrame(scene, ms), sleep(FRAME_MS)]);
      frame.close();
      frame = next;
    }
  };
  const play = async () => {
    for (let scene = 0; isPlaying(); scene = (scene + 1) % scenes.length) {
      const { laid, cleared } = scenes[scene];
      await run(scene, 0, laid);
      for (let calm = 0; calm < CALM_POLLS && isPlaying(); await sleep(POLL_MS)) {
        calm = (await isBoardBusy()) ? 0 : calm + 1;
      }
      await run(scene, laid, cleared);
    }
  };
  const end = () => {
    track.stop();
    clearInterval(projector);
    onEnd();
  };
  play().then(end, end);
  return stream;
}
