// A hand at the table: the seats, and one tap for whoever's turn it is.
import { act, boardState } from "../board.js";
import { cardButtons, cardRequest, unseenButtons } from "../capture.js";
import { cardWords, keypad } from "../cards.js";
import { button, capital, h, reveal } from "../dom.js";
import { question } from "../sheets.js";
import { clockButton, ledger, playerSheet, tableSheet } from "./evening.js";
import { STREETS, amountSheet, dollars, places, sendCards, stat, tap, undoButton } from "./parts.js";
import { confirmation, handsWanted, misreading, nameAt, potsPaid, showSheet } from "./showdown.js";

/**
 * Lists go by player, or by seat, from the button's left.
 * @typedef {object} Table
 * @property {"betting" | "dealing" | "showdown" | "over" | "ended"} phase
 * @property {string[]} players
 * @property {number[]} order the players, clockwise
 * @property {("in" | "out" | "left")[]} status by player
 * @property {number[]} chips by player
 * @property {number[]} bought by player
 * @property {number[]} seats the player in each
 * @property {number[]} stacks by seat
 * @property {number[]} bets by seat
 * @property {string[]} shown by seat
 * @property {number[]} live
 * @property {string[]} board
 * @property {number} street
 * @property {number} number
 * @property {number} pot
 * @property {number | null} turn
 * @property {number} to_call
 * @property {number | null} min_raise
 * @property {[number, string] | null} said the last move
 * @property {number[]} blinds small, big and ante
 * @property {number[]} coming those of the next hand
 * @property {boolean} betting false with real chips
 * @property {number} own the player that the board plays, or -1
 * @property {boolean} easy
 * @property {boolean} holding it knows its cards
 * @property {boolean} opened it has been called on to show them
 * @property {string[]} [misread] those of them that are face up elsewhere
 * @property {number[]} rewinds how many undos, and corrections, went behind its moves in this hand
 * @property {boolean} thinking
 * @property {"" | "secret" | "board" | "hands"} wants
 * @property {string[]} keys the actions of the board's buttons
 * @property {boolean} undoable
 * @property {number} [level] in a tournament
 * @property {{board: string[], pairs: string[][], seats: number[]}} [found]
 * @property {{chances: number[], outs: string[]}} [odds] for each of `live`
 * @property {{won: number[], pots: import("./showdown.js").Pot[]}} [result]
 * @property {number[]} [nets] by player
 * @property {number} [miscount]
 * @property {number[][]} [transfers] payer, payee, amount
 */

const BOARD_SIZES = [0, 3, 4, 5];

/** @param {Table} view */
function nextCards({ board, street, phase }) {
  const due = phase === "showdown" ? Math.max(3, board.length + 1) : BOARD_SIZES[street + Number(phase === "dealing")];
  return due > Math.max(3, board.length + 1) ? `the board's ${due} cards` : STREETS[board.length];
}

const boardWanted = cardRequest("holdem board", (/** @type {Table} */ view) => {
  if (view.wants !== "board") return null;
  const counts = view.board.length ? [1, 2, 3, 4, 5] : [3, 4, 5];
  // At an all-in the hands lie face up, and may be in the photo too.
  if (view.odds) for (let count = 6; count <= 5 + 2 * view.live.length; count++) counts.push(count);
  return { title: capital(nextCards(view)), verb: "Deal", counts, onCards: ({ cards }) => sendCards("play", { cards }) };
});

/**
 * @param {Table} view
 * @param {number} player
 */
function seatRow(view, player) {
  const { seats, turn, said, odds, result, phase } = view;
  const [name, seat] = [view.players[player], seats.indexOf(player)];
  const place = view.live.indexOf(seat);
  const cards = view.shown[seat];
  const allIn = place >= 0 && view.betting && !result && !view.stacks[seat];
  let note = view.status[player] === "in" ? "" : view.status[player] === "out" ? "sits out" : "leaves";
  if (seat < 0) note ||= view.chips[player] ? "waits" : "no chips";
  else if (allIn) note = "all in";
  else if (said?.[0] === seat && !result) note = said[1].replace(/( to)? \$.*/, "");
  const outs = odds?.outs[place];
  const hidden = phase === "showdown" && place >= 0;
  const row = button(
    [
      h(
        "span.row.wrap",
        h("b.holdem-name", name),
        seat === seats.length - 1 && h("span.badge.holdem-button", { "aria-label": "button" }, "D"),
        player === view.own && h("span.badge", "board"),
        h("small.muted.grow", cards ? cardWords(cards.split(" ")) : note),
        odds && place >= 0 && h("b.good", `${(odds.chances[place] / 10).toFixed(1)}%`),
        view.bets[seat] > 0 && h("b.money", dollars(view.bets[seat])),
        result && result.won[seat] > 0 && h("b.good", `+${dollars(result.won[seat])}`),
        view.betting && !odds && h("span.holdem-stack", dollars(view.chips[player])),
      ),
      odds && place >= 0 && h("progress", { value: odds.chances[place], max: 1000, "aria-hidden": true }),
      outs && h("small", "Outs: ", cardWords(outs.split(" "))),
    ],
    () => (hidden ? showSheet(view, seat) : playerSheet(view, player)),
    `holdem-seat${seat === turn ? " holdem-turn" : ""}${place < 0 ? " holdem-gone" : ""}`,
  );
  if (seat === turn) reveal(row);
  return (seat >= 0 || view.status[player] !== "left") && row;
}

/**
 * @param {Table} view
 * @param {number} turn
 */
function moves(view, turn) {
  const { to_call: owed, min_raise: least, pot, bets } = view;
  const [level, most] = [Math.max(...bets), view.stacks[turn] + bets[turn]];
  const verb = level ? "Raise" : "Bet";
  /** @type {[string, number][]} */
  const sizes = [["Least", least ?? 0], ["½ pot", level + Math.round((pot + owed) / 2)], ["Pot", level + pot + owed]];
  const offered = sizes.filter(([, amount], at) => least && amount < most && amount >= least + Number(at > 0));
  /** @param {unknown} amount */
  const raise = (amount) => act("move", { move: "raise", amount });
  const another = () => amountSheet(level ? "Raise to" : "Bet", raise, { named: [["All in", most]], least: least ?? 0, most });
  return [
    h("p.status", h("b.holdem-name", nameAt(view, turn)), owed ? ` has ${dollars(owed)} to call` : " to act"),
    h(
      "div.row.holdem-fit",
      offered.map(([name, amount]) => button(stat(name, dollars(amount)), () => raise(amount), "stat")),
      least === most && button(stat("All in", dollars(most)), () => raise(most), "stat"),
      least !== null && least < most && button(`${verb}…`, another),
    ),
    h(
      "div.row.holdem-fit",
      tap(owed ? `Call ${dollars(owed)}` : "Check", "move", { move: "call" }, "primary holdem-advised"),
      tap(["Fold", { disabled: !view.keys[1] }], "move", { move: "fold" }),
    ),
  ];
}

/** For when no photo will do. The keys clear after each card, so nothing stays on the screen. */
async function keyInSecret() {
  /** @type {string[]} */
  const cards = [];
  const both = await question("The board's two cards", (answer) => [
    h("p.muted", "For someone who is out of the hand: tap each card's rank and suit."),
    keypad((card) => cards.push(card) > 1 && answer(true)),
  ]);
  if (both) await act("peek", { cards });
}

/** @param {Table} view */
function dock(view) {
  const { phase, turn, wants } = view;
  const own = view.players[view.own];
  /** @param {string} text */
  const status = (text) => h("p.status", text);
  if (view.thinking) return status(`${own} is thinking…`);
  if (turn !== null && view.seats[turn] !== view.own) return moves(view, turn);
  if (phase === "over") return tap("Next hand", "next", {}, "primary");
  if (wants === "secret") return [status(`Next: ${own}'s two cards`), unseenButtons("peek", "inline")];
  if (view.misread) return misreading(view, view.misread);
  if (wants === "hands") {
    const how = boardState().watch ? "lay out" : "one photo of";
    return [status(`Next: ${how} the board and the hands`), cardButtons(handsWanted(), "inline")];
  }
  return [
    status(`Next: ${nextCards(view)}`),
    cardButtons(boardWanted(), "inline"),
    view.keys[0] === "deal" && tap("Dealt, with no photo", "deal", {}, "small"),
  ];
}

/** @param {Table} view */
function secretPanel({ players, own, turn, keys }) {
  const shows = boardState().watch ? "shows the camera" : "photographs";
  return h(
    "div.panel.stack",
    h("p", `Someone who is out of the hand ${shows} ${players[own]}'s two cards. Nobody will see them.`),
    keys[0] === "call" && unseenButtons("peek", "inline"),
    h(
      "div.row.center",
      button("Key them in", keyInSecret, "quiet small"),
      turn !== null && !keys[0] && tap("Fold its hand", "move", { move: "fold" }, "quiet small"),
    ),
  );
}

/** @param {Table} view */
function rewindNotice({ rewinds: [undos, corrections], players, own }) {
  const what = [undos > 0 && "an Undo", corrections > 0 && "a correction"].filter(Boolean).join(" and ");
  return what && h("p.notice", `In this hand, ${what} went behind a move by ${players[own] ?? "the board"}. The history will say so.`);
}

/** @param {Table} view */
export function renderTable(view) {
  if (view.phase === "ended") return ledger(view);
  const { board, result, found, blinds, betting } = view;
  const ante = blinds[2] ? ` +${blinds[2]}` : "";
  const top = h(
    "div.row.wrap.holdem-top",
    betting && !result && h("div.stat.grow", stat("Pot", h("span.money", dollars(view.pot)))),
    button(stat(`Hand ${view.number} ☰`, betting ? `${blinds[0]}/${blinds[1]}${ante}` : "Table"), () => tableSheet(view), "stat grow"),
    view.level && clockButton(view),
    undoButton(view),
  );
  if (found) return [top, confirmation(view, found)];
  const rising = view.level && view.coming[1] !== blinds[1] && `Blinds are ${view.coming[0]}/${view.coming[1]}${betting ? " from the next hand" : ""}.`;
  return [
    top,
    rising && h("p.notice", rising),
    rewindNotice(view),
    board.length > 0 && h("div.holdem-board.holdem-felt", places(board, 5, board, result?.pots[0].best?.split(" "))),
    result && potsPaid(view, result.pots),
    view.wants === "secret" && secretPanel(view),
    h("div.holdem-seats", view.order.map((player) => seatRow(view, player))),
    !betting && !result && tap("Next hand", "next", {}, "small"),
    h("div.dock.holdem-dock", dock(view)),
  ];
}
