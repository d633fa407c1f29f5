// Balatro's tab: a screen for each phase of a run.
import { blindScreen } from "./blinds.js";
import { DECK } from "./faces.js";
import { move, toPlay } from "./moves.js";
import { roundScreen } from "./round.js";
import { endScreen, runButtons } from "./runs.js";
import { packScreen, shopScreen } from "./shop.js";
import { coloured } from "./things.js";
import { boardState } from "../board.js";
import { cardWords } from "../cards.js";
import { button, capital, fill, h } from "../dom.js";
import { registerGame } from "../shell.js";
import { playShow } from "../show.js";

/** @typedef {import("./view.js").View} View */
/** @typedef {import("../dom.js").Part} Part */
/** @typedef {{parts: Part, dock: HTMLElement | false}} Screen */

const SCREENS = { blind: blindScreen, play: roundScreen, shop: shopScreen, pack: packScreen, won: endScreen, lost: endScreen };
const AFTERGLOW_MS = 900;

let lastPhase = "";

/**
 * News goes in the dock, where it cannot be missed: it may ask the player to move a real card.
 * @param {View} view
 * @param {Screen} screen
 */
function withNews({ news }, screen) {
  const lines = news.map(([who, words]) => h("p", DECK.includes(who) ? cardWords([who]) : h("b", who), " ", coloured(words)));
  if (screen.dock && lines.length) screen.dock.prepend(h("div.notice.bal-news", { role: "status" }, lines));
  return screen;
}

/**
 * @param {View} view
 * @param {Screen} screen
 */
function layOut(view, { parts, dock }) {
  return [parts, dock && [runButtons(view), dock]];
}

/**
 * @param {View} view
 * @param {boolean} fresh
 */
function renderBalatro(view, fresh) {
  const isScored = fresh && boardState().pace > 0 && ["play", "correct"].includes(view.action);
  // A preview moves nothing on the screen, and the player is still tapping.
  if (view.action === "preview") document.body.classList.remove("settling");
  else if (fresh && (view.phase !== lastPhase || ["new", "play", "discard"].includes(view.action))) scrollTo(0, 0);
  lastPhase = view.phase;
  const atRest = () => layOut(view, withNews(view, SCREENS[view.phase](view)));
  if (view.phase !== "play" && !isScored) return atRest();
  const round = roundScreen(view);
  const screen = h("div.bal-part", layOut(view, round));
  playShow(isScored, async (show) => {
    await round.script(show);
    // A hand is counted up before its outcome is given away.
    withNews(view, round);
    if (view.phase === "play") return;
    await show.wait(AFTERGLOW_MS);
    if (!screen.isConnected) return;
    fill(screen, atRest());
    scrollTo(0, 0);
  });
  return screen;
}

/** @param {View} view */
function helpSettings({ helps }) {
  const switches = ["preview", "hint", "advice"].map((help) =>
    button([capital(help), { "aria-pressed": helps[help] }], () => move("helps", { [help]: !helps[help] }), "small grow"),
  );
  return [h("h3", "Balatro's helps"), h("div.row", switches)];
}

registerGame({ name: "balatro", title: "Balatro", place: 2, render: renderBalatro, settings: helpSettings, watched: toPlay });
