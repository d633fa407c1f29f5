// Starts the page.
import { poll, watch } from "./board.js";
import { byId, iconButton } from "./dom.js";
import { openSettings } from "./settings.js";
import { inScene } from "./shell.js";
import { resumeTeaching } from "./teach.js";

let started = false;
watch(() => {
  if (!started) resumeTeaching();
  started = true;
});
byId("tools").append(iconButton("settings", "Settings", openSettings));
poll(inScene);
