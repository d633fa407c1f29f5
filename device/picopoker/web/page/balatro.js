// A Balatro run: the round, the hint, the shop and the end.
import { breakdown, figures, handStage, handTitle } from "./balatro_hand.js";
import { jokerShelf, orderTip } from "./balatro_jokers.js";
import { payoutLine, shopPanel } from "./balatro_shop.js";
import { act, boardState } from "./board.js";
import { cardButtons, editCards } from "./capture.js";
import { cardLabel, cardRow } from "./cards.js";
import { button, fill, h, question, sheet } from "./dom.js";
import { registerGame } from "./shell.js";
import { playShow } from "./show.js";

/** @typedef {import("./balatro_hand.js").Hand} Hand */
/** @typedef {[string, number, number, string]} Blind name, target, reward, the boss's rule */
/**
 * @typedef {object} View
 * @property {string} action what happened last
 * @property {string} seed
 * @property {"play" | "shop" | "won" | "lost"} phase
 * @property {number} blind 0 to 23
 * @property {Blind} current
 * @property {Blind[]} coming the rest of this ante, or all of the next
 * @property {number} score
 * @property {number} hands
 * @property {number} discards
 * @property {number} money
 * @property {string} played
 * @property {[string, string | string[]]} warning
 * @property {import("./balatro_jokers.js").Joker[]} jokers
 * @property {[string, number, number, number, number][]} levels hand, level, times played, chips, mult
 * @property {(import("./balatro_jokers.js").Joker | import("./balatro_shop.js").Planet | null)[]} offers
 * @property {number} reroll_price
 * @property {number[]} payout the reward, and the dollars for unused hands and interest
 * @property {Hand | null} last
 * @property {number} beat
 * @property {boolean} undoable
 * @property {number} discards_since
 * @property {Hand | null} hint
 * @property {[number, number, string][]} best blinds beaten, best hand, seed
 * @property {number} best_hand
 * @property {number} record_hand
 */

const BLINDS = 24;
const HAND_SIZES = [1, 2, 3, 4, 5];
/** @type {Record<string, string>} */
const WARNINGS = {
  "no repeats": "Used",
  "one type": "Allowed",
  "lose money": "Your usual hand",
  "debuff played": "Used",
};

/** @param {number} blind */
const anteOf = (blind) => Math.floor(blind / 3) + 1;
/** @param {string} text cards with nothing between them */
const listCards = (text) => (text.match(/../g) ?? []).map(cardLabel).join(" ");
/** @param {Blind} blind */
const ruleOf = (blind) => blind[3].replace("/", " ");

/**
 * Send cards to the board. A repeated card is usually a misreading, but a deck may really hold it twice.
 * @param {string} action
 * @param {string[]} cards
 */
async function sendCards(action, cards) {
  try {
    await act(action, { cards });
  } catch (error) {
    const repeat = /^(\w\w)( was already played.*| is there twice)/.exec(/** @type {Error} */ (error).message);
    if (!repeat) throw error;
    const problem = cardLabel(repeat[1]) + repeat[2];
    const allowed = await question(problem, (answer) => [
      button("Check the cards", () => answer(false), "primary"),
      button("My deck has two of it: go on", () => answer(true)),
    ]);
    if (!allowed) throw new Error(problem);
    await act(action, { cards, duplicates: true });
  }
}

/** @type {(action: string, title: string, verb: string, counts?: number[]) => import("./capture.js").CardRequest} */
const cardsFor = (action, title, verb, counts = HAND_SIZES) => ({
  title,
  verb,
  counts,
  onCards: ({ cards }) => sendCards(action, cards),
});

function askForHint() {
  const request = cardsFor("hint", "The cards you hold", "Find the best play", [...HAND_SIZES, 6, 7, 8, 9]);
  const text = "Show the board all the cards that you hold. It finds the best play for your jokers and this boss.";
  sheet("Hint", h("p", text), cardButtons(request, "inline"));
}

/** @param {View} view */
function askForNewRun(view) {
  const attributes = { placeholder: "Seed (optional)", "aria-label": "Seed", autocapitalize: "characters" };
  const seed = /** @type {HTMLInputElement} */ (h("input", attributes));
  const start = button("Start", () => act("new", { seed: seed.value }).then(close), "primary");
  seed.onkeydown = (event) => event.key === "Enter" && start.click();
  const underWay = view.best_hand > 0 && ["play", "shop"].includes(view.phase);
  const close = sheet(
    "New run",
    underWay && h("p.notice", "This ends the run that you are playing."),
    h("p.muted", `The same seed brings the same bosses and shops. This run's is ${view.seed}.`),
    seed,
    start,
  );
}

/** @param {View} view */
function takeBack({ last, undoable, discards_since: discarded }) {
  const correct = cardsFor("correct", "Correct the last hand", "Score again");
  const undo = button(discarded ? "Undo discard" : "Undo hand", () => act("undo"), "small grow");
  const edit = last && undoable && button("Correct hand", () => editCards(correct, last.cards), "small grow");
  return (undoable || discarded > 0) && h("div.row", undo, edit);
}

/** @param {View} view */
function bossNotice({ current, warning: [rule, items] }) {
  const hands = [...new Set(items)].slice(0, rule === "one type" ? 1 : undefined);
  const shown = typeof items === "string" ? listCards(items) : hands.join(", ");
  const detail = WARNINGS[rule] && shown && ` ${WARNINGS[rule]}: ${shown}.`;
  return current[3] && h("p.bal-rule", `${ruleOf(current)}.`, detail);
}

/**
 * @param {View} view
 * @param {Hand} hint
 */
function hintParts(view, hint) {
  if (hint.forbidden) return h("p.notice", "The boss forbids every play from these cards. Discard, if you can.");
  const needed = view.current[1] - view.score;
  const slow = hint.total * view.hands < needed && view.discards > 0;
  const advice = slow ? " At this rate you fall short, so a discard may do better." : "";
  const verdict = hint.total >= needed ? "That beats the blind." : `You need ${figures(needed)}.${advice}`;
  return [
    h("p.center.muted", "Best play, in this order"),
    handTitle(hint),
    cardRow(hint.cards),
    h("p.center", h("b.money", `${figures(hint.total)} points. `), verdict),
    button("Play these", () => sendCards("play", hint.cards), "primary bal-focus"),
  ];
}

/** @param {View} view */
function dealText({ action, blind, current, discards_since: discarded, played }) {
  if (action === "undo" || discarded || played) return h("h2.center", "Play your next hand");
  const goal = `Score ${figures(current[1])} to beat it.`;
  const how = " Lay one to five cards on the table and photograph them, then draw back up to eight.";
  return [h("h2.center", "Shuffle, and deal your cards"), h("p.center.muted", blind ? goal : goal + how)];
}

/**
 * The round's screen, and the script that counts the last hand up on it.
 * @param {View} view
 */
function roundScreen(view) {
  const [name, target, reward] = view.current;
  const shelf = jokerShelf(view.jokers);
  const stage = view.last && !view.hint ? handStage(view.last, view.beat, shelf) : null;
  const before = view.score - (stage && view.last ? view.last.total : 0);
  const score = h("b.bal-score", figures(before));
  const bar = h("progress", { max: target, value: before, "aria-label": "Score" });
  const paid = view.payout.reduce((sum, dollars) => sum + dollars, 0);
  const stats = { Hands: view.hands, Discards: view.discards, Money: `$${view.money - paid}` };
  const blind = h(
    view.current[3] ? "section.panel.stack.bal-blind.bal-boss" : "section.panel.stack.bal-blind",
    h("div.row", h("h3.grow", name), h("span.badge", `Ante ${anteOf(view.blind)} of 8`)),
    bossNotice(view),
    h("p.row", score, h("span.muted.grow", `of ${figures(target)}`), h("small.money", `pays $${reward}`)),
    bar,
    h("div.grid", Object.entries(stats).map(([label, value]) => h("div.stat", h("small", label), h("b", value)))),
  );
  const middle = view.hint ? hintParts(view, view.hint) : (stage?.parts ?? dealText(view));
  const table = h("section.panel.stack.bal-stage", middle, takeBack(view), stage && view.last && breakdown(view.last));
  /** @param {import("./show.js").Show} show */
  const script = async (show) => {
    await stage?.countUp(show);
    bar.setAttribute("value", String(view.score));
    await show.count(score, view.score, 800);
  };
  return { parts: [blind, view.jokers.length > 0 && shelf, table], script };
}

/** @param {View} view */
function roundDock(view) {
  const discard = button(`Discard (${view.discards})`, () => act("discard"), "small grow");
  discard.disabled = !view.discards;
  const dock = cardButtons(cardsFor("play", "Play a hand", "Play"));
  dock.prepend(h("div.row.bal-wide", discard, button("Hint", askForHint, "small grow")));
  return dock;
}

/** @param {View} view */
function lastHandPanel(view) {
  const { last } = view;
  if (!last) return null;
  const summary = h("summary", `Last hand: ${last.hand}, ${figures(last.total)}`);
  const parts = h("div.stack", cardRow(last.cards, "small"), takeBack(view), breakdown(last));
  // A misread hand must not end a run unnoticed.
  return h("details.panel", view.phase === "lost" && { open: "" }, summary, parts);
}

/** @param {View} view */
function comingBlinds({ blind, coming }) {
  const rows = coming.map((next) =>
    h("tr", h("td", h("b", next[0]), " ", h("small.mult", ruleOf(next))), h("td", figures(next[1]))),
  );
  const title = h("h3", `Still to come in ante ${anteOf(blind + 1)}`);
  return h("section.panel", title, h("table.bal-table", rows));
}

/** @param {View} view */
function endPanel(view) {
  const [name, target] = view.current;
  const won = view.phase === "won";
  const record = view.best_hand > 0 && view.best_hand === view.record_hand;
  return h(
    "section.panel.stack.center",
    h(won ? "h2.big.money" : "h2.big", won ? "You win!" : "Run over"),
    h("p", `${figures(view.score)} of ${figures(target)} against ${name} in ante ${anteOf(view.blind)}.`),
    h("p.muted", `Best hand: ${figures(view.best_hand)}`, record && ", your record"),
  );
}

/** @param {View} view */
function levelsPanel({ levels }) {
  // The last three need duplicate cards, and stay out of sight until they are played.
  const known = levels.filter(([, , plays], hand) => hand < 9 || plays);
  const rows = known.map(([name, level, plays, chips, mult]) =>
    h("tr", h("td.bal-title", name), h("td", level), h("td", plays), h("td", `${chips} × ${mult}`)),
  );
  const heads = h("tr", ["Hand", "Level", "Played", "Base"].map((text) => h("th", text)));
  return h("details.panel", h("summary", "Hands and levels"), h("table.bal-table", heads, rows.reverse()));
}

/** @param {View} view */
function recordsPanel(view) {
  const rows = view.best.map(([beaten, hand, seed]) =>
    h("tr", h("td", beaten < BLINDS ? `${beaten} of ${BLINDS}` : "Won"), h("td", seed), h("td", figures(hand))),
  );
  const heads = h("tr", ["Blinds", "Seed", "Best hand"].map((text) => h("th", text)));
  const record = h("tr", h("th", { colspan: 2 }, "Best hand ever"), h("th", figures(view.record_hand)));
  const over = view.phase === "won" || view.phase === "lost";
  return h(
    "details.panel",
    over && { open: "" },
    h("summary", over ? "Best scores" : "Best scores and new run"),
    h(
      "div.stack",
      rows.length > 0 && h("table.bal-table", heads, rows, record),
      !over && button("New run", () => askForNewRun(view), "small"),
      h("small.muted", "Unofficial. Not affiliated with Balatro's makers."),
    ),
  );
}

/**
 * What follows a round.
 * @param {View} view
 */
function afterRound(view) {
  const { phase, coming } = view;
  if (phase !== "shop") {
    const dock = h("div.dock", button("New run", () => askForNewRun(view), "primary"));
    return [endPanel(view), lastHandPanel(view), recordsPanel(view), dock];
  }
  const next = button(`Next: ${coming[0][0]}, ${figures(coming[0][1])}`, () => act("next_blind"), "primary");
  return [
    payoutLine(view),
    jokerShelf(view.jokers),
    orderTip(view.jokers),
    shopPanel(view),
    lastHandPanel(view),
    comingBlinds(view),
    levelsPanel(view),
    recordsPanel(view),
    h("div.dock", next),
  ];
}

/**
 * @param {View} view
 * @param {boolean} fresh
 */
function renderBalatro(view, fresh) {
  const scored = fresh && boardState().pace > 0 && ["play", "correct"].includes(view.action);
  const playing = view.phase === "play";
  if (fresh && ["new", "next_blind", "play", "correct", "hint"].includes(view.action)) {
    requestAnimationFrame(() => {
      scrollTo(0, 0);
      document.querySelector(".bal-focus")?.scrollIntoView({ block: "nearest" });
    });
  }
  if (!playing && !scored) return afterRound(view);
  const { parts, script } = roundScreen(view);
  const played = view.played && h("p.center.muted", `Played this round: ${listCards(view.played)}`);
  const rest = playing && [
    orderTip(view.jokers),
    played,
    view.blind % 3 < 2 && comingBlinds(view),
    levelsPanel(view),
    recordsPanel(view),
    roundDock(view),
  ];
  const screen = h("div.bal-screen", parts, rest);
  // A round's last hand is counted up before its outcome is given away.
  playShow(scored, async (show) => {
    await script(show);
    if (playing) return;
    await show.wait(900);
    fill(screen, afterRound(view));
    if (screen.isConnected) scrollTo(0, 0);
  });
  return screen;
}

registerGame({ name: "balatro", title: "Balatro", render: renderBalatro });
