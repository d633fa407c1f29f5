// What the player was in the middle of, kept across a reload. The game itself is on the board.

const PREFIX = "picopoker-1-";

/**
 * @param {string} name
 * @param {unknown} [value] none forgets it
 */
export function remember(name, value) {
  try {
    sessionStorage.removeItem(PREFIX + name);
    if (value !== undefined) sessionStorage.setItem(PREFIX + name, JSON.stringify(value));
  } catch {
    // Storage is blocked or full; only a reload would notice.
  }
}

/**
 * @param {string} name
 * @returns {any} null if there is nothing
 */
export function recall(name) {
  try {
    return JSON.parse(sessionStorage.getItem(PREFIX + name) ?? "null");
  } catch {
    return null;
  }
}
