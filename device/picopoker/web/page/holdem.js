// Hold'em: the table, the hand's strength, and what the next cards will be taken for.
import { act } from "./board.js";
import { cardButtons } from "./capture.js";
import { cardFace, cardLabel, cardRow, keypad, pickCards } from "./cards.js";
import { button, h, question, toast } from "./dom.js";
import { betting, dollars, potSheet } from "./holdem_betting.js";
import { registerGame } from "./shell.js";

/** @typedef {import("./holdem_betting.js").View} View */
/** @typedef {import("./holdem_betting.js").Showdown} Showdown */

const STREETS = ["the flop", "", "", "the turn", "the river"];
const MOST_OPPONENTS = 9;

/** @param {string} text */
const capital = (text) => text[0].toUpperCase() + text.slice(1);

/** @param {View} view */
const isLive = (view) => view.equity !== undefined;

/**
 * Every card, in the order that the board's "correct" action takes them.
 * @param {View} view
 */
function allCards({ hole, board, showdown }) {
  const rivals = showdown?.players.slice(hole.length ? 1 : 0) ?? [];
  return [...hole, ...board, ...rivals.flatMap((player) => player.hole)];
}

/**
 * A card that is corrected by tapping it.
 * @param {View} view
 * @param {string} card
 * @param {string[]} [best] the cards that play
 */
function tableCard(view, card, best) {
  const face = cardFace(card);
  if (best && view.board.length) face.classList.add(best.includes(card) ? "lit" : "dim");
  const correct = async () => {
    /** @type {string | null} */
    const chosen = await question(`Change ${cardLabel(card)}`, (answer) => [
      h("p.muted", "Tap the right rank and suit. The bets stay as they are."),
      keypad(answer),
    ]);
    if (chosen) await act("correct", { cards: allCards(view).map((other) => (other === card ? chosen : other)) });
  };
  return button(face, correct, "bare");
}

/**
 * @param {View} view
 * @param {string[]} cards
 * @param {number} count
 * @param {string[]} [best]
 */
function places(view, cards, count, best) {
  const empty = Array.from({ length: count - cards.length }, () => h("span.holdem-place"));
  return h("div.hand", cards.map((card) => tableCard(view, card, best)), empty);
}

/** @param {View} view */
async function changeHole(view) {
  const cards = allCards(view);
  const picked = await pickCards("Which two are yours?", cards, 2, [0, 1]);
  if (!picked) return;
  const hole = picked.map((position) => cards[position]);
  await act("correct", { cards: [...hole, ...cards.filter((card) => !hole.includes(card))] });
}

/** @param {View} view */
function topRow(view) {
  const { opponents, phase } = view;
  /** @type {(sign: string, label: string, count: number) => HTMLElement} */
  const step = (sign, label, count) => {
    const attributes = { "aria-label": label, disabled: count < 1 || count > MOST_OPPONENTS };
    return button([sign, attributes], () => act("opponents", { count }), "round");
  };
  const pot = [h("small", "Pot"), h("b.money", dollars(view.pot))];
  return h(
    "div.row.holdem-top",
    button(pot, () => potSheet(view), "stat grow"),
    phase !== "showdown" && [
      step("−", "One opponent fewer", opponents - 1),
      h("div.stat", h("small", "Opponents"), h("b", opponents)),
      step("+", "One opponent more", opponents + 1),
    ],
    button(["Undo", { disabled: !view.undoable }], () => act("undo"), "quiet small"),
  );
}

/** @param {View} view */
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
 * @param {View} view
 * @param {Showdown} showdown
 */
function results(view, { players, winners, kicker }) {
  /** @param {number} place */
  const nameOf = (place) => (view.hole.length && !place ? "You" : `Player ${place + 1}`);
  const names = winners.map(nameOf);
  const verb = names.length > 1 ? "split the pot" : names[0] === "You" ? "win" : "wins";
  const contested = players.length > 1;
  const rows = players.map(({ hole, hand, best, wins }, place) => {
    const won = contested && winners.includes(place);
    return h(
      won ? "div.panel.row.holdem-player.holdem-winner" : "div.panel.row.holdem-player",
      h("div.hand.small", hole.map((card) => tableCard(view, card))),
      h("div.grow", h("b", nameOf(place)), h("p", capital(hand)), h("p.muted", best.map(cardLabel).join(" "))),
      won && h("b.money", wins ? `+${dollars(wins)}` : winners.length > 1 ? "Splits" : "Wins"),
    );
  });
  const title = `${new Intl.ListFormat("en").format(names)} ${verb}`;
  return [
    contested && h("div.center", h("h2", title), kicker && h("p.muted", `The ${cardLabel(kicker)} kicker decides it.`)),
    rows,
  ];
}

/**
 * What the camera is for at this point of the hand.
 * @param {View} view
 * @returns {[string, number[]]}
 */
function wanted(view) {
  const { length } = view.board;
  if (!isLive(view) && view.phase !== "showdown") return ["your two cards, or them and the board", [2, 5, 6, 7]];
  if (length === 5) return ["a player's two cards, for the showdown", [2, 4, 6, 7, 8, 9]];
  if (view.phase === "showdown") return ["the five cards of the board", [5, 7]];
  return [STREETS[length], length ? [1, 2, 4, 5, 6, 7] : [2, 3, 4, 5, 6, 7]];
}

/** @param {View} view */
function dock(view) {
  const [what, counts] = wanted(view);
  /** @param {{cards: string[], rows: number[]}} hand */
  const onCards = async ({ cards, rows }) => {
    /** @type {View} */
    const { hole, board } = await act("play", { cards, rows });
    if (!hole.length || hole.every((card) => view.hole.includes(card))) return;
    // The scene that is closing would take a toast with it.
    const say = (/** @type {string} */ text) => setTimeout(() => toast(text));
    if (board.length && !rows.includes(2)) say("The first two cards are taken as yours. You can change that.");
    else if (isLive(view)) say("New hand. Undo brings the last one back.");
  };
  const node = cardButtons({ title: capital(what.split(",")[0]), verb: "Deal", counts, onCards });
  node.prepend(h("p.status", `Next: ${what}`));
  return node;
}

/** @param {View} view */
function render(view) {
  const { phase, hole, board, showdown } = view;
  const best = showdown ? showdown.players[showdown.winners[0]].best : view.best;
  const over = phase === "folded" || phase === "won";
  const welcome = h("p.grow.muted", "Deal with your own deck. picopoker finds your best five and your odds, and advises you.");
  return [
    topRow(view),
    h("div.holdem-board", places(view, board, 5, best)),
    showdown && results(view, showdown),
    phase === "showdown" && !showdown?.players[1] && h("p.center.muted", "The board once, then each player's two cards."),
    phase !== "showdown" && h("div.row.holdem-mine", places(view, hole, 2, best), view.hand ? strength(view) : welcome),
    isLive(view) && betting(view),
    over && h("h2.panel.center", phase === "won" ? `They fold. You win ${dollars(view.pot)}.` : "You folded."),
    h(
      "div.row.center",
      isLive(view) && board.length > 0 && button("Change my two", () => changeHole(view), "quiet small"),
      (isLive(view) || phase === "showdown") &&
        button("New hand", () => act("new"), showdown?.players[1] ? "primary grow" : "quiet small"),
      (showdown || phase === "empty" || over) &&
        button(showdown ? "New showdown" : "Just settle a showdown", () => act("showdown"), "quiet small"),
    ),
    dock(view),
  ];
}

registerGame({ name: "holdem", title: "Hold'em", render });
