// A request that gets no answer may have been carried out. It keeps its token, even over a reload, so that
// the board can tell a second try from a second request.
import { recall, remember, uniqueName } from "./memory.js";

/** @typedef {{path: string, body: Record<string, unknown>, moment: string, once: string, errand: unknown}} Try */

/** @type {unknown} */
let errand;

/** @returns {Try[]} */
export function unanswered() {
  return recall("unanswered") ?? [];
}

/**
 * Run `task`, and note on any try that it leaves unanswered what that was for.
 * @param {unknown} purpose plain data
 * @param {() => unknown} task
 */
export async function onErrand(purpose, task) {
  errand = purpose;
  try {
    await task();
  } finally {
    errand = undefined;
  }
}

/**
 * @param {string} path
 * @param {object} body
 * @param {string} moment stands for the board's state. In another state, the same request is a new one
 * @returns {string} the request's token, which it keeps until it is `answered`
 */
export function tokenFor(path, body, moment) {
  const tries = unanswered().filter((other) => other.moment === moment);
  const same = tries.find((other) => other.path === path && JSON.stringify(other.body) === JSON.stringify(body));
  if (same) return same.once;
  const once = uniqueName();
  remember("unanswered", [...tries, { path, body, moment, once, errand }]);
  return once;
}

/** @param {string} once */
export function answered(once) {
  remember("unanswered", unanswered().filter((other) => other.once !== once));
}
