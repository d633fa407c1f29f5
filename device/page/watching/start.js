// The Watch button: starting on a page that can reach the camera, stopping, and resuming.
import { forgetHands } from "../album.js";
import { IS_HTTPS, boardState, watch } from "../board.js";
import { button, fill, h, icon, settle, toast } from "../dom.js";
import { recall, remember } from "../memory.js";
import { sheet } from "../sheets.js";
import { look } from "./looking.js";
import { forgetRefusal } from "./phone.js";
import { reportStop } from "./reports.js";
import { status } from "./status.js";

// Asks the page at the other address to start by itself.
const START_MARK = "#watch";

/** @type {Promise<WakeLockSentinel | null> | undefined} */
let wakeLock;
/** @type {import("../board.js").State | undefined} */
let seen;

// Browsers give the phone's camera only to a secure page, and let no HTTPS page read an HTTP camera.
const canWatchHere = () => (boardState().camera ? !IS_HTTPS : isSecureContext);

/**
 * @param {string} scheme
 * @param {number} port
 */
function goButton(scheme, port) {
  return button("Continue", () => location.assign(`${scheme}://${location.hostname}:${port}/${START_MARK}`), "primary");
}

function explain() {
  const { camera, ports: [plain, secure] } = boardState();
  const why = "Browsers give the camera only to an HTTPS page. ";
  if (camera) sheet("Watch", h("p", "Only the board's plain page can read a network camera."), goButton("http", plain));
  else if (!secure) sheet("Watch", h("p", why, "This board has no certificate: flash it again, or set a network camera in Settings."));
  else {
    sheet(
      "Watch",
      h("p", why, "The board made its own certificate, so the browser will warn that the connection is not private."),
      h("p", "Tap Advanced or Show Details, and go on to the page. Only this phone needs to."),
      goButton("https", secure),
    );
  }
}

function resume() {
  wakeLock?.then((lock) => lock?.release());
  // The browser drops the lock whenever the page is hidden, and may refuse it to save the battery.
  wakeLock = status.isOn && !document.hidden ? navigator.wakeLock?.request("screen").catch(() => null) : undefined;
  look();
}

/** @param {boolean} isWanted */
function setWatching(isWanted) {
  const wasOn = status.isOn;
  status.isOn = isWanted && canWatchHere();
  status.refusal = "";
  remember("watching", status.isOn);
  drawButton();
  forgetRefusal();
  resume();
  if (wasOn && !status.isOn) reportStop();
  if (isWanted && !status.isOn) explain();
}

function toggle() {
  if (seen) setWatching(!status.isOn);
  // Or a double tap would stop what it began.
  settle();
}

export const watchButton = button(null, toggle, "small watch");

function drawButton() {
  fill(watchButton, icon(status.isOn ? "stop" : "watch"), h("span", status.isOn ? "Stop" : "Watch"));
}

drawButton();

document.addEventListener("visibilitychange", () => {
  if (!status.isOn) return;
  if (!document.hidden) toast("Watching paused while this page was away. It goes on now.");
  resume();
});

watch((state, own) => {
  const before = seen;
  seen = state;
  if (state.watch && !own && state.revision !== before?.revision) forgetHands();
  const isAsked = location.hash === START_MARK;
  if (isAsked) history.replaceState(history.state, "", location.pathname);
  if (isAsked || (before ? status.isOn && state.camera !== before.camera : recall("watching"))) setWatching(true);
});
