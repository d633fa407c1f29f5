// The hand being chosen: every card that the player can see, and which of them are played.
//
// One rule decides what is scored. Until the player taps a card to choose it, all are played if they fit and
// none if they do not. From then on only chosen cards are, whatever is added or removed.
import { UNREAD, cardLabel } from "./cards.js";
import { parseCards } from "./spelling.js";

/**
 * @typedef {object} Slot
 * @property {string} card
 * @property {number} row
 * @property {number} [group] if the game has grouped the cards
 * @property {string[]} [options] the board's likeliest readings
 * @property {boolean} [sure] the board was
 * @property {string | null} [doubt]
 * @property {number[][]} [outline]
 * @property {number[]} [at] its centre and its height, as it lies on the table
 * @property {boolean} [named] the player named it, after the board had it wrong or doubted it
 * @property {string} [word] what was typed, if that is no card
 * @property {boolean} [picked]
 */
/**
 * @typedef {object} Draft plain data, so that it can be kept across a reload
 * @property {Slot[]} slots
 * @property {string[]} advice
 * @property {boolean} [chosen] `picked` decides what is played
 * @property {Slot[]} [untyped] cards that the text has lost while part of it is no card
 * @property {string} [photo] its name in the album
 * @property {number[][][]} [jokers] outlines, of cards that are left out
 * @property {number[][]} [unexplained] the centre and radius of each place where a card may have gone unread
 * @property {string[]} [letters] the alphabets that the photo leaves open
 */
/** @typedef {Omit<Draft, "slots"> & {cards: Slot[], rows: number[]}} Reading */
/**
 * @typedef {object} Rules
 * @property {number[]} counts how many cards the game can take, in rising order
 * @property {boolean} [choose] the player chooses even if all would fit
 * @property {string} [rest] what the game calls the cards that are not played, if it uses them
 */
/**
 * @typedef {object} Hand
 * @property {string[]} cards the played cards, in the table's order
 * @property {number[]} rows how many of them lie in each row
 * @property {number[]} groups how many of them lie in each group
 * @property {(number[] | null)[]} at each played card's centre and height, if it is from a photo
 * @property {string[]} rest the other cards
 */
/** @typedef {{card?: string, move?: number, remove?: boolean}} Change */

export const MOST_CARDS = 25;
const LONGEST_QUOTE = 16;

/**
 * @param {string[]} cards
 * @returns {Draft}
 */
export function draftOf(cards) {
  return { slots: cards.map((card) => ({ card, row: 0 })), advice: [] };
}

/**
 * @param {Reading} reading
 * @param {string} photo
 * @returns {Draft}
 */
export function readDraft({ cards, rows, advice, jokers, unexplained, letters }, photo) {
  const rowOf = rows.flatMap((length, row) => Array(length).fill(row));
  const slots = cards.map((card, place) => ({ ...card, row: rowOf[place] }));
  // The letters have a question of their own.
  return { slots, advice: advice.filter((code) => code !== "letters"), photo, jokers, unexplained, letters };
}

/**
 * Put the cards in a game's groups, such as a board and its pairs. Any that it leaves out come last.
 * @param {Draft} draft
 * @param {number[][]} groups of places
 */
export function arrange(draft, groups) {
  const loose = [...draft.slots.keys()].filter((at) => !groups.flat().includes(at));
  draft.slots = [...groups, loose].flatMap((places, group) => places.map((at) => ({ ...draft.slots[at], group })));
}

/**
 * Read every card that waited for it in one of the alphabets that the photo left open.
 * @param {Draft} draft
 * @param {number} answer its place in `draft.letters`
 */
export function settleLetters(draft, answer) {
  for (const slot of draft.slots) {
    if (slot.doubt === "letters") Object.assign(slot, { card: slot.options?.[answer] ?? slot.card, doubt: null });
  }
}

/**
 * @param {Draft} draft
 * @param {Rules} rules
 */
export function isChoosing({ slots, chosen }, { counts, choose }) {
  return Boolean(chosen || choose) || slots.length > Math.max(...counts);
}

/**
 * @param {Draft} draft
 * @param {Rules} rules
 */
export function playedSlots(draft, rules) {
  return isChoosing(draft, rules) ? draft.slots.filter((slot) => slot.picked) : draft.slots;
}

/**
 * @param {Draft} draft
 * @param {number} position
 */
export function togglePick(draft, position) {
  draft.chosen = true;
  draft.slots[position].picked = !draft.slots[position].picked;
}

/**
 * @param {Draft} draft
 * @param {string} code
 */
function dropAdvice(draft, code) {
  draft.advice = draft.advice.filter((other) => other !== code);
}

/**
 * A card that is added to a choice is meant to be played.
 * @param {Draft} draft
 * @param {string} card
 */
export function addCard(draft, card) {
  const { row = 0, group } = draft.slots.at(-1) ?? {};
  draft.slots.push({ card, row, group, picked: draft.chosen });
  dropAdvice(draft, "missed");
}

/**
 * Make the cards those of `text`. Those that stay keep their place in the choice.
 * @param {Draft} draft
 * @param {string} text
 */
export function retype(draft, text) {
  // A card that is being retyped, or typed against, passes through other spellings, and is still the same card.
  const before = [...draft.slots.filter((slot) => !slot.word), ...(draft.untyped ?? [])];
  /** @type {Slot[]} */
  const typed = parseCards(text).map((item) => ({ card: UNREAD, row: 0, ...item }));
  /** @type {(slot: Slot) => Slot | undefined} */
  const takeTwin = ({ card }) => {
    const at = before.findIndex((old) => old.card === card);
    return at < 0 ? undefined : before.splice(at, 1)[0];
  };
  const twins = typed.map(takeTwin);
  const isWhole = typed.every((slot) => !slot.word);
  draft.untyped = isWhole ? [] : [...before];
  draft.slots = typed.map((slot, at) => {
    const old = twins[at] ?? before.shift();
    if (old && !slot.word) draft.untyped = draft.untyped?.filter((other) => other !== old);
    return { ...slot, picked: old ? old.picked : draft.chosen };
  });
  draft.chosen &&= typed.length > 0;
}

/** @param {Draft} draft */
export function typedText({ slots }) {
  return slots.map(({ card, word }) => word ?? card.replace("T", "10")).join(" ");
}

/**
 * @param {Draft} draft
 * @param {number} position
 * @param {Change} change
 */
export function changeCard(draft, position, { card, move, remove }) {
  const { slots } = draft;
  const slot = slots[position];
  const wasUnread = slot.card === UNREAD;
  if (card && card !== UNREAD && (card !== slot.card || !move)) {
    slot.named ||= card !== slot.card || Boolean(slot.doubt);
    Object.assign(slot, { card, doubt: null, word: undefined });
    if (wasUnread) dropAdvice(draft, "missed");
  }
  if (move) {
    // Rows and groups belong to the places, which stay.
    const other = slots[position + move];
    slots[position] = { ...other, row: slot.row, group: slot.group };
    slots[position + move] = { ...slot, row: other.row, group: other.group };
  }
  if (remove) slots.splice(position, 1);
  // A card that was read twice is in no doubt once its twin has gone.
  for (const twin of slots) {
    if (twin.doubt === "twice" && slots.filter((other) => other.card === twin.card).length === 1) twin.doubt = null;
  }
  if (wasUnread && !slots.some((other) => other.doubt === "cut off")) dropAdvice(draft, "cut off");
}

/**
 * @param {Slot[]} slots
 * @param {"row" | "group"} key
 */
export function runsOf(slots, key) {
  return [...new Set(slots.map((slot) => slot[key]))].map((run) => slots.filter((slot) => slot[key] === run));
}

/**
 * @param {Draft} draft
 * @param {Rules} rules
 * @returns {Hand}
 */
export function handOf(draft, rules) {
  const played = playedSlots(draft, rules);
  return {
    cards: played.map((slot) => slot.card),
    rows: runsOf(played, "row").map((run) => run.length),
    groups: runsOf(played, "group").map((run) => run.length),
    at: played.map((slot) => slot.at ?? null),
    rest: draft.slots.filter((slot) => !played.includes(slot) && slot.card !== UNREAD).map((slot) => slot.card),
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
 * The doubtful cards that the game would use.
 * @param {Draft} draft
 * @param {Rules} rules
 */
export function openDoubts(draft, rules) {
  return (rules.rest ? draft.slots : playedSlots(draft, rules)).filter((slot) => slot.doubt);
}

/**
 * What the player must still do, or "" if the hand can go.
 * @param {Draft} draft
 * @param {Rules} rules
 */
export function obstacle(draft, rules) {
  const word = draft.slots.find((slot) => slot.word)?.word;
  if (word) return `“${word.slice(0, LONGEST_QUOTE)}” is not a card. Type a rank, then S, H, C or D, as in KH.`;
  if (draft.slots.length > MOST_CARDS) return `At most ${MOST_CARDS} cards fit.`;
  const played = playedSlots(draft, rules);
  const doubts = openDoubts(draft, rules).length;
  if (doubts) return doubts > 1 ? `Check the ${doubts} marked cards first.` : "Check the marked card first.";
  if (rules.counts.includes(played.length)) return "";
  const wanted = countsText(rules.counts);
  if (isChoosing(draft, rules)) return `Tap ${wanted}: ${played.length} chosen.`;
  return played.length ? `This needs ${wanted}, not ${played.length}.` : `Enter ${wanted}.`;
}

/**
 * The choice in words, so that the player sees what the button will send.
 * @param {Draft} draft
 * @param {Rules} rules
 */
export function choiceText(draft, rules) {
  const { cards, rest } = handOf(draft, rules);
  const others = rules.rest && rest.length ? ` · ${rules.rest}: ${rest.length}` : "";
  return `Chosen: ${cards.map(cardLabel).join(" ") || "none"}${others}`;
}
