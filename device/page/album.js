// The photos that this tab has read, and the hands that were confirmed from them.
import { recall, remember, uniqueName } from "./memory.js";

/** @typedef {import("./draft.js").Draft} Draft */
/** @typedef {import("./figure.js").Preview} Preview */
/** @typedef {{cards: string[], played: number[], draft: Draft}} Entry `played` holds places in the draft */

// Enough to undo a few hands and still see their photos, in a fraction of the tab's 5 MB.
const MOST_HANDS = 4;

/** @type {{name: string, camera: import("./camera.js").Camera} | undefined} a whole photo is too large to keep */
let latest;

/** @returns {Entry[]} newest first */
const entries = () => recall("hands") ?? [];

/**
 * Keep a photo, and let go of those that no hand refers to.
 * @param {import("./upload.js").Photo} photo
 */
export function keepPhoto({ camera, preview }) {
  const used = entries().flatMap(({ draft }) => draft.photo ?? []);
  for (const old of recall("photos") ?? []) if (!used.includes(old)) remember(`photo-${old}`);
  const name = uniqueName();
  remember("photos", [...used, name]);
  remember(`photo-${name}`, preview);
  latest = { name, camera };
  return name;
}

/**
 * @param {Draft} draft
 * @returns {Preview | undefined}
 */
export function previewOf({ photo }) {
  return (photo && recall(`photo-${photo}`)) || undefined;
}

/** @param {Draft} draft */
export function cameraOf({ photo }) {
  return photo === latest?.name ? latest?.camera : undefined;
}

/**
 * @param {Draft} draft
 * @param {import("./draft.js").Slot[]} played
 */
export function keepHand(draft, played) {
  const cards = played.map((slot) => slot.card);
  const entry = { cards, played: played.map((slot) => draft.slots.indexOf(slot)), draft };
  remember("hands", [entry, ...entries()].slice(0, MOST_HANDS));
}

/** The next hand may have the same cards as one of these, and must not get its photo. */
export function forgetHands() {
  remember("hands");
}

/**
 * How these cards were last confirmed. A game may have put them in another order.
 * @param {string[]} cards
 * @returns {Entry | undefined} with `played` in the order of `cards`
 */
export function findHand(cards) {
  const sorted = [...cards].sort().join();
  const entry = entries().find((other) => [...other.cards].sort().join() === sorted);
  if (!entry) return undefined;
  const free = entry.played;
  const played = cards.flatMap((card) => free.splice(free.findIndex((at) => entry.draft.slots[at].card === card), 1));
  return { ...entry, played };
}
