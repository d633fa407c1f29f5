// The settings sheet.
import { boardState, following, update } from "./board.js";
import { button, h } from "./dom.js";
import { lettersSetting } from "./letters.js";
import { recall } from "./memory.js";
import { question } from "./sheets.js";
import { currentGame } from "./shell.js";
import { teachingPanel } from "./teaching/panel.js";
import { cameraSetting } from "./watching/setting.js";

// How long the show takes, in percent.
const PACES = { Slow: 150, Normal: 100, Fast: 50, Instant: 0 };

function paceButtons() {
  const paces = Object.entries(PACES).map(([name, pace]) =>
    button([name, { "aria-pressed": pace === boardState().pace }], () => update("/show", { pace })),
  );
  return h("div.segments", { role: "group", "aria-label": "Pace" }, paces);
}

function lastPhotoTime() {
  /** @type {import("./upload.js").Timing | null} */
  const timing = recall("timing");
  if (!timing) return null;
  const { phone, network, board, bytes } = timing;
  /** @param {number} ms */
  const seconds = (ms) => `${(ms / 1000).toFixed(2)} s`;
  const parts = Object.entries({ Phone: phone, Network: network, Board: board });
  return [
    h("h3", `Last photo: ${seconds(phone + network + board)}, ${Math.round(bytes / 1000)} KB sent`),
    h("div.grid", parts.map(([name, ms]) => h("div.stat", h("small", name), h("b", seconds(ms))))),
  ];
}

export async function openSettings() {
  await update("/state");
  const content = () => [
    h("h3", "Pace of the show"),
    following(() => [paceButtons(), currentGame().settings?.(boardState().view)]),
    h("h3", "Network camera"),
    cameraSetting(),
    h("h3", "Your deck"),
    teachingPanel(),
    following(() => [lettersSetting(), lastPhotoTime(), boardState().warnings.map((warning) => h("p.notice", warning))]),
    h("small.muted", "Photos go only to the board. picopoker is unofficial, and not connected with Balatro's makers."),
  ];
  question("Settings", content, true);
}
