// Moves, and the ways in which cards reach them.
import { changes, drawCard, faceOf } from "./faces.js";
import { handLine } from "./scored.js";
import { MOST_PLAYED, counted, unpack } from "./view.js";
import { act, boardState, isRefusal } from "../board.js";
import { cardRequest } from "../capture.js";
import { cardLabel, cardWords } from "../cards.js";
import { button, h, sentence } from "../dom.js";
import { recall, remember } from "../memory.js";
import { question } from "../sheets.js";

/** @typedef {import("./view.js").View} View */
/** @typedef {{cards: string[], held?: string[], duplicates?: boolean}} Cards */

const MOST_HELD = 16;
const PREVIEW_DELAY_MS = 250;
/** @type {Record<string, string>} */
const UNDONE = { play: "hand", discard: "discard", buy: "purchase", sell: "sale", use: "use", take: "pick", skip: "skip" };

let previewTimer = 0;
/** @type {Promise<unknown>} */
let previewing = Promise.resolve();

/** @param {number} most */
const upTo = (most) => Array.from({ length: most }, (_, count) => count + 1);

/** @param {View} view */
const turnOf = (view) => [view.seed, view.blind, view.phase, view.hands, view.discards, view.held].join();

/**
 * Keep something over a reload, for as long as the turn and the hand stay as they are.
 * @param {string} name
 * @param {unknown} [value]
 */
export function keepForTurn(name, value) {
  remember(`balatro ${name}`, [turnOf(boardState().view), value]);
}

/** @param {string} name */
export function keptForTurn(name) {
  const [turn, value] = recall(`balatro ${name}`) ?? [];
  return turn === turnOf(boardState().view) ? value : null;
}

/**
 * A preview raises the revision, so every other move waits for one that is on its way.
 * @type {typeof act}
 */
export async function move(action, args, onLive) {
  clearTimeout(previewTimer);
  await previewing;
  return act(action, args, onLive);
}

/**
 * It names what it takes back.
 * @param {View} view
 */
export function undoButton({ undo }) {
  return undo && button(`Undo ${UNDONE[undo]}`, () => move("undo"), "small grow");
}

/**
 * Ask what the cards would score, once the player stops tapping. If that fails, playing them says why.
 * @param {string[]} cards
 */
export function previewSoon(cards) {
  clearTimeout(previewTimer);
  const ask = () => act("preview", { cards, duplicates: true }).catch(() => {});
  if (cards.length) previewTimer = setTimeout(() => (previewing = previewing.then(ask)), PREVIEW_DELAY_MS);
}

/**
 * Unless the player insists, the problem is thrown, and the cards stay to be checked.
 * @param {string} problem
 * @param {string} insistence
 * @param {import("../dom.js").Part} [evidence]
 */
async function object(problem, insistence, evidence) {
  const insists = await question(problem, (answer) => [
    evidence,
    button("Check the cards", () => answer(false), "primary"),
    button(insistence, () => answer(true)),
  ]);
  if (!insists) throw new Error(problem);
}

/**
 * A repeated card is usually a misreading, but a deck may really hold it twice.
 * @param {string} action
 * @param {Cards} args
 */
async function sendCards(action, args) {
  try {
    await move(action, args);
  } catch (error) {
    if (!isRefusal(error, "repeated_card")) throw error;
    const { cards } = error.details;
    const insistence = `My deck has two of ${cards.length > 1 ? "each" : "it"}: go on`;
    await object(sentence(error), insistence, h("h2.center", cardWords(cards)));
    await move(action, { ...args, duplicates: true });
  }
}

/**
 * The board takes the player's count over its own, so a card that the photo missed must not pass unnoticed.
 * @param {View} view
 * @param {string[]} cards
 */
async function checkCount({ holding }, { length }) {
  if (length !== holding) await object(`That makes ${counted(length, "card")}, and you should hold ${holding}.`, `I hold ${length}: go on`);
}

/**
 * @param {View} view
 * @returns {(card: string) => string} what a photo says under a changed card
 */
export function noteFor(view) {
  return (card) => {
    // Labels lie close together, so there is room for one change.
    const [first = "", more] = changes(faceOf(view, card), card);
    return first.replace(/graphic|chrome/, "") + (more ? "+" : "");
  };
}

/**
 * @param {View} view
 * @param {string[]} cards
 */
export function bellsObjection({ forced }, cards) {
  return forced && !cards.includes(forced) ? `The boss wants ${cardLabel(forced)} among them.` : "";
}

/** @param {View} view */
const marked = (view) => ({ face: (/** @type {string} */ card) => drawCard(view, card), note: noteFor(view) });

/**
 * The short game never looks at held cards, so there the rest of a photo is ignored.
 * @param {View} view
 * @param {import("../draft.js").Hand} hand
 * @returns {Cards}
 */
const rowsOf = ({ deck }, { cards, rest }) => ({ cards, held: deck && rest.length ? rest : undefined });

/** @param {View} view */
const playedRow = (view) => ({ ...marked(view), counts: upTo(MOST_PLAYED), rest: view.deck ? "Held" : undefined });

export const toPlay = cardRequest("balatro play", (/** @type {View} */ view) => {
  if (view.phase !== "play") return null;
  return {
    ...playedRow(view),
    title: "Play a hand",
    verb: "Play",
    suggest([top, ...below]) {
      const count = top.length + below.flat().length;
      const isSplit = view.deck && below.length > 0 && (count > MOST_PLAYED || count === view.holding);
      return isSplit && top.length <= MOST_PLAYED ? [...top.keys()] : null;
    },
    check: ({ cards }) => bellsObjection(view, cards),
    preview: view.helps.preview
      ? async (hand) => handLine((await move("preview", { ...rowsOf(view, hand), duplicates: true })).preview)
      : undefined,
    async onCards(hand) {
      const args = rowsOf(view, hand);
      if (args.held) await checkCount(view, [...args.cards, ...args.held]);
      try {
        await sendCards("play", args);
      } catch (error) {
        if (!isRefusal(error, "need_held")) throw error;
        keepForTurn("laid", args.cards);
      }
    },
  };
});

// The held cards, for a play that turned out to need them.
export const toFinish = cardRequest("balatro rest", (/** @type {View} */ view) => {
  /** @type {string[] | null} */
  const laid = keptForTurn("laid");
  return laid && {
    ...marked(view),
    title: "The cards you still hold",
    verb: "Play",
    counts: upTo(MOST_HELD),
    async onCards({ cards }) {
      const held = cards.filter((card) => !laid.includes(card));
      await checkCount(view, [...laid, ...held]);
      await sendCards("play", { cards: laid, held });
    },
  };
});

export const toCorrect = cardRequest("balatro correct", (/** @type {View} */ view) => ({
  ...playedRow(view),
  title: "Correct the last hand",
  verb: "Score again",
  ifMoved: "close",
  onCards: (hand) => sendCards("correct", rowsOf(view, hand)),
}));

// The whole hand, or only the cards that were drawn. The action is "hold" or "hint".
export const toHold = cardRequest("balatro hold", (/** @type {View} */ view, /** @type {string} */ action) => {
  if (view.phase !== "play") return null;
  return {
    ...marked(view),
    title: "The cards you hold",
    verb: action === "hint" ? "Find the best play" : "Done",
    counts: upTo(MOST_HELD),
    async onCards({ cards }) {
      const kept = unpack(view.held);
      const areNew = cards.length < view.holding && kept.length < view.holding && !cards.some((card) => kept.includes(card));
      const whole = areNew ? [...kept, ...cards] : cards;
      await checkCount(view, whole);
      await sendCards(action, { cards: whole });
      keepForTurn("shown", cards);
    },
  };
});
