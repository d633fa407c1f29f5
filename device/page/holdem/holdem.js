// Hold'em: the adviser, or a table once one is seated.
import { registerGame } from "../shell.js";
import { showClock } from "./evening.js";
import { records } from "./records.js";
import { renderSolo } from "./solo.js";
import { renderTable } from "./table.js";

registerGame({
  name: "holdem",
  title: "Hold'em",
  place: 3,
  render: (view) => (view.players ? renderTable(view) : renderSolo(view)),
  onLive: showClock,
  // At a table, the board's buttons and its own seat make moves too.
  isEager: (view) => view.phase === "betting",
  settings: records,
});
