// A hand that the player has not confirmed yet, and what stands between it and the game.
import { UNREAD } from "./cards.js";

/**
 * @typedef {object} Slot
 * @property {string} card
 * @property {number} row
 * @property {string[]} options
 * @property {string | null} [doubt]
 * @property {number[][]} [outline]
 * @property {boolean} [picked]
 */
/**
 * @typedef {object} Draft
 * @property {Slot[]} slots
 * @property {string[]} advice
 * @property {import("./figure.js").Preview} [preview]
 * @property {boolean} [corrected] the player named a card that the board had wrong or doubted
 * @property {boolean} [rearranged] the slots are no longer the board's own, one for one
 */

export const MOST_CARDS = 9;

/**
 * @param {string[]} cards
 * @returns {Draft}
 */
export function typedDraft(cards) {
  return { slots: cards.map((card) => ({ card, row: 0, options: [] })), advice: [] };
}

/**
 * @param {{cards: Slot[], rows: number[], advice: string[]}} result
 * @param {import("./figure.js").Preview} preview
 * @returns {Draft}
 */
export function readDraft({ cards, rows, advice }, preview) {
  const rowOf = rows.flatMap((length, row) => Array(length).fill(row));
  const slots = cards.map(({ card, options, doubt, outline }, at) => ({ card, options, doubt, outline, row: rowOf[at] }));
  return { slots, advice, preview };
}

/**
 * @param {Draft} draft
 * @param {string} card
 */
export function addCard(draft, card) {
  draft.slots.push({ card, row: draft.slots.at(-1)?.row ?? 0, options: [] });
  draft.rearranged = true;
}

/**
 * @param {Draft} draft
 * @param {number} position
 * @param {import("./correct.js").Change} change
 */
export function changeCard(draft, position, { card, move, remove }) {
  const { slots } = draft;
  const slot = slots[position];
  if (card && card !== UNREAD && (card !== slot.card || !move)) {
    draft.corrected ||= card !== slot.card || Boolean(slot.doubt);
    Object.assign(slot, { card, doubt: null });
  }
  if (move) {
    const other = slots[position + move];
    [slots[position], slots[position + move], slot.row, other.row] = [other, slot, other.row, slot.row];
  }
  if (remove) slots.splice(position, 1);
  draft.rearranged ||= Boolean(move || remove);
  // A card that was read twice is in no doubt once its twin has gone.
  for (const twin of slots) {
    if (twin.doubt === "twice" && slots.filter((other) => other.card === twin.card).length === 1) twin.doubt = null;
  }
}

/**
 * @param {Draft} draft
 * @param {number[]} counts
 */
export function mustPick({ slots }, counts) {
  return slots.length > Math.max(...counts);
}

/**
 * @param {Draft} draft
 * @param {number[]} counts
 */
export function playedSlots(draft, counts) {
  return mustPick(draft, counts) ? draft.slots.filter((slot) => slot.picked) : draft.slots;
}

/**
 * The cards, and the length of each row that they lie in.
 * @param {Slot[]} slots
 */
export function handOf(slots) {
  const rows = [...new Set(slots.map((slot) => slot.row))];
  return {
    cards: slots.map((slot) => slot.card),
    rows: rows.map((row) => slots.filter((slot) => slot.row === row).length),
  };
}

/** @param {number[]} counts in rising order */
function countsText(counts) {
  const last = counts[counts.length - 1];
  if (counts.length === 1) return last === 1 ? "1 card" : `${last} cards`;
  if (counts.length > 2 && last - counts[0] === counts.length - 1) return `${counts[0]} to ${last} cards`;
  return `${counts.slice(0, -1).join(", ")} or ${last} cards`;
}

/**
 * What the player must still do, or "" if the hand can go.
 * @param {Draft} draft
 * @param {number[]} counts
 */
export function obstacle(draft, counts) {
  if (draft.slots.length > MOST_CARDS) return `At most ${MOST_CARDS} cards fit.`;
  const played = playedSlots(draft, counts);
  const doubts = played.filter((slot) => slot.doubt).length;
  if (doubts) return doubts > 1 ? `Check the ${doubts} marked cards first.` : "Check the marked card first.";
  if (counts.includes(played.length)) return "";
  const wanted = countsText(counts);
  if (mustPick(draft, counts)) return `Tap ${wanted} to play: ${played.length} picked.`;
  return played.length ? `This needs ${wanted}, not ${played.length}.` : `Enter ${wanted}.`;
}
