// What a watching phone and the board tell each other. The board makes every move itself.
import { Unreachable, boardState, inTurn, isRefusal, request, update } from "../board.js";
import { notice, sentence } from "../dom.js";
import { isFrozen } from "../layers.js";
import { recall, remember, uniqueName } from "../memory.js";
import { inScene } from "../shell.js";
import { upload } from "../upload.js";
import { newPicture, onStatus, setStatus, status } from "./status.js";

const HEARTBEAT_MS = 1000;
const ELSEWHERE = "Another phone is watching. This one takes over when that one stops.";

const watcher = recall("watcher") ?? uniqueName();
remember("watcher", watcher);

let heartbeat = 0;
let isQueued = false;
let isSending = false;
/** @type {number | undefined} the picture that the board's offer is about */
let reported;
let lastNews = "";

/** @param {any} answer with the board's `revision` and `watch` */
function hear({ revision, watch }) {
  const state = boardState();
  const wasWatched = Boolean(state.watch);
  state.watch = watch;
  setStatus();
  // A move made from under a sheet keeps the revision that the player saw. A failure here is the poll's to name.
  if ((revision !== state.revision || wasWatched !== Boolean(watch)) && !isFrozen()) update("/state").catch(() => {});
}

/** @param {import("../board.js").Exchange} exchange */
async function sendReport(exchange) {
  isQueued = false;
  if (!status.isOn) return;
  const { picture, trouble } = status;
  try {
    const answer = await exchange("/watch", { watcher, picture, trouble });
    reported = picture;
    status.refusal = "";
    hear(answer);
  } catch (error) {
    const isLost = error instanceof Unreachable;
    if (isLost) {
      boardState().watch = null;
      notice("link", error.message);
    }
    reported = undefined;
    // The board may have missed anything meanwhile. The next heartbeat is soon enough to tell it.
    Object.assign(status, newPicture());
    lastNews = news();
    setStatus({ refusal: isLost ? "" : isRefusal(error, "watched_elsewhere") ? ELSEWHERE : sentence(error) });
  }
  clearTimeout(heartbeat);
  // A locked phone falls silent, so that another can take over.
  if (!document.hidden) heartbeat = setTimeout(report, HEARTBEAT_MS);
}

function report() {
  if (!isQueued) inTurn(sendReport);
  isQueued = true;
}

const news = () => [status.isOn, status.picture, status.trouble].join();

// At once, since the board holds back a button press while the table moves.
onStatus(() => {
  if (news() !== lastNews) report();
  lastNews = news();
});

export function isFrameWanted() {
  return !isSending && !inScene() && reported === status.picture && boardState().watch?.wanted;
}

/** @param {import("../camera.js").Camera} camera a frame of the present picture */
export async function sendFrame(camera) {
  const { picture } = status;
  const isCurrent = () => picture === status.picture && !inScene();
  isSending = true;
  try {
    const answer = await upload(camera, { watcher, picture }, isCurrent);
    const { result } = answer;
    if (result) {
      hear(answer);
      const reading = result.cards && isCurrent() ? { result, width: camera.width, height: camera.height } : null;
      setStatus({ failure: "", reading });
    }
  } catch (error) {
    // The next report finds out about the link and other phones, and only then is a frame tried again.
    reported = undefined;
    if (!(error instanceof Unreachable || isRefusal(error, "watched_elsewhere"))) setStatus({ failure: sentence(error) });
  }
  isSending = false;
}

export async function reportStop() {
  // A board that does not hear this counts the camera lost.
  await request("/watch", { watcher, stop: true }).then(hear, () => {});
}

/**
 * @param {number} side 0 for the board's left button
 * @param {number} id the offer that the player saw
 */
export async function press(side, id) {
  try {
    hear(await request("/watch", { press: side, id }));
  } catch (error) {
    if (isRefusal(error, "moved_on")) await update("/state");
    throw error;
  }
}
