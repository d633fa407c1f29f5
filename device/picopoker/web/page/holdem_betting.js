// Hold'em's bets: the smart player's advice, and a tap or two for what was really done.
import { act } from "./board.js";
import { button, h, question } from "./dom.js";

/**
 * @typedef {object} Showdown
 * @property {{hole: string[], hand: string, best: string[], wins: number}[]} players
 * @property {number[]} winners
 * @property {string | null} kicker
 */
/**
 * @typedef {object} View
 * @property {"empty" | "turn" | "raised" | "level" | "showdown" | "folded" | "won"} phase
 * @property {string[]} hole
 * @property {string[]} board
 * @property {number} opponents
 * @property {number} pot
 * @property {number} to_call
 * @property {number} mine the player's bet on this street
 * @property {number} theirs the highest of the others
 * @property {number[]} habits chances to bet, bets made, bets faced, folds
 * @property {boolean} undoable
 * @property {string} [hand]
 * @property {string[]} [best]
 * @property {number} [bet]
 * @property {number} [equity] in thousandths, while the hand is being played
 * @property {string[]} [outs]
 * @property {{action: string, amount: number, reason: string}} [advice]
 * @property {Showdown} [showdown]
 */

const BIG_BLIND = 2;
const USUAL_AMOUNTS = [1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50, 60, 80, 100, 150, 200, 300, 500];
const AMOUNTS_OFFERED = 12;

/** @param {number} amount */
export const dollars = (amount) => `$${amount.toLocaleString("en")}`;

/**
 * A sheet that sends `action` with an amount. It stays open if the board refuses.
 * @param {string} title
 * @param {string} action
 * @param {[string, number][]} named choices that have a name, such as "Pot"
 * @param {number} least
 * @param {import("./dom.js").Part} [footer]
 */
function amountSheet(title, action, named, least, footer) {
  return question(title, (close) => {
    /** @param {number} amount */
    const send = async (amount) => {
      await act(action, { amount });
      close(null);
    };
    const field = /** @type {HTMLInputElement} */ (
      h("input.grow", { inputmode: "numeric", placeholder: "Another amount", "aria-label": "Amount", maxlength: 12 })
    );
    // What is no number reaches the board as null, and the board says what it takes.
    const enter = button("Enter", () => send(Number(field.value.replace(/[$\s]|,(?=\d{3})/g, "") || NaN)));
    field.onkeydown = ({ key }) => key === "Enter" && enter.click();
    const usual = USUAL_AMOUNTS.filter((amount) => amount >= least).slice(0, AMOUNTS_OFFERED);
    return [
      h("div.row", named.map(([name, amount]) => button([h("small", name), h("b", dollars(amount))], () => send(amount), "stat grow"))),
      h("div.grid", usual.map((amount) => button(dollars(amount), () => send(amount)))),
      h("div.row", field, enter),
      footer,
    ];
  });
}

/** @param {View} view */
export function potSheet({ habits: [chances, bets, faced, folds], pot, mine, theirs }) {
  /** @type {(part: number, whole: number) => number} */
  const percent = (part, whole) => Math.min(100, Math.round((100 * part) / whole));
  const habits = `It reckons that your opponents bet on ${percent(bets, chances)}% of streets, and fold to ${percent(folds, faced)}% of your bets.`;
  const note = h("p.muted.grow", habits);
  const forget = async () => {
    await act("forget");
    note.textContent = "Their habits are forgotten.";
  };
  const footer = h("div.row", note, button("New players", forget, "small"));
  return amountSheet("Set the pot", "pot", [], Math.max(mine + theirs, pot / 2), footer);
}

/**
 * @param {View} view
 * @param {"bet" | "raise"} action theirs is "bet", the player's is "raise"
 * @param {string} label
 */
function betButton({ pot, mine, theirs }, action, label) {
  const level = Math.max(mine, theirs);
  const potOnceCalled = pot + level - (action === "bet" ? theirs : mine);
  /** @type {(name: string, part: number) => [string, number]} */
  const sized = (name, part) => [name, level + Math.max(1, Math.round(potOnceCalled * part))];
  const named = [sized("½ pot", 0.5), sized("¾ pot", 0.75), sized("Pot", 1)];
  return button(`${label}…`, () => amountSheet(level ? `${label} to` : label, action, named, level + 1), "grow");
}

/** @param {View} view */
function blinds({ mine }) {
  const choices = ["None", "Small $1", "Big $2"].map((label, amount) =>
    button([label, { "aria-pressed": amount === mine }], () => act("blind", { amount })),
  );
  return h("div.row", h("span.muted", "Your blind"), h("div.segments.grow", choices));
}

/** @param {View} view */
export function betting(view) {
  const { advice, mine, theirs, to_call: toCall, opponents } = view;
  const opened = Math.max(mine, theirs) > 0;
  const theyBet = betButton(view, "bet", opened ? "They raise" : "They bet");
  if (view.phase === "raised") {
    const all = opponents > 1 ? "All" : "They";
    return h(
      "div.panel.stack.holdem-bets",
      h("h3", `You bet ${dollars(mine)}. What do they do?`),
      opponents > 1 && h("p.muted", "If only some fold, take them off with − first."),
      h("div.row", button(`${all} call`, () => act("call"), "grow"), button(`${all} fold`, () => act("fold"), "grow"), theyBet),
    );
  }
  if (!advice) return h("div.panel.row.holdem-bets", h("p.grow.muted", "Bets are level."), theyBet);

  const total = mine + advice.amount;
  const call = toCall ? `Call ${dollars(toCall)}` : "Check";
  const raise = opened ? `Raise to ${dollars(total)}` : `Bet ${dollars(total)}`;
  const move = advice.action === "check" ? "call" : advice.action;
  const label = { raise, call, fold: "Fold" }[move];
  return h(
    "div.panel.stack.holdem-bets",
    !view.board.length && theirs === BIG_BLIND && blinds(view),
    h("p", h("b.money", "Advice: "), `${advice.reason}.`),
    h("div.row", button(label, () => act(move, { amount: total }), "primary grow holdem-advised"), theyBet),
    h(
      "div.row.holdem-others",
      move !== "call" && button(call, () => act("call"), "grow"),
      betButton(view, "raise", opened ? "Raise" : "Bet"),
      move !== "fold" && button("Fold", () => act("fold"), "grow"),
    ),
  );
}
