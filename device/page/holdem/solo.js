// The adviser: one player's hand, its strength, and what the next cards will be taken for.
import { act } from "../board.js";
import { cardButtons, cardRequest } from "../capture.js";
import { cardRow, cardWords, pickCards } from "../cards.js";
import { button, capital, h, toast } from "../dom.js";
import { question } from "../sheets.js";
import { betting } from "./bets.js";
import { written } from "./money.js";
import { STREETS, amountSheet, listed, places, sendCards, stat, tap, undoButton } from "./parts.js";
import { newTable } from "./setup.js";

/**
 * @typedef {object} Showdown
 * @property {{hole: string[], hand: string, best: string[], wins: number}[]} players
 * @property {number[]} winners
 * @property {string | null} kicker
 */
/**
 * @typedef {object} Solo
 * @property {"empty" | "turn" | "raised" | "level" | "showdown" | "folded" | "won"} phase
 * @property {string[]} hole
 * @property {string[]} board
 * @property {number} opponents
 * @property {number} pot
 * @property {number} to_call
 * @property {number} mine the player's bet on this street
 * @property {number} theirs the highest of the others
 * @property {number[]} bets by seat; the player's is 0
 * @property {number[]} live
 * @property {number[]} waiting
 * @property {number} position
 * @property {number} stack 0 if it is not known
 * @property {number} [behind] what is left of it
 * @property {boolean} undoable
 * @property {string} [hand]
 * @property {string[]} [best]
 * @property {number} [bet]
 * @property {number} [equity] in thousandths, while the hand is being played
 * @property {string[]} [outs]
 * @property {{action: string, amount: number, reason: string}} [advice]
 * @property {Showdown} [showdown]
 */

const MOST_OPPONENTS = 9;

/** @param {Solo} view */
const isLive = (view) => view.equity !== undefined;

/**
 * Every card, in the order that the board's "correct" action takes them.
 * @param {Solo} view
 */
function allCards({ hole, board, showdown }) {
  const rivals = showdown?.players.slice(hole.length ? 1 : 0) ?? [];
  return [...hole, ...board, ...rivals.flatMap((player) => player.hole)];
}

/** @param {Solo} view */
async function changeHole(view) {
  const cards = allCards(view);
  const picked = await pickCards("Which two are yours?", cards, 2, [0, 1]);
  if (!picked) return;
  const hole = picked.map((position) => cards[position]);
  await act("correct", { cards: [...hole, ...cards.filter((card) => !hole.includes(card))] });
}

/** @param {Solo} view */
function potSheet({ pot, bets, stack }) {
  const askStack = () =>
    amountSheet("Your stack at the deal", (amount) => act("stack", { amount }), { named: [["Unknown", 0]], least: 20 });
  const footer = h(
    "div.row.holdem-fit",
    button(stack ? `Stack ${written(stack)}…` : "Your stack…", askStack, "small"),
    button("New players", () => act("forget").then(() => toast("Their habits are forgotten.")), "small"),
  );
  const least = Math.max(bets.reduce((sum, bet) => sum + bet), pot / 2);
  return amountSheet("Set the pot", (amount) => act("pot", { amount }), { least, footer });
}

/** @param {Solo} view */
function topRow(view) {
  const { opponents, phase } = view;
  /** @type {(sign: string, label: string, count: number) => HTMLElement} */
  const step = (sign, label, count) => {
    const attributes = { "aria-label": label, disabled: count < 1 || count > MOST_OPPONENTS };
    return tap([sign, attributes], "opponents", { count }, "round");
  };
  return h(
    "div.row.wrap.holdem-top",
    button(stat("Pot", h("span.money", written(view.pot))), () => potSheet(view), "stat grow"),
    phase !== "showdown" && [
      step("−", "One opponent fewer", opponents - 1),
      h("div.stat", stat("Against", opponents)),
      step("+", "One opponent more", opponents + 1),
    ],
    undoButton(view),
  );
}

/** @param {Solo} view */
function strength({ hand = "", bet, equity, outs = [], opponents }) {
  const showOuts = () =>
    question(`${outs.length} outs`, () => [
      h("p.muted", "If one of these comes next, your hand moves up. It may still not be the best."),
      cardRow(outs, "small"),
    ]);
  const percent = ((equity ?? 0) / 10).toFixed(1);
  return h(
    "div.grow.holdem-strength",
    h("h2", capital(hand)),
    equity !== undefined && [
      h("p", h("b.good", `${percent}%`), ` equity against ${opponents}`),
      h("progress", { value: equity, max: 1000, "aria-label": "Equity" }),
    ],
    h(
      "div.row",
      h("span.badge", `$1–10 bet: $${bet}`),
      outs.length > 0 && button(`${outs.length} ${outs.length > 1 ? "outs" : "out"}`, showOuts, "small"),
    ),
  );
}

/**
 * @param {Solo} view
 * @param {Showdown} showdown
 */
function results(view, { players, winners, kicker }) {
  /** @param {number} place */
  const nameOf = (place) => (view.hole.length && !place ? "You" : `Player ${place + 1}`);
  const names = winners.map(nameOf);
  const verb = names.length > 1 ? "split the pot" : names[0] === "You" ? "win" : "wins";
  /** @param {HTMLElement} hand */
  const small = (hand) => (hand.classList.add("small"), hand);
  const contested = players.length > 1;
  const rows = players.map(({ hole, hand, best, wins }, place) => {
    const won = contested && winners.includes(place);
    return h(
      won ? "div.panel.row.holdem-player.holdem-winner" : "div.panel.row.holdem-player",
      small(places(hole, 2, allCards(view))),
      h("div.grow", h("b", nameOf(place)), h("p", capital(hand)), h("p.muted", cardWords(best))),
      won && h("b.money", wins ? `+${written(wins)}` : winners.length > 1 ? "Splits" : "Wins"),
    );
  });
  const title = `${listed(names)} ${verb}`;
  return [
    contested && h("div.center", h("h2", title), kicker && h("p.muted", "The ", cardWords([kicker]), " kicker decides it.")),
    rows,
  ];
}

/**
 * What the camera is for at this point of the hand.
 * @param {Solo} view
 * @returns {[string, number[]]}
 */
function wanted(view) {
  const { length } = view.board;
  /** @type {(least: number, most: number) => number[]} */
  const from = (least, most) => Array.from({ length: most - least + 1 }, (_, step) => least + step);
  if (!isLive(view) && view.phase !== "showdown") return ["your two cards, or them and the board", [2, 5, 6, 7]];
  if (length === 5) return ["the other players' cards, for the showdown", from(2, 25)];
  if (view.phase === "showdown") return ["the board, alone or with the pairs", from(length ? 1 : 5, 25)];
  return [STREETS[length], from(length ? 1 : 2, 7)];
}

const cardsWanted = cardRequest("holdem", (/** @type {Solo} */ view) => {
  if ("players" in view) return null;
  const [what, counts] = wanted(view);
  /** @param {import("../draft.js").Hand} hand */
  const onCards = async (hand) => {
    /** @type {Solo} */
    const { hole, board } = await sendCards("play", hand);
    if (!hole.length || hole.every((card) => view.hole.includes(card))) return;
    // The scene that is closing would take a toast with it.
    const say = (/** @type {string} */ text) => setTimeout(() => toast(text));
    if (board.length && !hand.rows.includes(2)) say("The first two cards are taken as yours. You can change that.");
    else if (isLive(view) || view.phase === "showdown") say("New hand. Undo brings the last one back.");
  };
  return { title: capital(what.split(",")[0]), verb: "Deal", counts, onCards };
});

/** @param {Solo} view */
export function renderSolo(view) {
  const { phase, hole, board, showdown } = view;
  const best = board.length ? (showdown?.players[showdown.winners[0]] ?? view).best : undefined;
  const over = phase === "folded" || phase === "won";
  const welcome = h("p.grow.muted", "Deal with your own deck. picopoker finds your best five and your odds, and advises you.");
  const dock = cardButtons(cardsWanted());
  dock.prepend(h("p.status", `Next: ${wanted(view)[0]}`));
  return [
    topRow(view),
    (board.length > 0 || !isLive(view)) && h("div.holdem-board", places(board, 5, allCards(view), best)),
    showdown && results(view, showdown),
    phase === "showdown" && !showdown?.players[1] && h("p.center.muted", "The board once, then each player's two cards."),
    phase !== "showdown" && h("div.row.holdem-mine", places(hole, 2, allCards(view), best), view.hand ? strength(view) : welcome),
    isLive(view) && betting(view),
    over && h("h2.panel.center", phase === "won" ? `They fold. You win ${written(view.pot)}.` : "You folded."),
    !isLive(view) && phase !== "showdown" && button("Run a table…", newTable),
    h(
      "div.row.center",
      isLive(view) && board.length > 0 && button("Change my two", () => changeHole(view), "quiet small"),
      (isLive(view) || phase === "showdown") && tap("New hand", "new", {}, showdown?.players[1] ? "primary grow" : "quiet small"),
      (showdown || phase === "empty" || over) && tap(showdown ? "New showdown" : "Just settle a showdown", "showdown", {}, "quiet small"),
    ),
    dock,
  ];
}
