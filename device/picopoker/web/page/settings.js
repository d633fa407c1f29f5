// The settings sheet.
import { boardState, update } from "./board.js";
import { button, fill, h, sheet } from "./dom.js";
import { teachingPanel } from "./teach.js";

// How long the show takes, in percent.
const PACES = { Slow: 150, Normal: 100, Fast: 50, Instant: 0 };

export async function openSettings() {
  await update("/state");
  const content = h("div.stack");
  const draw = () => {
    const paces = Object.entries(PACES).map(([name, pace]) =>
      button([name, { "aria-pressed": pace === boardState().pace }], () => update("/show", { pace }).then(draw)),
    );
    fill(
      content,
      h("h3", "Pace of the show"),
      h("div.segments", { role: "group", "aria-label": "Pace" }, paces),
      h("h3", "Your deck"),
      teachingPanel(draw),
      boardState().warnings.map((warning) => h("p.notice", warning)),
      h("small.muted", "Photos go only to the board. picopoker is unofficial, and not connected with Balatro's makers."),
    );
  };
  draw();
  sheet("Settings", content);
}
