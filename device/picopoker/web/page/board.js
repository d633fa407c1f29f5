// The link to the board, which holds all of the game's state.
import { closeSheets, notice } from "./dom.js";

/**
 * @typedef {object} State
 * @property {string} game
 * @property {any} view
 * @property {number} revision
 * @property {number} pace
 * @property {boolean} showing
 * @property {number} taught
 * @property {number} lessons
 * @property {string[]} warnings
 */

const POLL_MS = 2500;
const POLL_TIMEOUT_MS = 5000;
const TIMEOUT_MS = 20000;
const UNREACHABLE = "Cannot reach the board. Check that it has power and that this phone is still on its Wi-Fi.";

export class Unreachable extends Error {}
class Refused extends Error {}
export class Stale extends Refused {}

/** @type {State} */
let state;
/** @type {((state: State) => void)[]} */
const watchers = [];
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

export function boardState() {
  return state;
}

/** @param {(state: State) => void} watcher */
export function watch(watcher) {
  watchers.push(watcher);
}

/**
 * @param {string} path
 * @param {object} [body]
 */
async function exchange(path, body) {
  const binary = body instanceof Uint8Array;
  const post = {
    method: "POST",
    headers: { "Content-Type": binary ? "application/octet-stream" : "application/json" },
    body: binary ? /** @type {BodyInit} */ (body) : JSON.stringify(body),
  };
  const signal = AbortSignal.timeout(body ? TIMEOUT_MS : POLL_TIMEOUT_MS);
  let response, answer;
  try {
    response = await fetch(path, { cache: "no-store", signal, ...(body && post) });
    // Another network's router may answer at the board's address, but not in JSON.
    answer = await response.json();
  } catch {
    throw new Unreachable(UNREACHABLE);
  }
  notice("link");
  if (response.ok) return answer;
  throw new (response.status === 409 ? Stale : Refused)(answer.error);
}

/**
 * Requests go one at a time: the board has five connections for all phones, and answers stay in order.
 * @param {string} path
 * @param {object} [body] JSON or bytes to post
 * @returns {Promise<any>}
 */
export function request(path, body) {
  const answer = queue.then(() => exchange(path, body));
  queue = answer.catch(() => {});
  return answer;
}

/**
 * A request that the board answers with its state.
 * @param {string} path
 * @param {object} [body]
 */
export async function update(path, body) {
  state = await request(path, body);
  for (const watcher of watchers) watcher(state);
}

/**
 * @param {string} action
 * @param {object} [args]
 * @returns {Promise<any>} the game's new view
 */
export async function act(action, args) {
  try {
    await update("/act", { ...args, action, revision: state.revision });
  } catch (error) {
    if (!(error instanceof Stale)) throw error;
    closeSheets();
    await update("/state");
    throw new Stale("The game has moved on in the meantime. Check it before you try again.");
  }
  return state.view;
}

/**
 * Follow the board's buttons and other phones.
 * @param {() => boolean} paused
 */
export function poll(paused) {
  let waiting = false;
  let failures = 0;
  const look = async () => {
    if (waiting || document.hidden || paused()) return;
    waiting = true;
    try {
      await update("/state");
      failures = 0;
    } catch (error) {
      if (!(error instanceof Unreachable || error instanceof Refused)) throw error;
      // One lost answer is ordinary on Wi-Fi.
      if (++failures > 1 || !state) notice("link", error.message);
    } finally {
      waiting = false;
    }
  };
  setInterval(look, POLL_MS);
  document.addEventListener("visibilitychange", look);
  look();
}
