// A hand at the table: the seats, and one tap for whoever's turn it is.
import { act, boardState } from "../board.js";
import { cardButtons, cardRequest, unseenButtons } from "../capture.js";
import { cardWords, keypad } from "../cards.js";
import { button, capital, h, reveal } from "../dom.js";
import { question } from "../sheets.js";
import { clockButton, endEvening, playerSheet, quickButtons, tableSheet } from "./evening.js";
import { ledger } from "./ledger.js";
import { moneyUnits, signed, unsigned, written } from "./money.js";
import { STREETS, amountSheet, listed, places, potName, sendCards, stat, tap, undoButton } from "./parts.js";
import { mendWords } from "./rulings.js";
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
 * @property {string} currency
 * @property {number} buy_in the usual one
 * @property {number[][]} mends each a hand's number, who gave, who got, and the chips
 * @property {boolean} may_deal the next hand
 * @property {boolean} [dead_small_blind]
 * @property {number} [straddle] the least, if one may be posted now
 * @property {number[]} [may_muck] seats
 * @property {[number, number[]][]} [pots] once someone is all in: the chips, and the seats that contest them
 * @property {number[]} [waiting] by player: chips that are not in this hand
 * @property {number[]} [counted] the players whose real chips are known
 * @property {number} [level] in a tournament
 * @property {boolean} [break]
 * @property {number[]} [entry] its price and its chips
 * @property {number[]} [add_on] the same
 * @property {number[]} [added_on] players
 * @property {number[]} [paid] by player
 * @property {number} [winner] a player, or -1
 * @property {{board: string[], pairs: string[][], seats: number[]}} [found]
 * @property {{chances: number[], outs: string[]}} [odds] for each of `live`
 * @property {{won: number[], pots: import("./showdown.js").Pot[], awarded?: boolean}} [result]
 * @property {number[]} [nets] by player
 * @property {number[]} [places] by player
 * @property {number[]} [prizes] by player
 * @property {number} [miscount]
 * @property {boolean} [may_spread]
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
  const waiting = seat < 0 ? 0 : view.waiting?.[player];
  const bigSeat = seats.length === 2 || view.dead_small_blind ? 0 : 1;
  const blind = seat === bigSeat ? "BB" : seat === 1 - bigSeat && !view.dead_small_blind && "SB";
  if (seat < 0 || !(view.betting || view.chips[player])) note ||= view.chips[player] ? "waits" : "no chips";
  else if (allIn) note = "all in";
  else if (said?.[0] === seat && !result) note = said[1].replace(/( to)? \S*\d.*/, "");
  const outs = odds?.outs[place];
  const hidden = phase === "showdown" && place >= 0 && view.betting;
  const row = button(
    [
      h(
        "span.row.wrap",
        h("b.holdem-name", name),
        seat === seats.length - 1 && h("span.badge.holdem-button", { "aria-label": "button" }, "D"),
        blind && h("span.badge", blind),
        player === view.own && h("span.badge", "board"),
        h("small.muted.grow", cards ? cardWords(cards.split(" ")) : note),
        odds && place >= 0 && h("b.good", `${(odds.chances[place] / 10).toFixed(1)}%`),
        view.bets[seat] > 0 && h("b.money", written(view.bets[seat])),
        result && result.won[seat] > 0 && h("b.good", `+${written(result.won[seat])}`),
        view.betting && !odds && h("span.holdem-stack", written(view.chips[player] - (waiting ?? 0))),
        !view.betting && h("small.muted", view.paid ? `paid ${written(view.paid[player], moneyUnits())}` : `bought ${written(view.bought[player])}`),
      ),
      Boolean(waiting) && h("small.muted.holdem-stack", `${signed(waiting ?? 0)} from the next hand`),
      odds && place >= 0 && h("progress", { value: odds.chances[place], max: 1000, "aria-hidden": true }),
      outs && h("small", "Outs: ", cardWords(outs.split(" "))),
    ],
    () => (hidden ? showSheet(view, seat) : playerSheet(view, player)),
    `holdem-seat${seat === turn ? " holdem-turn" : ""}${place < 0 ? " holdem-gone" : ""}`,
  );
  if (seat === turn) reveal(row);
  if (view.betting) return (seat >= 0 || view.status[player] !== "left") && row;
  const isSettled = view.status[player] === "left" && (view.entry || view.counted?.includes(player));
  return !isSettled && [row, quickButtons(view, player)];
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
  const straddle = () =>
    amountSheet("Straddle", (amount) => act("straddle", { amount }), { named: [["Double", view.straddle ?? 0]], least: (view.straddle ?? 0) + 1, most });
  return [
    h("p.status", h("b.holdem-name", nameAt(view, turn)), owed ? ` has ${written(owed)} to call` : " to act"),
    h(
      "div.row.holdem-fit",
      offered.map(([name, amount]) => button(stat(name, written(amount)), () => raise(amount), "stat")),
      least === most && button(stat("All in", written(most)), () => raise(most), "stat"),
      least !== null && least < most && button(`${verb}…`, another),
    ),
    h(
      "div.row.holdem-fit",
      tap(owed ? `Call ${written(owed)}` : "Check", "move", { move: "call" }, "primary holdem-advised"),
      view.keys[1] !== "" && tap("Fold", "move", { move: "fold" }),
      view.straddle !== undefined && button("Straddle…", straddle, "small"),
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
  const name = view.players[view.winner ?? -1];
  if (name) return [h("h2.center", `${name} wins the tournament`), button("See the prizes", () => endEvening(view), "primary")];
  if (phase === "over" && view.may_deal) return tap("Next hand", "next", {}, "primary");
  if (phase === "over") return [status("A hand needs two players with chips. Tap one to rebuy."), button("End the evening", () => endEvening(view))];
  if (wants === "secret") return [status(`Next: ${own}'s two cards`), unseenButtons("peek", "inline")];
  if (view.misread) return misreading(view, view.misread);
  if (wants === "hands") {
    const how = boardState().watch ? "lay out" : "one photo of";
    const skip = view.may_deal && tap("Next hand", "next", {}, "small");
    return [status(`${view.betting ? "Next" : "At a showdown"}: ${how} the board and the hands`), cardButtons(handsWanted(), "inline"), skip];
  }
  return [
    status(`Next: ${nextCards(view)}`),
    cardButtons(boardWanted(), "inline"),
    view.keys[0] === "deal" && tap("Dealt, with no photo", "deal", {}, "small"),
    view.may_deal && tap("Next hand", "next", {}, "small"),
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
function sidePots(view) {
  const { pots = [] } = view;
  const rows = pots.map(([chips, seats], place) =>
    h("p", `${potName(place, pots.length)} `, h("b.money", written(chips)), " ", h("small.muted", listed(seats.map((seat) => nameAt(view, seat))))),
  );
  return pots.length > 1 && h("div.panel.holdem-player", rows);
}

/** @param {number[]} blinds */
const blindsText = ([small, big, ante]) => `${unsigned(small)}/${unsigned(big)}` + (ante ? ` +${unsigned(ante)}` : "");

/** @param {Table} view */
export function renderTable(view) {
  if (view.phase === "ended") return ledger(/** @type {Required<Table>} */ (view));
  const { board, result, found, blinds, betting } = view;
  const top = h(
    betting ? "div.row.wrap.holdem-top" : "div.row.wrap.holdem-top.holdem-pinned",
    betting && !result && h("div.stat.grow", stat("Pot", h("span.money", written(view.pot)))),
    button(stat(`Hand ${view.number} ☰`, blindsText(blinds)), () => tableSheet(view), "stat grow"),
    view.level && clockButton(view),
    undoButton(view),
  );
  const seats = () => h("div.holdem-seats", view.order.map((player) => seatRow(view, player)));
  if (found) {
    const [pairs, confirm] = confirmation(view, found);
    return [top, pairs, !betting && seats(), confirm];
  }
  const rising = String(view.coming) !== String(blinds) && `Blinds are ${blindsText(view.coming)} from the next hand.`;
  return [
    top,
    rising && h("p.notice", rising),
    rewindNotice(view),
    view.mends.filter(([hand]) => hand >= view.number - 1).map((entry) => h("p.notice", mendWords(view, entry))),
    board.length > 0 && h("div.holdem-board.holdem-felt", places(board, 5, result ? [] : board, result?.pots[0].best?.split(" "))),
    result ? potsPaid(view, result.pots) : sidePots(view),
    view.wants === "secret" && secretPanel(view),
    seats(),
    h("div.dock.holdem-dock", dock(view)),
  ];
}
