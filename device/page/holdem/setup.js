// Seating a new table: its players, its stakes and its house rules.
import { act, boardState } from "../board.js";
import { fill, h } from "../dom.js";
import { keep, kept } from "../memory.js";
import { form } from "./forms.js";
import { PLAIN, amountIn, signIn, unsigned } from "./money.js";

/** @typedef {import("./forms.js").Values} Values */

const OWN_NAME = "Pico";
const LAST_TABLE = "last table";
const NAMES = "Names, clockwise from the dealer's left";
const MINUTES = "Minutes a level";
const LEVELS = "Levels: blinds, then any ante or minutes";
const PRIZES = "Prizes in %, or empty for the usual";
const USUAL_LEVELS = "25/50,50/100,75/150,100/200,Break 10 min,150/300,200/400,300/600,400/800,Break 10 min,600/1200,800/1600,1000/2000,1500/3000,2000/4000";

/** As the phone has it, since the board has no calendar. */
export function today() {
  const now = new Date();
  return [now.getFullYear(), now.getMonth() + 1, now.getDate()].map((part) => String(part).padStart(2, "0")).join("-");
}

/** @param {Values} values */
const isTournament = (values) => values.Format === "Tournament";

/** @param {string} name */
const stackOf = (name) => `${name} has`;

/** @param {Values} values */
function playersIn(values) {
  const text = values[NAMES];
  const separator = text.trim().includes("\n") ? "\n" : /[,;，]/.test(text) ? /[,;，]/ : " ";
  const players = text.split(separator).map((name) => name.trim().replace(/,$/, "")).filter(Boolean);
  return values["The board plays"] === "No" || players.includes(OWN_NAME) ? players : [...players, OWN_NAME];
}

/**
 * Such as "100/200", "100/200 ante 25, 20 min" or "Break 10". A fourth number is the minutes too.
 * @param {string} line
 * @param {number} row
 */
function levelIn(line, row) {
  const what = `Row ${row + 1} of the levels`;
  const [said, minutes] = /(\d+)\s*min\w*/i.exec(line) ?? [""];
  const words = line.replace(said, "").replace(/ante|break|[,;](?!\d)/gi, " ").split(/[\s/()-]+/).filter(Boolean);
  const numbers = words.map((word) => amountIn(word, what, PLAIN));
  const isBreak = /break/i.test(line);
  if (isBreak ? numbers.length > 1 : numbers.length < 2 || numbers.length > 4) {
    throw new Error(`${what}: write it like 100/200, or 100/200 ante 25, 20 min, or Break 10 min`);
  }
  const length = minutes ? Number(minutes) : numbers[isBreak ? 0 : 3];
  if (isBreak) return { break: true, minutes: length };
  return [numbers[0], numbers[1], numbers[2] ?? 0, ...(length === undefined ? [] : [length])];
}

/**
 * Money is in hundredths if any of these amounts is, and a sign that is typed with one is the currency.
 * @param {Values} values
 * @param {string[]} labels
 */
function unitsIn(values, labels) {
  const typed = labels.filter((label) => values[label]?.trim());
  const sign = typed.map((label) => signIn(values[label])).find(Boolean);
  const currency = sign && !values.Currency.includes(sign) ? sign : values.Currency.trim();
  const hundredths = typed.map((label) => amountIn(values[label], label, { currency, decimals: 2 }));
  return { currency, decimals: hundredths.some((amount) => amount % 100) ? 2 : 0 };
}

/**
 * @param {Values} values
 * @param {string[]} players
 */
function stakesIn(values, players) {
  const stack = isTournament(values) ? "Chips" : "Stack";
  const stacks = players.map((name) => (values[stackOf(name)]?.trim() && !isTournament(values) ? stackOf(name) : stack));
  const money = unitsIn(values, isTournament(values) ? ["Entry", "Add-on"] : [...stacks, "Small", "Big", "Ante"]);
  /** @type {(label: string, units?: typeof money) => number} */
  const amount = (label, units = money) => amountIn(values[label], label, units);
  /** @type {(label: string, otherwise: string) => string} */
  const or = (label, otherwise) => (values[label].trim() ? label : otherwise);
  if (!isTournament(values)) {
    const ante = values.Ante.trim() && amount("Ante");
    return { ...money, stacks: stacks.map((label) => amount(label)), blinds: [amount("Small"), amount("Big")], ...(ante && { ante }) };
  }
  const prizes = values[PRIZES].split(/[\s,;/%]+/).filter(Boolean).map((share) => amountIn(share, "Prizes", PLAIN));
  return {
    ...money,
    stacks: amount(stack, PLAIN),
    entry: amount("Entry"),
    add_on: [amount(or("Add-on", "Entry")), amount(or("Its chips", stack), PLAIN)],
    minutes: amount(MINUTES, PLAIN),
    levels: values[LEVELS].split("\n").filter((line) => line.trim()).map(levelIn),
    prizes: prizes.length ? prizes : null,
  };
}

/** What this phone seated last. If the table that has just ended has other players, it goes by that. */
function lastTable() {
  /** @type {Values | null} */
  const last = kept(LAST_TABLE);
  /** @type {Partial<import("./table.js").Table>} */
  const { players = [], order, status = [], own, blinds = [], buy_in: stack = 0, currency = "", entry } = boardState().view;
  if (!order) return last ?? {};
  const names = order.filter((player) => player !== own && status[player] !== "left").map((player) => players[player]);
  if (last && playersIn(last).every((name) => players.includes(name))) return last;
  const [Small, Big, Stack] = [blinds[0], blinds[1], stack].map((amount) => unsigned(amount));
  return { [NAMES]: names.join("\n"), Currency: currency, ...(!entry && { Small, Big, Stack }) };
}

export function newTable() {
  const [cash, tournament, stacks] = [h("div.stack"), h("div.stack"), h("div.grid")];
  let named = "";
  /** @param {import("./forms.js").Field} field */
  const layout = (field) => {
    fill(
      cash,
      h("div.row", field("Stack", "200"), field("Small", "1"), field("Big", "2"), field("Ante", "")),
      h("details", h("summary", "Different stacks"), stacks),
    );
    fill(
      tournament,
      h("div.row", field("Entry", "20"), field("Chips", "5,000"), field(MINUTES, "15")),
      field(LEVELS, USUAL_LEVELS.replaceAll(",", "\n"), "textarea"),
      field(PRIZES, "", "text"),
      h("div.row", field("Add-on", ""), field("Its chips", "")),
    );
    return [
      field(NAMES, "", "textarea"),
      h("div.row", field("Format", ["Cash", "Tournament"]), field("Bets", ["On this phone", "Real chips"])),
      cash,
      tournament,
      h("div.row", field("Currency", "$", "text"), field("Ante from", ["All", "Big blind"]), field("The board plays", ["No", "Easy", "Its best"])),
    ];
  };
  /** @type {(values: Values, field: import("./forms.js").Field) => void} */
  const onChange = (values, field) => {
    [cash.hidden, tournament.hidden] = [isTournament(values), !isTournament(values)];
    const players = playersIn(values);
    if (named !== players.join()) fill(stacks, players.map((name) => field(stackOf(name), "")));
    named = players.join();
    // Last time's may be among them, and must not go unseen.
    if (players.some((name) => values[stackOf(name)])) stacks.closest("details")?.setAttribute("open", "");
  };
  /** @param {Values} values */
  const seat = async (values) => {
    const [players, plays] = [playersIn(values), values["The board plays"]];
    const stakes = stakesIn(values, players);
    await act("table", {
      players,
      ...stakes,
      date: today(),
      betting: values.Bets !== "Real chips",
      big_blind_ante: values["Ante from"] !== "All",
      ...(plays !== "No" && { own: OWN_NAME, easy: plays === "Easy" }),
    });
    scrollTo(0, 0);
    keep(LAST_TABLE, { ...Object.fromEntries(Object.entries(values).filter(([, text]) => text)), Currency: stakes.currency });
  };
  return form("A new table", "Deal", layout, seat, { last: lastTable(), onChange });
}
