// The last screen of an evening: places, prizes, and who pays whom.
import { button, h } from "../dom.js";
import { countSheet } from "./evening.js";
import { moneyUnits, signed, written } from "./money.js";
import { listed, tap, undoButton } from "./parts.js";
import { records } from "./records.js";
import { mend, mendsMade } from "./rulings.js";
import { newTable } from "./setup.js";

/** @typedef {Required<import("./table.js").Table>} Ended */

const ENDINGS = ["th", "st", "nd", "rd"];

/** @param {number} place up to 20 */
const ordinal = (place) => place + (ENDINGS[place] ?? ENDINGS[0]);

/**
 * Among those who are out of a tournament: to break a tie, or to pass the one above.
 * @param {Ended} view
 * @param {number} player
 */
function promotion({ entry, players, places, chips }, player) {
  const out = places.filter((_, other) => other !== player && !chips[other]);
  const place = Math.max(...out.filter((other) => other <= places[player]));
  const label = [`Make ${ordinal(place)}`, { "aria-label": `Make ${players[player]} ${ordinal(place)}` }];
  return entry && !chips[player] && place > 0 && tap(label, "place", { player: players[player], place }, "quiet small");
}

/**
 * @param {Ended} view
 * @param {number} player
 */
function playerRow(view, player) {
  const { entry, betting, chips, nets } = view;
  const cash = moneyUnits();
  const has = betting || view.counted.includes(player) ? `, has ${written(chips[player])}` : ", not counted";
  const prize = view.prizes[player] > 0 && h("span.money", `, wins ${written(view.prizes[player], cash)}`);
  const cells = [
    h(
      "span.row",
      entry && h("span.badge", ordinal(view.places[player])),
      h("b.holdem-name.grow", view.players[player]),
      h(nets[player] < 0 ? "b.mult" : "b.good", signed(nets[player], cash)),
    ),
    h("small.muted", entry ? `paid ${written(view.paid[player], cash)}` : `bought ${written(view.bought[player])}`, (!entry || chips[player] > 0) && has, prize),
  ];
  const row = betting ? h("div.holdem-seat.grow", cells) : button(cells, () => countSheet(view.players[player]), "holdem-seat grow");
  return h("div.row", row, promotion(view, player));
}

/** @param {Ended} view */
export function ledger(view) {
  const { players, places, transfers, miscount, entry } = view;
  const cash = moneyUnits();
  const payments = transfers.map(([payer, payee, amount]) =>
    h("p", h("b.holdem-name", players[payer]), " pays ", h("b.holdem-name", players[payee]), " ", h("b.money", written(amount, cash))),
  );
  const winners = players.filter((_, player) => places[player] === 1);
  const title = !entry || miscount ? "Who pays whom" : `${listed(winners)} ${winners.length > 1 ? "share first place" : "wins"}`;
  const count = miscount ? `The chips are ${written(Math.abs(miscount))} ${miscount > 0 ? "over" : "short"}.` : "Everyone is even.";
  // While chips are being counted, rows must not move under the finger.
  const order = view.betting || (entry && !miscount) ? [...view.order].sort((a, b) => places[a] - places[b]) : view.order;
  return [
    h("div.row", h("h2.grow", title), undoButton(view)),
    h(
      "div.panel.stack.holdem-winner",
      entry && h("p", "The pool is ", h("b.money", written(view.paid.reduce((sum, paid) => sum + paid), cash))),
      payments.length ? payments : h("p", count),
      view.may_spread && tap("Spread that over the stacks", "spread", {}, "small"),
    ),
    !view.betting && h("p.muted.center", "Tap each player to count their chips."),
    h("div.holdem-seats", order.map((player) => playerRow(view, player))),
    mendsMade(view),
    button("Mend a mistake…", () => mend(view), "small"),
    records(),
    h("div.dock", tap("Close the table", "close"), button("A new table…", newTable, "primary")),
  ];
}
