// A run as a whole: starting one, what it has gathered, and its end.
import { tokenOf } from "./art.js";
import { anteText, blindList } from "./blinds.js";
import { showDeck } from "./faces.js";
import { move } from "./moves.js";
import { about, namesOf } from "./names.js";
import { lastHand } from "./round.js";
import { coloured, shelfOf } from "./things.js";
import { LAST_ANTE, blindName, figures } from "./view.js";
import { button, capital, fill, h } from "../dom.js";
import { sheet } from "../sheets.js";

/** @typedef {import("./view.js").View} View */

const SHORT = "Jokers and planets, and no card ever changes. Start here if Balatro is new to you.";

/** @param {string} name */
const explained = (name) => h("p", h("b", name), ": ", coloured(about(name).text));

/**
 * @param {string[]} heads
 * @param {import("../dom.js").Part[][]} rows
 */
function table(heads, rows) {
  return h("table.bal-table", h("tr", heads.map((head) => h("th", head))), rows.map((row) => h("tr", row.map((cell) => h("td", cell)))));
}

/**
 * @param {View} view
 * @param {boolean} full
 */
function askForNewRun(view, full = view.deck !== "") {
  /** @type {Record<string, string>} */
  const chosen = { deck: view.deck || namesOf("deck")[0], stake: view.stake || namesOf("stake")[0] };
  const options = h("div.stack");
  /** @type {(label: import("../dom.js").Part, isOn: boolean, choose: () => unknown, kinds?: string) => Element} */
  const option = (label, isOn, choose, kinds) => button([label, { "aria-pressed": isOn }], () => (choose(), draw()), kinds);
  /** @param {string} kind */
  const picker = (kind) => [
    h("div.bal-picker", namesOf(kind).map((name) => option([tokenOf(name), { "aria-label": name }], name === chosen[kind], () => (chosen[kind] = name), "bare"))),
    explained(chosen[kind]),
  ];
  const draw = () =>
    fill(
      options,
      h("div.segments", option("Short game", !full, () => (full = false)), option("Full game", full, () => (full = true))),
      full ? [picker("deck"), picker("stake"), h("small.muted", "Each stake adds to those before it.")] : h("p", SHORT),
    );
  const seed = /** @type {HTMLInputElement} */ (h("input", { placeholder: "Seed (optional)", "aria-label": "Seed", autocapitalize: "characters" }));
  const start = button("Start", () => move("new", { seed: seed.value, ...(full && chosen) }).then(close), "primary");
  seed.addEventListener("keydown", ({ key }) => key === "Enter" && start.click());
  const isUnderWay = view.best_hand > 0 && !["won", "lost"].includes(view.phase);
  draw();
  const close = sheet("New run", isUnderWay && h("p.notice", "This ends the run that you are playing."), options, seed, start);
}

/** @param {View} view */
function records({ best, record_hand: record }) {
  const rows = best.map(({ beaten, hand, seed, deck, stake }) => [
    [seed, " ", h("small.muted", deck ? `${deck}, ${stake}` : "Short game")],
    beaten,
    figures(hand),
  ]);
  return rows.length > 0 && table(["Best runs", "Blinds", "Best hand"], [...rows, ["Best hand ever", "", figures(record)]]);
}

/** @param {View} view */
function showLevels({ levels }) {
  const rows = levels.map(({ hand, level, plays, chips, mult }) => [
    capital(hand),
    level,
    [h("b.chips", figures(chips)), " × ", h("b.mult", figures(mult))],
    plays,
  ]);
  sheet("Poker hands", table(["Hand", "Level", "Base", "Played"], rows.reverse()));
}

/** @param {View} view */
function showRun(view) {
  const stakes = namesOf("stake");
  const rules = view.deck ? [view.deck, ...stakes.slice(1, stakes.indexOf(view.stake) + 1), ...view.vouchers, ...view.tags] : [];
  sheet(anteText(view), blindList(view), rules.map(explained), h("p.muted", `Seed: ${view.seed}`), records(view));
}

/** @param {View} view */
export function runButtons(view) {
  const isNew = !view.deck && !view.best_hand;
  return [
    view.tags.length > 0 && h("p.bal-paid", view.tags.map((tag) => h("span.badge", tag))),
    h(
      "div.row.wrap",
      Object.entries({ Deck: showDeck, Hands: showLevels, Run: showRun }).map(([label, open]) => button(label, () => open(view), "small grow")),
      !["won", "lost"].includes(view.phase) && button("New run", () => askForNewRun(view), "small grow"),
    ),
    isNew && button("Know Balatro? Play the full game", () => askForNewRun(view, true), "small quiet"),
  ];
}

/** @param {View} view */
export function endScreen(view) {
  const won = view.phase === "won";
  const isRecord = view.best_hand > 0 && view.best_hand === view.record_hand;
  const verdict = h(
    won ? "section.panel.stack.center.bal-won" : "section.panel.stack.center",
    h("h2.big", won ? "You win!" : "Run over"),
    h("p", `${figures(view.score)} of ${figures(view.target)} against ${blindName(view)} in ante ${won ? LAST_ANTE : view.ante}.`),
    h("p.muted", `Best hand: ${figures(view.best_hand)}`, isRecord && ", your record"),
  );
  const endless = won && view.deck && button("Endless mode", () => move("endless"));
  return {
    parts: [verdict, view.jokers.length > 0 && shelfOf(view), lastHand(view), view.best.length > 0 && h("section.panel", records(view))],
    dock: h("div.dock", endless, button("New run", () => askForNewRun(view), "primary")),
  };
}
