// What covers the game, scenes and sheets alike, as one stack. Back closes the top layer, and no more.

/**
 * @typedef {object} Layer
 * @property {"scene" | "sheet"} kind
 * @property {() => void} onClose
 * @property {boolean} [follows] it keeps up with the board's state, so polling goes on beneath it
 */

/** @type {Layer[]} */
const stack = [];
let stepping = false;

/** @returns {number} how many layers the browser's history stands for */
const depth = () => history.state?.layers ?? 0;

// Each layer has an entry of its own, made at the tap that opens it: Back skips entries that no tap made.
function matchHistory() {
  if (stepping) return;
  while (depth() < stack.length) history.pushState({ layers: depth() + 1 }, "");
  stepping = depth() > stack.length;
  if (stepping) history.go(stack.length - depth());
}

/** Soon, so that a layer that takes another's place also takes its entry. */
export function syncHistory() {
  setTimeout(matchHistory);
}

/** @param {Layer} layer */
export function openLayer(layer) {
  stack.push(layer);
  matchHistory();
}

/** @param {number} height how many layers stay */
function closeDownTo(height) {
  for (const layer of stack.splice(height).reverse()) layer.onClose();
  syncHistory();
}

/**
 * Close a layer, and any above it. One that is closed already is left alone.
 * @param {Layer} [layer]
 */
export function closeLayer(layer) {
  if (layer && stack.includes(layer)) closeDownTo(stack.indexOf(layer));
}

/** @param {Layer["kind"]} [kind] */
export function lowestLayer(kind) {
  return stack.find((layer) => !kind || layer.kind === kind);
}

/** Whether the player is looking at something that news from the board would not redraw. */
export function isFrozen() {
  return stack.some((layer) => !layer.follows);
}

history.scrollRestoration = "manual";
addEventListener("popstate", () => {
  const byPlayer = !stepping;
  stepping = false;
  closeDownTo(byPlayer ? depth() : stack.length);
});
