// The adviser's bets: the advice, and a tap or two for what was really done.
import { act } from "../board.js";
import { button, h, reveal } from "../dom.js";
import { written } from "./money.js";
import { amountSheet, tap } from "./parts.js";

/** @typedef {import("./solo.js").Solo} Solo */

const BIG_BLIND = 2;
/** @type {[string, number, number][]} a name, the blind that it pays, and its seats from the button */
const POSITIONS = [["Small $1", 1, 0], ["Big $2", 2, 0], ["Early", 0, 9], ["Middle", 0, 3], ["Button", 0, 1]];

/**
 * @param {Solo} view
 * @param {string} label
 * @param {number} [seat] 0 is the player's; without one, the board picks an opponent
 */
function betButton({ pot, mine, theirs, bets, behind }, label, seat, kinds = "grow") {
  const level = Math.max(mine, theirs);
  const potOnceCalled = pot + level - (seat === undefined ? theirs : bets[seat]);
  /** @type {(name: string, part: number) => [string, number]} */
  const sized = (name, part) => [name, level + Math.max(1, Math.round(potOnceCalled * part))];
  const most = seat === 0 && behind !== undefined ? mine + behind : undefined;
  const named = [sized("½ pot", 0.5), sized("¾ pot", 0.75), sized("Pot", 1)].filter(([, amount]) => !most || amount < most);
  if (most) named.push(["All in", most]);
  const options = { named, least: level + 1, most };
  /** @param {unknown} amount */
  const send = (amount) => act(seat === 0 ? "raise" : "bet", { seat, amount });
  const isPossible = behind !== 0 && !(most && most <= level);
  return isPossible && button(`${label}…`, () => amountSheet(level ? `${label} to` : label, send, options), kinds);
}

/** @param {Solo} view */
function positions({ mine, position, opponents }) {
  const choices = POSITIONS.slice(0, opponents > 1 ? undefined : 2).map(([label, amount, seats]) =>
    tap([label, { "aria-pressed": amount === mine && seats === position }], "blind", { amount, position: seats }, ""),
  );
  return h("div.segments", { role: "group", "aria-label": "Your seat" }, choices);
}

/**
 * A row for each opponent, so that the pot knows who paid what.
 * @param {Solo} view
 */
function opponentRows(view) {
  const { live, bets, waiting } = view;
  const level = Math.max(...bets);
  const rows = live.slice(1).map((seat) =>
    h(
      "div.row.holdem-fit",
      { role: "group", "aria-label": `Opponent ${seat}` },
      h("span.grow", `#${seat} `, bets[seat] > 0 && h("b.money", written(bets[seat]))),
      tap("Folds", "fold", { seat }, "small"),
      tap([bets[seat] < level ? "Calls" : "Checks", { disabled: !waiting.includes(seat) }], "call", { seat }, "small"),
      betButton(view, level ? "Raises" : "Bets", seat, "small"),
    ),
  );
  return live.length > 2 && h("div.panel.stack.holdem-bets", h("p.muted", "Or one by one, from your left:"), rows);
}

/** @param {Solo} view */
function choices(view) {
  const { advice, mine, theirs, to_call: toCall, opponents } = view;
  const opened = Math.max(mine, theirs) > 0;
  const theyBet = betButton(view, opened ? "They raise" : "They bet");
  if (view.phase === "raised") {
    const all = opponents > 1 ? "The rest" : "They";
    return [
      h("h3", `You bet ${written(mine)}. What do they do?`),
      h("div.row.holdem-fit", tap(`${all} call`, "call"), tap(`${all} fold`, "fold"), theyBet),
    ];
  }
  if (!advice) {
    const open = view.live.some((seat) => view.bets[seat] < mine);
    return h("div.row.holdem-fit", open ? tap("The rest call", "call") : h("p.grow.muted", view.behind === 0 ? "You are all in." : "Bets are level."), theyBet);
  }
  const total = mine + advice.amount;
  const call = toCall ? `Call ${written(toCall)}${toCall === view.behind ? ", all in" : ""}` : "Check";
  const raise = opened ? `Raise to ${written(total)}` : `Bet ${written(total)}`;
  const move = advice.action === "check" ? "call" : advice.action;
  return [
    !view.board.length && theirs === BIG_BLIND && positions(view),
    h("p", h("b.money", "Advice: "), `${advice.reason}.`),
    h("div.row.holdem-fit", tap({ raise, call, fold: "Fold" }[move], move, { amount: total }, "primary holdem-advised"), theyBet),
    h(
      "div.row.holdem-fit",
      move !== "call" && tap(call, "call", {}, "small"),
      betButton(view, opened ? "Raise" : "Bet", 0, "small"),
      move !== "fold" && tap("Fold", "fold", {}, "small"),
    ),
  ];
}

/** @param {Solo} view */
export function betting(view) {
  const panel = h("div.panel.stack.holdem-bets", choices(view));
  reveal(panel);
  return [panel, opponentRows(view)];
}
