// The network camera's part of the settings.
import { IS_HTTPS, boardState, update } from "../board.js";
import { button, h, sentence } from "../dom.js";
import { snapshot } from "./network.js";

// Where an ESP32-CAM's stock firmware serves its snapshots.
const USUAL_PATH = "/capture";
const HOST_ALONE = /^((?:http:\/\/)?[^/?#]+)\/?$/i;

export function cameraSetting() {
  const attributes = { "aria-label": "Camera address", placeholder: "192.168.4.16", inputmode: "url", autocapitalize: "off" };
  const field = /** @type {HTMLInputElement} */ (h("input", attributes, { value: boardState().camera }));
  const outcome = h("small.muted", { role: "status" }, "Without one, Watch uses this phone's camera.");
  /** @param {string} text empty for no camera */
  const set = async (text) => {
    try {
      await update("/camera", { url: text.trim().replace(HOST_ALONE, `$1${USUAL_PATH}`) || null });
      const { camera } = boardState();
      field.value = camera ?? "";
      outcome.textContent = camera ? "Saved." : "Watch uses this phone's camera.";
      if (!camera || IS_HTTPS) return;
      const { width, height } = await snapshot(camera);
      outcome.textContent = `The camera works, at ${width} × ${height}.`;
    } catch (error) {
      outcome.textContent = sentence(error);
    }
  };
  const save = button("Set and try", () => set(field.value), "small grow");
  field.addEventListener("keydown", ({ key }) => key === "Enter" && save.click());
  return [field, outcome, h("div.row", save, button("Remove", () => set(""), "small grow"))];
}
