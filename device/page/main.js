// Starts the page.
import { boardState, poll } from "./board.js";
import { byId, iconButton } from "./dom.js";
import { isFrozen } from "./layers.js";
import { openSettings } from "./settings.js";
import { currentGame } from "./shell.js";

function isEager() {
  const { showing, view, live } = boardState();
  return showing || Boolean(currentGame().isEager?.(view, live));
}

byId("tools").append(iconButton("settings", "Settings", openSettings));
// A move made from an old screen keeps that screen's revision, so the board refuses it.
poll(isFrozen, isEager);
