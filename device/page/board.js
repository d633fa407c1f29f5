// The link to the board, which holds all of the game's state.
import { withCardLabels } from "./cards.js";
import { fill, h, notice, pause } from "./dom.js";
import { answered, tokenFor, unanswered } from "./once.js";
import { closeSheets } from "./sheets.js";

/**
 * @typedef {object} State
 * @property {string} game
 * @property {any} view
 * @property {any} [live] what changes between moves, such as a clock
 * @property {number} revision
 * @property {number} pace
 * @property {boolean} showing
 * @property {{id: number, ms: number}} [show] the latest show, and how long it has run
 * @property {number} taught
 * @property {number} lessons
 * @property {{revision: number, step: number, damaged: boolean}} deck the taught one
 * @property {string | null} [letters] the alphabet that settles a doubtful court card
 * @property {string[]} warnings
 * @property {string | null} camera a network camera's snapshot address
 * @property {[number, number | null]} ports for HTTP, and for HTTPS if the board has a certificate
 * @property {Offer | null} watch while any phone watches the table
 */
/**
 * What the board makes of a watched table.
 * @typedef {object} Offer
 * @property {number} id
 * @property {boolean} wanted it wants a frame of the present picture
 * @property {boolean} hidden the picture must be neither shown nor kept
 * @property {string} line
 * @property {boolean} asks the line is a question about an unsure reading
 * @property {string[]} cards
 * @property {string[]} buttons what the board's two buttons now do
 */
/** @typedef {(path: string, body?: object) => Promise<any>} Exchange */
/** @typedef {(state: State, own: boolean) => unknown} Watcher `own` if the state answers this page's move */

// Over HTTPS the board holds one connection, and a new one may take two handshakes.
export const IS_HTTPS = location.protocol === "https:";
const HANDSHAKES_MS = IS_HTTPS ? 6000 : 0;
const POLL_MS = 2500;
const EAGER_POLL_MS = 625;
const POLL_TIMEOUT_MS = 5000 + HANDSHAKES_MS;
const TIMEOUT_MS = 20000 + HANDSHAKES_MS;
const FILE_TIMEOUT_MS = 60000;
// Requests that must not take effect twice, and so carry a token.
const PLAYED_ONCE = ["/act", "/teach"];
const UNREACHABLE = "Cannot reach the board. Check that it has power and that this phone is still on its Wi-Fi.";
const MOVED_ON = "The game has moved on in the meantime. Check it before you try again.";

export class Unreachable extends Error {}

export class Refused extends Error {
  /** @param {{error: string, code: string} & Record<string, any>} refusal */
  constructor({ error, code, ...details }) {
    const words = code === "moved_on" ? MOVED_ON : String(error);
    // A player's name may look like a card.
    super("name" in details ? words : withCardLabels(words));
    this.code = code;
    this.details = details;
  }
}

/**
 * @param {unknown} error
 * @param {string[]} codes
 * @returns {error is Refused}
 */
export function isRefusal(error, ...codes) {
  return error instanceof Refused && codes.includes(error.code);
}

/** @type {State} */
let state;
let stateTime = 0;
/** @type {Set<Watcher>} */
const watchers = new Set();
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

export function boardState() {
  return state;
}

/** When the board's latest show began, by `performance.now()`. */
export function showStart() {
  return stateTime - (state.show?.ms ?? 0);
}

/**
 * @param {Watcher} watcher
 * @returns {() => void} stops watching
 */
export function watch(watcher) {
  watchers.add(watcher);
  return () => watchers.delete(watcher);
}

/**
 * An element that keeps up with the board's state, until it leaves the page.
 * @param {() => import("./dom.js").Part} render
 */
export function following(render) {
  const node = h("div.stack", render());
  let drawn = node.innerHTML;
  const stop = watch(() => {
    if (!node.isConnected) return stop();
    const next = h("div", render());
    // Only when it looks different, or each poll would pull a button from under the finger.
    if (next.innerHTML === drawn) return;
    drawn = next.innerHTML;
    fill(node, [...next.childNodes]);
  });
  return node;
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
  // Like a poll, a watching phone's report must notice a lost link soon.
  const signal = AbortSignal.timeout(body && path !== "/watch" ? TIMEOUT_MS : POLL_TIMEOUT_MS);
  const attempt = async () => {
    const response = await fetch(path, { cache: "no-store", signal, ...(body && post) });
    // Another network's router may answer at the board's address, but not in JSON.
    return { accepted: response.ok, answer: await response.json() };
  };
  // The board closes a kept connection when it needs the place. Every request is safe to repeat.
  const reply = await attempt().catch(attempt).catch(() => null);
  if (!reply) throw new Unreachable(UNREACHABLE);
  notice("link");
  if (reply.accepted) return reply.answer;
  throw new Refused(reply.answer);
}

/**
 * Make requests with no other of this page's between them.
 * @template T
 * @param {(exchange: Exchange) => Promise<T>} task
 */
export function inTurn(task) {
  const outcome = queue.then(() => task(exchange));
  queue = outcome.catch(() => {});
  return outcome;
}

/**
 * Requests go one at a time: the board has five connections for all phones, and answers stay in order.
 * @param {string} path
 * @param {object} [body] JSON or bytes to post
 * @returns {Promise<any>}
 */
export function request(path, body) {
  return inTurn(() => exchange(path, body));
}

/**
 * A file that the board writes as it is sent.
 * @param {string} path
 */
export function requestText(path) {
  return inTurn(async () => {
    const attempt = async () => {
      const response = await fetch(path, { cache: "no-store", signal: AbortSignal.timeout(FILE_TIMEOUT_MS) });
      if (!response.ok) throw new Error(response.statusText);
      return response.text();
    };
    return attempt().catch(attempt).catch(() => Promise.reject(new Unreachable(UNREACHABLE)));
  });
}

/**
 * Free what the board holds for a photo that the player has left. It frees it in time anyway.
 * @param {number} id
 * @param {boolean} [keepalive] as the page closes
 */
export function abandonPhoto(id, keepalive) {
  const signal = AbortSignal.timeout(POLL_TIMEOUT_MS);
  // The connection is free for the next request only once the answer has been read.
  return fetch(`/photo/${id}`, { method: "DELETE", keepalive, signal }).then((answer) => answer.text()).catch(() => {});
}

/**
 * @param {string} path
 * @param {object} body
 */
async function requestOnce(path, body) {
  const once = tokenFor(path, body, [state.revision, state.lessons].join());
  try {
    const answer = await request(path, { ...body, once });
    answered(once);
    return answer;
  } catch (error) {
    if (error instanceof Refused) answered(once);
    throw error;
  }
}

/**
 * Find out whether the game left `revision` by a move of this page's whose answer was lost. Asking is
 * harmless: the board refuses an old revision, unless it knows the token.
 * @param {number} revision
 * @returns {Promise<any>} that move's errand, if so
 */
export async function arrivedErrand(revision) {
  for (const { path, body, once, errand } of unanswered()) {
    if (!errand || body.revision !== revision || revision === state.revision) continue;
    try {
      await request(path, { ...body, once });
      return errand;
    } catch (error) {
      if (!isRefusal(error, "moved_on")) throw error;
    }
  }
  return undefined;
}

/**
 * A request that the board answers with its state.
 * @param {string} path
 * @param {object} [body]
 */
export async function update(path, body) {
  state = await (body && PLAYED_ONCE.includes(path) ? requestOnce(path, body) : request(path, body));
  stateTime = performance.now();
  for (const watcher of [...watchers]) if (watchers.has(watcher)) watcher(state, path === "/act");
}

/**
 * Ask for `live` beside the queue, which a long move is holding up.
 * @param {Promise<unknown>} move
 * @param {(live: any) => void} onLive
 */
async function followMove(move, onLive) {
  let over = false;
  move.catch(() => {}).then(() => (over = true));
  while (!over) {
    await pause(EAGER_POLL_MS);
    const news = over ? null : await exchange("/state").catch(() => null);
    if (news && !over) onLive(news.live);
  }
}

/**
 * Make a move in the game that the screen shows. If the game has moved on, the screen catches up instead.
 * @param {string} action
 * @param {object} [args]
 * @param {(live: any) => void} [onLive] hears a long move's progress, where there is a second connection to ask on
 * @returns {Promise<any>} the game's new view
 */
export async function act(action, args, onLive) {
  const move = update("/act", { ...args, action, revision: state.revision });
  if (onLive && !IS_HTTPS) followMove(move, onLive);
  try {
    await move;
  } catch (error) {
    if (isRefusal(error, "moved_on")) {
      closeSheets();
      await update("/state");
    }
    throw error;
  }
  return state.view;
}

/**
 * Follow the board's buttons and other phones.
 * @param {() => boolean} paused
 * @param {() => boolean} eager whether news is due at any moment
 */
export function poll(paused, eager) {
  let waiting = false;
  let failures = 0;
  let ticks = 0;
  const look = async () => {
    if (waiting || document.hidden || paused()) return;
    waiting = true;
    try {
      await update("/state");
      failures = 0;
    } catch (error) {
      if (!(error instanceof Unreachable || error instanceof Refused)) throw error;
      // One lost answer is ordinary on Wi-Fi.
      if ((++failures > 1 || !state) && !paused()) notice("link", error.message);
    } finally {
      waiting = false;
    }
  };
  setInterval(() => (++ticks % (POLL_MS / EAGER_POLL_MS) === 0 || (state && eager())) && look(), EAGER_POLL_MS);
  document.addEventListener("visibilitychange", look);
  look();
}
