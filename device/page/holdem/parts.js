// What the adviser and the table both use: amounts, cards, and the board's five places.
import { act, isRefusal } from "../board.js";
import { cardFace, cardLabel, keypad, pickCards } from "../cards.js";
import { button, h, sentence } from "../dom.js";
import { question } from "../sheets.js";
import { amountIn, written } from "./money.js";

/** @typedef {import("../dom.js").Part} Part */

export const STREETS = ["the flop", "", "", "the turn", "the river"];
const USUAL_AMOUNTS = [1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50, 60, 80];
const AMOUNTS_OFFERED = 8;

/** @param {string[]} names */
export const listed = (names) => new Intl.ListFormat("en").format(names);

/**
 * @param {number} place
 * @param {number} count of all the pots
 */
export const potName = (place, count) => (count < 2 ? "Pot" : place ? `Side pot ${place}` : "Main pot");

/**
 * A button that makes a move.
 * @param {Part} label
 * @param {string} action
 * @param {object} [args]
 */
export function tap(label, action, args, kinds = "grow") {
  return button(label, () => act(action, args), kinds);
}

/** @param {{undoable: boolean}} view */
export function undoButton({ undoable }) {
  return tap(["Undo", { disabled: !undoable }], "undo", {}, "quiet small");
}

/**
 * @param {string} name
 * @param {Part} value
 */
export function stat(name, value) {
  return [h("small", name), h("b", value)];
}

/**
 * A sheet that asks for an amount. It stays open if the board refuses.
 * @param {string} title
 * @param {(amount: unknown) => Promise<unknown>} use
 * @param {{named?: [string, number][], least?: number, most?: number, footer?: Part}} options
 */
export function amountSheet(title, use, { named = [], least = 1, most = 1e9, footer }) {
  return question(title, (close) => {
    /** @param {unknown} amount */
    const send = (amount) => use(amount).then(() => close(null));
    const field = /** @type {HTMLInputElement} */ (
      h("input.grow", { inputmode: "decimal", placeholder: "Another amount", "aria-label": "Amount", maxlength: 20 })
    );
    const enter = button("Enter", () => send(amountIn(field.value)));
    field.addEventListener("keydown", ({ key }) => key === "Enter" && enter.click());
    const round = new Set([1, 10, 100, 1e3, 1e4, 1e5, 1e6, 1e7].flatMap((scale) => USUAL_AMOUNTS.map((amount) => amount * scale)));
    const usual = [...round].filter((amount) => amount >= least && amount <= most).sort((a, b) => a - b);
    return [
      h("div.row.holdem-fit", named.map(([name, amount]) => button(stat(name, written(amount)), () => send(amount), "stat"))),
      h("div.row.holdem-fit", usual.slice(0, AMOUNTS_OFFERED).map((amount) => button(written(amount), () => send(amount)))),
      h("div.row", field, enter),
      footer,
    ];
  });
}

/**
 * Cards in a row of `count` places. A tap corrects one, by sending `all` with that card changed, unless that is empty.
 * @param {string[]} cards
 * @param {number} count
 * @param {string[]} all
 * @param {string[]} [best] the cards that play
 */
export function places(cards, count, all, best) {
  const faces = cards.map((card) => {
    const face = cardFace(card);
    if (best) face.classList.add(best.includes(card) ? "lit" : "dim");
    const correct = async () => {
      /** @type {string | null} */
      const chosen = await question(`Change ${cardLabel(card)}`, (answer) => [
        h("p.muted", "Tap the right rank and suit. The bets stay as they are."),
        keypad(answer),
      ]);
      if (chosen) await act("correct", { cards: all.map((other) => (other === card ? chosen : other)) });
    };
    return all.length ? button(face, correct, "bare") : face;
  });
  return h("div.hand", faces, Array.from({ length: count - cards.length }, () => h("span.holdem-place")));
}

/**
 * @param {string} action
 * @param {{cards: string[]}} args
 */
export async function sendWithBoard(action, args) {
  const picked = await pickCards("Which five are the board?", args.cards, 5);
  if (!picked) throw new Error("Say which cards are the board");
  return act(action, { ...args, board: picked.map((place) => args.cards[place]) });
}

/**
 * This photo and an earlier one disagree about a card. Returns the move as it should be sent again.
 * @param {import("../board.js").Refused} refusal
 * @param {{cards: string[]}} args
 */
async function settleMisreading(refusal, args) {
  const [was, now] = refusal.details.cards;
  const right = await question(`Is it ${cardLabel(now)} or ${cardLabel(was)}?`, (answer) => [
    h("p", sentence(refusal)),
    button(`It is ${cardLabel(now)}: correct it`, () => answer(now), "primary"),
    button(`It is ${cardLabel(was)}, as before`, () => answer(was)),
  ]);
  if (!right) throw refusal;
  return right === now ? { replace: [was, now] } : { cards: args.cards.map((card) => (card === now ? was : card)) };
}

/**
 * Send cards with where they lie, and put the board's questions to the player.
 * @param {string} action
 * @param {Pick<import("../draft.js").Hand, "cards"> & Partial<import("../draft.js").Hand> & {replace?: string[]}} hand
 * @returns {Promise<any>}
 */
export async function sendCards(action, { cards, rows, at, replace }) {
  const args = { cards, rows, at, replace, take: "ask" };
  try {
    return await act(action, args);
  } catch (error) {
    if (isRefusal(error, "misread")) {
      const mended = await settleMisreading(error, args);
      return sendCards(action, { ...args, ...mended, replace: [...(replace ?? []), ...(mended.replace ?? [])] });
    }
    if (isRefusal(error, "which_board")) return sendWithBoard(action, args);
    if (!isRefusal(error, "board_or_hand")) throw error;
    const take = await question(error.message, (answer) =>
      h("div.row", button("The board", () => answer("board"), "grow"), button("A new hand", () => answer("hand"), "grow")),
    );
    if (!take) throw error;
    return act(action, { ...args, take });
  }
}
