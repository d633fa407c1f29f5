// How this phone's watching stands. What the cards mean is the board's business, in the state's `watch`.
import { boardState } from "../board.js";

const PICTURES = 2 ** 30;

export const status = {
  isOn: false,
  /** Names the table as it lies. It starts at random, so that the board takes a reload for a new picture. */
  picture: Math.floor(Math.random() * PICTURES),
  /** Whether the camera is giving frames. */
  isLive: false,
  /** @type {"covered" | "lost" | undefined} for the board's displays */
  trouble: undefined,
  /** What is wrong with the camera or its picture, in words. */
  problem: "",
  /** Why the board refused the last report. */
  refusal: "",
  /** Why it refused the last frame. */
  failure: "",
  /** @type {{result: any, width: number, height: number} | null} of the present picture */
  reading: null,
};

/** @type {(() => void)[]} */
const listeners = [];

/** @param {() => void} listener */
export function onStatus(listener) {
  listeners.push(listener);
}

/** @param {Partial<typeof status>} [changes] */
export function setStatus(changes) {
  Object.assign(status, changes);
  for (const listener of listeners) listener();
}

/** @returns {Partial<typeof status>} the changes that begin another picture */
export function newPicture() {
  return { picture: (status.picture + 1) % PICTURES, reading: null, failure: "" };
}

/** The board's own cards may be in view, unless it has just said otherwise. */
export function isHidden() {
  const { watch, view } = boardState();
  return !watch || status.refusal !== "" || watch.hidden || view.wants === "secret";
}
