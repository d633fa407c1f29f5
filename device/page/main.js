// Starts the page.
import { boardState, poll } from "./board.js";
import { byId, iconButton } from "./dom.js";
import { isFrozen } from "./layers.js";
import { openSettings } from "./settings.js";
import { currentGame } from "./shell.js";
import { watchButton } from "./watching/start.js";
import { status } from "./watching/status.js";

function isEager() {
  const { showing, view, live, watch } = boardState();
  // The phone that watches hears of every change in the answers to its reports.
  return showing || Boolean(watch && !status.isOn) || Boolean(currentGame().isEager?.(view, live));
}

byId("tools").append(watchButton, iconButton("settings", "Settings", openSettings));
// A move made from an old screen keeps that screen's revision, so the board refuses it.
poll(isFrozen, isEager);
