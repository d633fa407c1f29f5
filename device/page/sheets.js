// Sheets that rise over the screen to ask or tell one thing.
import { button, h, iconButton, isSettling, settle } from "./dom.js";
import { closeLayer, lowestLayer, openLayer } from "./layers.js";

/** @typedef {import("./dom.js").Part} Part */

/**
 * A sheet that may give an answer. It resolves to null when the player dismisses it.
 * @template T
 * @param {string} title
 * @param {(answer: (value: T | null) => void) => Part} content
 * @param {boolean} [follows] its content watches the board's state, so polling goes on
 * @returns {Promise<T | null>}
 */
export function question(title, content, follows) {
  return new Promise((resolve) => {
    const dialog = /** @type {HTMLDialogElement} */ (h("dialog", { "aria-label": title }));
    /** @type {import("./layers.js").Layer} */
    const layer = {
      kind: "sheet",
      follows,
      onClose() {
        dialog.close();
        dialog.remove();
        settle();
        resolve(null);
      },
    };
    /** @param {T | null} value */
    const answer = (value) => {
      resolve(value);
      closeLayer(layer);
    };
    const heading = h("div.row", h("h2.grow", title), iconButton("close", "Close", () => answer(null)));
    dialog.append(h("div.stack", { tabindex: -1, autofocus: true }, heading, content(answer)));
    dialog.onclose = () => answer(null);
    dialog.onclick = ({ target }) => {
      if (target === dialog && !isSettling()) answer(null);
    };
    document.body.append(dialog);
    dialog.showModal();
    openLayer(layer);
    settle();
  });
}

/**
 * @param {string} title
 * @param {Part[]} parts
 * @returns {() => void} closes it
 */
export function sheet(title, ...parts) {
  let close = () => {};
  question(title, (answer) => {
    close = () => answer(null);
    return parts;
  });
  return close;
}

export function closeSheets() {
  closeLayer(lowestLayer("sheet"));
}

/**
 * @param {string} title
 * @param {string} verb
 */
export async function ask(title, verb) {
  const agreed = await question(title, (answer) =>
    h("div.row", button("Cancel", () => answer(null), "grow"), button(verb, () => answer(true), "danger grow")),
  );
  return Boolean(agreed);
}
