// The evening: seating a table, changing it between hands, the clock, and who pays whom.
import { act, boardState } from "../board.js";
import { button, h } from "../dom.js";
import { recall, remember } from "../memory.js";
import { ask, question } from "../sheets.js";
import { amountIn, amountSheet, dollars, stat, tap, undoButton } from "./parts.js";

/** @typedef {import("./table.js").Table} Table */
/** @typedef {import("../dom.js").Part} Part */
/** @typedef {(label: string, start: string | number | string[], kind?: string) => HTMLElement} Field */

const OWN_NAME = "Pico";
const SECOND_MS = 1000;
let ticker = 0;

/**
 * A sheet of labelled fields. What is typed outlasts a refusal, a dismissal and a reload.
 * @param {string} title
 * @param {string} verb
 * @param {(field: Field) => Part} layout a field that starts as a list is a choice among it
 * @param {(values: Record<string, string>) => Promise<unknown>} submit
 */
function form(title, verb, layout, submit) {
  /** @type {Record<string, string>} */
  const typed = recall(title) ?? {};
  /** @type {Record<string, HTMLInputElement>} */
  const inputs = {};
  const values = () => Object.fromEntries(Object.entries(inputs).map(([label, { value }]) => [label, value]));
  /** @type {Field} */
  const field = (label, start, kind = "input") => {
    const attributes = { "aria-label": label, inputmode: typeof start === "number" ? "numeric" : null, autocapitalize: "words" };
    const input = /** @type {HTMLInputElement} */ (
      Array.isArray(start) ? h("select", attributes, start.map((value) => h("option", { value }, value))) : h(kind, attributes)
    );
    if (!Array.isArray(start)) input.value = typed[label] ?? start;
    else if (start.includes(typed[label])) input.value = typed[label];
    input.oninput = () => remember(title, values());
    inputs[label] = input;
    return h("label.holdem-field", h("small.muted", label), input);
  };
  return question(title, (close) => [
    layout(field),
    button(verb, () => submit(values()).then(() => (remember(title), close(null))), "primary"),
  ]);
}

/**
 * @param {Field} field
 * @param {number[]} blinds
 */
const blindFields = (field, [small, big, ante]) => [field("Small", small), field("Big", big), field("Ante", ante)];

/** @param {Record<string, string>} values */
const blindsIn = (values) => ({ blinds: [amountIn(values.Small), amountIn(values.Big)], ante: amountIn(values.Ante || "0") });

export function newTable() {
  const names = "Names, clockwise from the dealer's left";
  const minutes = "Minutes a level";
  const entry = "Entry, in dollars";
  /** @param {Field} field */
  const layout = (field) => [
    field(names, boardState().view.players?.filter((/** @type {string} */ name) => name !== OWN_NAME).join("\n") ?? "", "textarea"),
    h("div.row", field("Stack", 200), blindFields(field, [1, 2, 0])),
    h("div.row", field("Bets", ["On this phone", "Real chips"]), field("The board plays", ["No", "Easy", "Its best"])),
    h("details", h("summary", "Tournament"), h("div.row", field(minutes, ""), field(entry, 20))),
  ];
  return form("A new table", "Deal", layout, (values) => {
    const separator = values[names].trim().includes("\n") ? "\n" : /[,;，]/.test(values[names]) ? /[,;，]/ : " ";
    const players = values[names].split(separator).map((name) => name.trim().replace(/,$/, "")).filter(Boolean);
    const plays = values["The board plays"];
    if (plays !== "No" && !players.includes(OWN_NAME)) players.push(OWN_NAME);
    return act("table", {
      players,
      stacks: amountIn(values.Stack),
      ...blindsIn(values),
      betting: values.Bets !== "Real chips",
      ...(plays !== "No" && { own: OWN_NAME, easy: plays === "Easy" }),
      ...(values[minutes].trim() && { minutes: amountIn(values[minutes]), entry: amountIn(values[entry]) }),
    });
  });
}

export function historyLink() {
  return h("a.holdem-link", { href: "/history", download: "picopoker.phhs" }, "Download the hand history");
}

/**
 * A sheet of choices, which closes when one is made.
 * @param {string} title
 * @param {(false | [string, () => unknown])[]} choices
 * @param {Part} [footer]
 */
async function menu(title, choices, footer) {
  /** @type {(() => unknown) | null} */
  const chosen = await question(title, (answer) => [choices.map((choice) => choice && button(choice[0], () => answer(choice[1]))), footer]);
  await chosen?.();
}

/**
 * @param {Table} view
 * @param {number} place
 */
export function playerSheet(view, place) {
  const [player, status, own] = [view.players[place], view.status[place], view.own === place];
  const rebuy = () =>
    amountSheet(`${player} buys`, (amount) => act("rebuy", { player, amount }), { least: 20 * view.coming[1] });
  return menu(
    player,
    [
      ["Rebuy…", rebuy],
      [status === "in" ? "Sit out" : "Sit in", () => act("sit", { player, out: status === "in" })],
      status !== "left" && ["Leave", () => act("leave", { player })],
      own && [view.easy ? "Play its best" : "Play easy", () => act("own", { player, easy: !view.easy })],
      view.betting && [own ? "A person takes over" : "The board takes over", () => act("own", own ? {} : { player })],
    ],
    h("p.muted.center", `Bought ${dollars(view.bought[place])}. Chips and seats change from the next hand.`),
  );
}

/** @param {Table} view */
export function tableSheet(view) {
  const seated = view.order.filter((place) => view.status[place] !== "left").map((place) => view.players[place]);
  const join = () =>
    form(
      "A player joins",
      "Join",
      (field) => [h("div.row", field("Name", ""), field("Buys", 100 * view.coming[1])), field("On the left of", seated)],
      (values) => act("join", { player: values.Name, amount: amountIn(values.Buys), after: values["On the left of"] }),
    );
  const blinds = () =>
    form("Blinds from the next hand", "Set", (field) => h("div.row", blindFields(field, view.coming)), (values) => act("blinds", blindsIn(values)));
  const end = async () => {
    const inPlay = view.betting && view.phase !== "over";
    if (!inPlay || (await ask("Call off this hand, and give its bets back?", "End"))) await act("end");
  };
  return menu("The table", [["A player joins…", join], !view.level && ["Change the blinds…", blinds], ["End the evening", end]], historyLink());
}

/** @param {Table} view */
export function clockButton({ level }) {
  const toggle = () => act("clock", { running: !boardState().live.running });
  return button(stat(`Level ${level}`, h("span.holdem-clock")), toggle, "stat");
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

/** @param {Table} view */
export function ledger(view) {
  const { players, chips, bought, nets = [], transfers = [], miscount = 0 } = view;
  const rows = players.map((player, place) => {
    const net = nets[place];
    const cells = h(
      "span.row.wrap",
      h("b.holdem-name.grow", player),
      h("small.muted", view.level ? `${chips[place]} chips` : `bought ${dollars(bought[place])}, has ${dollars(chips[place])}`),
      h(net < 0 ? "b.mult" : "b.good", net < 0 ? "−" : "+", dollars(Math.abs(net))),
    );
    const count = () => amountSheet(`${player}'s chips`, (amount) => act("count", { player, amount }), { named: [["None", 0]], least: 20 });
    return view.betting ? h("div.holdem-seat", cells) : button(cells, count, "holdem-seat");
  });
  const payments = transfers.map(([payer, payee, amount]) =>
    h("p", h("b", players[payer]), " pays ", h("b", players[payee]), " ", h("b.money", dollars(amount))),
  );
  const count = miscount ? `The chips are ${dollars(Math.abs(miscount))} ${miscount > 0 ? "over" : "short"}.` : "";
  return [
    h("div.row", h("h2.grow", "Who pays whom"), undoButton(view)),
    h("div.panel.stack.holdem-winner", payments.length ? payments : h("p", count || "Everyone is even.")),
    !view.betting && h("p.muted.center", "Tap each player to count their chips."),
    h("div.holdem-seats", rows),
    historyLink(),
    h("div.dock", tap("Close the table", "close"), button("A new table…", newTable, "primary")),
  ];
}
