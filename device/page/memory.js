// The tab's work, kept across a reload, and the little that the phone keeps for good.
// Nothing else touches the browser's storage; the game is on the board.

const PREFIX = "picopoker-2-";

/** @type {Map<string, string>} where storage is blocked or full, work still lasts until a reload */
const texts = new Map();

/**
 * @param {string} name
 * @param {unknown} [value] none forgets it
 */
export function remember(name, value) {
  const text = JSON.stringify(value ?? null);
  texts.set(name, text);
  try {
    // Removed first, so that a value that does not fit leaves no older one behind.
    sessionStorage.removeItem(PREFIX + name);
    if (text !== "null") sessionStorage.setItem(PREFIX + name, text);
  } catch {
    // Only a reload would notice.
  }
}

/**
 * @param {string} name
 * @returns {any} a copy, or null if there is nothing
 */
export function recall(name) {
  try {
    return JSON.parse(texts.get(name) ?? sessionStorage.getItem(PREFIX + name) ?? "null");
  } catch {
    return null;
  }
}

/**
 * Beyond this tab, for the next evening.
 * @param {string} name
 * @param {unknown} value
 */
export function keep(name, value) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
  } catch {
    // It will have to be typed again.
  }
}

/**
 * @param {string} name
 * @returns {any} null if there is nothing
 */
export function kept(name) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name) ?? "null");
  } catch {
    return null;
  }
}

/** A name that no other phone or reload will come up with. */
export function uniqueName() {
  return [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("");
}
