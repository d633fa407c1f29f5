// The evening: changing the table between hands, and the clock.
import { act, boardState } from "../board.js";
import { button, h } from "../dom.js";
import { ask } from "../sheets.js";
import { form, menu } from "./forms.js";
import { amountIn, moneyUnits, unsigned, written } from "./money.js";
import { amountSheet, stat, tap } from "./parts.js";
import { records } from "./records.js";
import { award, mend, mendsMade, misdeal } from "./rulings.js";
import { today } from "./setup.js";

/** @typedef {import("./table.js").Table} Table */

const SECOND_MS = 1000;
const MOST_SEATED = 9;
const MOST_PLAYERS = 12;
let ticker = 0;

/** @param {number[]} purchase a tournament's price, and the chips that it buys */
const offer = ([price, chips]) => `${written(chips)} chips for ${written(price, moneyUnits())}`;

/** @param {Table} view */
const hasFreeSeat = ({ status }) => status.filter((one) => one !== "left").length < MOST_SEATED;

/** @param {string} player */
export function countSheet(player) {
  const least = boardState().view.buy_in / 4;
  return amountSheet(`${player}'s chips`, (amount) => act("count", { player, amount }), { named: [["None", 0]], least });
}

/**
 * With real chips these are most of what the host enters, so each is one tap.
 * @param {Table} view
 * @param {number} place
 */
export function quickButtons(view, place) {
  const [player, status, hasChips] = [view.players[place], view.status[place], view.chips[place] > 0];
  const buttons =
    status === "left"
      ? button("Count their chips…", () => countSheet(player), "small")
      : [
          tap("Rebuy", "rebuy", { player }, "small"),
          hasChips && tap(status === "in" ? "Sit out" : "Sit in", "sit", { player, out: status === "in" }, "small"),
          hasChips && tap("Bust", "bust", { player }, "small"),
          tap("Leave", "leave", { player }, "small"),
        ];
  return h("div.row.holdem-fit", { role: "group", "aria-label": player }, buttons);
}

/**
 * @param {Table} view
 * @param {number} place
 */
export function playerSheet(view, place) {
  const [player, status, own] = [view.players[place], view.status[place], view.own === place];
  const { entry, add_on: addOn = [], added_on: addedOn = [], paid = [] } = view;
  const isHere = status !== "left";
  const isIn = view.chips[place] > 0 || (view.betting && !view.result && view.seats.includes(place));
  const rebuy = () =>
    amountSheet(`${player} buys`, (amount) => act("rebuy", { player, amount }), { named: [["The usual", view.buy_in]], least: 20 * view.coming[1] });
  const total = entry ? `Paid ${written(paid[place], moneyUnits())}` : `Bought ${written(view.bought[place])}`;
  return menu(
    player,
    [
      !entry && ["Rebuy…", rebuy],
      entry && isHere && [`Rebuy: ${offer(entry)}`, () => act("rebuy", { player })],
      entry && isHere && isIn && !addedOn.includes(place) && [`Add on: ${offer(addOn)}`, () => act("add_on", { player })],
      (isHere || hasFreeSeat(view)) && [status === "in" ? "Sit out" : "Sit in", () => act("sit", { player, out: status === "in" })],
      isHere && [entry ? "Leave, and give up the chips" : "Leave", () => act("leave", { player })],
      own && [view.easy ? "Play its best" : "Play easy", () => act("own", { player, easy: !view.easy })],
      view.betting && [own ? "A person takes over" : "The board takes over", () => act("own", own ? {} : { player })],
    ],
    h("p.muted.center", `${total}. Chips and seats change from the next hand.`),
  );
}

/** @param {Table} view */
function join({ order, status, players, entry, buy_in: usual }) {
  const seated = order.filter((place) => status[place] !== "left").map((place) => players[place]);
  return form(
    "A player joins",
    "Join",
    (field) => [
      h("div.row", field("Name", "", "text"), !entry && field("Buys", unsigned(usual))),
      field("On the left of", seated),
      entry && h("p.muted.center", `They get ${offer(entry)}.`),
    ],
    async (values) => act("join", { player: values.Name, amount: entry ? null : amountIn(values.Buys, "Buys"), after: values["On the left of"] }),
  );
}

/** @param {Table} view */
function changeBlinds({ coming }) {
  const labels = ["Small", "Big", "Ante"];
  return form(
    "Blinds from the next hand",
    "Set",
    (field) => h("div.row", labels.map((label, at) => field(label, unsigned(coming[at])))),
    async (values) => {
      const [small, big, ante] = labels.map((label) => amountIn(values[label] || "0", label));
      await act("blinds", { blinds: [small, big], ante });
    },
  );
}

/** @param {Table} view */
export async function endEvening(view) {
  const inPlay = view.betting && view.phase !== "over";
  if (inPlay && !(await ask("Call off this hand, and give its bets back?", "End"))) return;
  await act("end", { date: today() });
  scrollTo(0, 0);
}

/** @param {Table} view */
export function tableSheet(view) {
  const hasRoom = hasFreeSeat(view) && view.players.length < MOST_PLAYERS;
  return menu(
    "The table",
    [
      !view.result && ["Award the pot…", () => award(view)],
      !view.result && ["Void this hand…", misdeal],
      hasRoom && ["A player joins…", () => join(view)],
      !view.entry && ["Change the blinds…", () => changeBlinds(view)],
      ["Mend a mistake…", () => mend(view)],
      ["End the evening", () => endEvening(view)],
    ],
    [mendsMade(view), records()],
  );
}

/** @param {Table} view */
export function clockButton(view) {
  const toggle = () => act("clock", { running: !boardState().live.running });
  return button(stat(view.break ? "Break" : `Level ${view.level}`, h("span.holdem-clock")), toggle, "stat");
}

/** @param {{seconds?: number, running?: boolean}} live */
export function showClock({ seconds = 0, running }) {
  const node = document.querySelector(".holdem-clock");
  clearTimeout(ticker);
  if (!node) return;
  node.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}${running ? "" : " ▶"}`;
  node.closest("button")?.setAttribute("title", running ? "Pause the clock" : "Start the clock");
  if (running && seconds) ticker = setTimeout(() => showClock({ seconds: seconds - 1, running }), SECOND_MS);
}
