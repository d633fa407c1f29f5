// What the board says about a run, and how its numbers and words are written.
import { withCardLabels } from "../cards.js";

/**
 * A joker, consumable, playing card, pack or voucher.
 * @typedef {object} Thing
 * @property {string} kind
 * @property {string} name
 * @property {number} [card] for a playing card, as the ledger has it
 * @property {number} [price]
 * @property {number} [sell]
 * @property {string} [edition]
 * @property {boolean} [eternal]
 * @property {number} [perishable] rounds left
 * @property {boolean} [rental]
 * @property {boolean} [debuffed]
 * @property {string} [now] what it has grown to, or what it aims at
 * @property {number} [least] cards that it must be used on
 * @property {number} [most]
 * @property {boolean} [needs_held] it works on the whole hand
 */
/**
 * @typedef {object} Hand
 * @property {string[]} cards physical ones
 * @property {number[]} faces what they have become
 * @property {string} hand
 * @property {number} level
 * @property {boolean} forbidden
 * @property {number[]} scoring places
 * @property {[number, number]} base
 * @property {number} chips
 * @property {string} mult
 * @property {number} total
 * @property {boolean} chancy
 * @property {boolean} [partial] held cards that were not shown could change it
 */
/** @typedef {Hand & {jokers: string[], kept: number[], unlisted: number}} PlayedHand */
/** @typedef {{name: string, target: number, reward: number, tag: string}} Blind */
/**
 * @typedef {object} Parts
 * @property {"blind" | "play" | "shop" | "pack" | "won" | "lost"} phase
 * @property {Blind[]} blinds
 * @property {number[]} ledger each physical card's face, or -1 if it is set aside
 * @property {Thing[]} jokers
 * @property {Thing[]} consumables
 * @property {(Thing | null)[]} offers
 * @property {(Thing | null)[]} choices
 * @property {{hand: string, level: number, plays: number, chips: number, mult: number}[]} levels
 * @property {[string, number][]} payout
 * @property {[string, string][]} news
 * @property {PlayedHand | null} last
 * @property {string[][]} steps
 * @property {Hand | null} preview
 * @property {Hand | null} hint
 * @property {{discard: string[], chance: number, mean: number} | null} advice
 * @property {Record<string, boolean>} helps
 * @property {{beaten: number, hand: number, seed: string, deck: string, stake: string}[]} best
 */
/**
 * @typedef {Parts
 *   & Record<"action" | "seed" | "deck" | "stake" | "rule" | "beaten" | "pack" | "recall" | "forced" | "undo", string>
 *   & Record<"held" | "played" | "thrown" | "debuffed" | "boss_cards", string>
 *   & Record<"boss_hands" | "vouchers" | "tags", string[]>
 *   & Record<"ante" | "stage" | "blind" | "score" | "target" | "hands" | "discards" | "money" | "credit", number>
 *   & Record<"holding" | "left" | "joker_slots" | "consumable_slots" | "picks" | "reroll_price", number>
 *   & Record<"discards_since" | "best_hand" | "record_hand", number>
 *   & Record<"needs_held" | "needs_whole_hand" | "can_reroll_boss" | "undoable", boolean>
 * } View
 */

export const MOST_PLAYED = 5;
export const FIRST_POWER = 1e11;
export const LAST_ANTE = 8;

/**
 * @param {string} packed as in "KHQD5S"
 * @returns {string[]}
 */
export function unpack(packed) {
  return packed.match(/../g) ?? [];
}

/** @param {View} view */
export function isHandKnown({ held, holding }) {
  return holding > 0 && held.length === 2 * holding;
}

/**
 * Cut, never rounded up, so that no score looks like a target that it missed.
 * @param {number} value
 */
export function figures(value) {
  if (value === Infinity) return "naneinf";
  if (value >= FIRST_POWER) return value.toExponential(14).replace(/\d{11}e\+/, "e");
  return (value < 1e4 ? Math.floor(value * 100 + 1e-6) / 100 : Math.floor(value)).toLocaleString("en");
}

/** @param {number} value */
export function dollars(value) {
  return (value < 0 ? "-$" : "$") + figures(Math.abs(value));
}

/** @param {string} text as the board writes it for its displays */
export function typeset(text) {
  return withCardLabels(text).replace(/\bx(?=\d)/g, "×").replace(/\+(?=[a-z])/g, " ").replace("goldseal", "gold seal");
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * The blind that is being played or has just been. Once it is beaten, `stage` is already the next one's.
 * @param {View} view
 */
export function blindName({ phase, blinds, stage, beaten }) {
  return phase === "play" || phase === "lost" ? blinds[stage].name : beaten;
}
