// Starts the page.
import { poll, watch } from "./board.js";
import { byId, iconButton, topSheet } from "./dom.js";
import { openSettings } from "./settings.js";
import { inScene } from "./shell.js";
import { resumeTeaching } from "./teach.js";

let started = false;
watch(() => {
  if (!started) resumeTeaching();
  started = true;
});
byId("tools").append(iconButton("settings", "Settings", openSettings));
// A move made from an old screen keeps that screen's revision, so the board refuses it.
poll(() => inScene() || Boolean(topSheet()));
