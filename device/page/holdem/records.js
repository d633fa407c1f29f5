// What the board has kept: the standings over all its evenings, and the downloads.
import { requestText } from "../board.js";
import { button, h } from "../dom.js";
import { sheet } from "../sheets.js";
import { signed } from "./money.js";

// A row of GET /results. The apostrophe before a name is only for spreadsheets.
const ROW = /^(\d+),([\d-]*),"'?((?:[^"]|"")*)",(\d+),(-?[\d.]+),(.*)$/gm;

/**
 * Money in different currencies is never added up.
 * @param {string} currency
 * @param {RegExpExecArray[]} rows
 */
function standingsIn(currency, rows) {
  /** @type {Map<string, {name: string, evenings: number, wins: number, net: number}>} */
  const players = new Map();
  for (const [, , , name, place, net] of rows) {
    const { evenings = 0, wins = 0, net: before = 0 } = players.get(name.toLowerCase()) ?? {};
    const totals = { evenings: evenings + 1, wins: wins + Number(place === "1"), net: before + Math.round(100 * Number(net)) };
    players.set(name.toLowerCase(), { name: name.replaceAll('""', '"'), ...totals });
  }
  const units = { currency, decimals: rows.some((row) => row[5].includes(".")) ? 2 : 0 };
  const lines = [...players.values()]
    .sort((a, b) => b.net - a.net)
    .map(({ name, evenings, wins, net }) =>
      h("tr", h("td.holdem-name", name), h("td", evenings), h("td", wins), h(net < 0 ? "td.mult" : "td.good", signed(units.decimals ? net : net / 100, units))),
    );
  return h("table.holdem-standings", h("tr.muted", ["Player", "Played", "Won", "Net"].map((title) => h("th", title))), lines);
}

async function standings() {
  const rows = [...(await requestText("/results")).matchAll(ROW)];
  const [count, since] = [new Set(rows.map((row) => row[1])).size, rows.find((row) => row[2])?.[2]];
  const currencies = [...new Set(rows.map((row) => row[6]))];
  sheet(
    "Standings",
    h("p.muted", count ? [count, count > 1 ? " evenings" : " evening", since && ` since ${since}`] : "No evening has ended yet."),
    currencies.map((currency) => standingsIn(currency, rows.filter((row) => row[6] === currency))),
    count > 0 && h("a.holdem-link", { href: "/results", download: "picopoker.csv" }, "Download the results"),
  );
}

export function records() {
  return [button("Standings", standings, "small"), h("a.holdem-link", { href: "/history", download: "picopoker.phhs" }, "Download the hand history")];
}
