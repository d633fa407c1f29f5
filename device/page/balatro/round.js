// A round: the score against the blind, the hand, and the ways to play it.
import { tokenOf } from "./art.js";
import { BOSS, anteText, bossRule, nextBoss } from "./blinds.js";
import { drawCard, setAside } from "./faces.js";
import { heldRow } from "./held.js";
import { keepForTurn, keptForTurn, move, noteFor, toCorrect, toFinish, toHold, toPlay, undoButton } from "./moves.js";
import { handLine, handStage, roll, showSteps } from "./scored.js";
import { tappingTable } from "./tapping.js";
import { shelfOf } from "./things.js";
import { blindName, counted, dollars, figures, isHandKnown, unpack } from "./view.js";
import { boardState, isRefusal } from "../board.js";
import { cardButtons, editCards } from "../capture.js";
import { cardWords, sortedOnce } from "../cards.js";
import { button, h, reveal, toast } from "../dom.js";
import { tablePhoto } from "../figure.js";
import { recall, remember } from "../memory.js";
import { sheet } from "../sheets.js";
import { redraw } from "../shell.js";

/** @typedef {import("./view.js").View} View */

/**
 * Whether photos show the whole hand, to be tapped, or the cards that are played.
 * @param {View} view
 * @returns {boolean}
 */
const showsHand = (view) => view.needs_whole_hand || (recall("balatro shows hand") ?? view.deck !== "");

/** @param {boolean} whole */
function setShowsHand(whole) {
  remember("balatro shows hand", whole);
  redraw();
}

/** @param {View} view */
function takeBack(view) {
  const { last, steps, undoable } = view;
  const buttons = [
    undoButton(view),
    last && undoable && button("Correct hand", () => editCards(toCorrect(), last.cards), "small grow"),
    last && button("Steps", () => showSteps(last, steps), "small"),
  ];
  return buttons.some(Boolean) && h("div.row.wrap", buttons);
}

/**
 * A misread hand must not end a round unnoticed.
 * @param {View} view
 */
export function lastHand(view) {
  if (!view.last) return view.undo && h("div.row", undoButton(view));
  return h("section.panel.stack.center", h("p", handLine(view.last)), h("p", cardWords(view.last.cards)), takeBack(view));
}

/** @param {View} view */
function instruction(view) {
  if (boardState().watch) return `Lay down your play, alone or in a row above the rest.`;
  const drawn = view.holding - unpack(view.held).length;
  if (!showsHand(view)) {
    return "Lay down one to five cards, and photograph them" + (view.needs_held ? " with the rest in a row below." : ".");
  }
  return view.held ? `Draw ${drawn}. Show those, or the whole hand.` : `Show all ${view.holding} cards of your hand.`;
}

/** @param {View} view */
function dealing(view) {
  const gone = setAside(view);
  const isFirst = !view.played && !view.thrown && !view.discards_since;
  return [
    h("h3.center", isFirst ? `Shuffle, and deal ${counted(view.holding, "card")}` : "Your next hand"),
    isFirst && gone.length > 0 && h("p.notice", "Leave out ", cardWords(sortedOnce(gone))),
    heldRow(view),
  ];
}

/** @param {View} view */
function cameraDock(view) {
  const whole = showsHand(view);
  const modes = ["My hand", "My play"].map((label, at) =>
    button([label, { "aria-pressed": whole === !at }], () => setShowsHand(!at)),
  );
  const onDiscard = () =>
    move("discard").catch((error) => {
      if (!isRefusal(error, "need_cards")) throw error;
      setShowsHand(true);
      toast("It matters which cards go. Show your hand, then tap them.");
    });
  const discard = button(`Discard (${view.discards})`, onDiscard, "small grow");
  discard.disabled = !view.discards;
  const onHint = () => sheet("Hint", h("p", "Show the board all the cards that you hold."), cardButtons(toHold("hint"), "inline"));
  const dock = cardButtons(whole ? toHold("hold") : toPlay());
  const extras = whole ? h("small.grow.muted", instruction(view)) : [discard, view.helps.hint && button("Hint", onHint, "small")];
  dock.prepend(h("div.row.bal-tools", h("div.segments", { role: "group", "aria-label": "The photo shows" }, modes), extras));
  return dock;
}

/**
 * A play that waits for the held cards.
 * @param {View} view
 * @param {string[]} laid
 */
function waitingTable(view, laid) {
  const onCancel = () => {
    keepForTurn("laid");
    redraw();
  };
  const parts = [
    h("div.hand.bal-played", laid.map((card) => drawCard(view, card))),
    h("p.notice", `Held cards count in this hand. Show the other ${view.holding - laid.length}.`),
    button("Play something else", onCancel, "small"),
  ];
  return { parts, dock: cardButtons(toFinish()), photo: null };
}

/**
 * @param {View} view
 * @param {number} before the score that it starts from
 */
function scoreboard(view, before) {
  const isOver = view.phase !== "play";
  const name = blindName(view);
  const score = h("b.bal-score", figures(before));
  const bar = h("progress", { value: Math.min(1, before / view.target) || 0, "aria-label": "Score" });
  const paid = isOver && view.phase !== "lost" ? view.payout.reduce((sum, [, amount]) => sum + amount, 0) : 0;
  const stats = [["chips", "Hands", view.hands], ["mult", "Discards", view.discards], ["money", "Money", dollars(view.money - paid)]];
  const panel = h(
    view.rule ? "section.panel.bal-board.bal-boss" : "section.panel.bal-board",
    h("div.row.wrap", tokenOf(name), h("h3.grow", name), !isOver && h("span.badge", anteText(view))),
    view.rule && !isOver && bossRule(view),
    h(
      "div.row.bal-standing",
      h("p", score, " ", h("span.muted.bal-product", `of ${figures(view.target)}`)),
      h("div.row", stats.map(([colour, label, value]) => h("div.bal-stat", h(`b.${colour}`, value), h("small", label)))),
    ),
    bar,
  );
  return { panel, score, bar };
}

/**
 * The round's screen, and the script that counts the last hand up on it.
 * @param {View} view
 */
export function roundScreen(view) {
  const { last } = view;
  const isOver = view.phase !== "play";
  const laid = keptForTurn("laid");
  const table = isOver ? null : isHandKnown(view) ? tappingTable(view) : laid && waitingTable(view, laid);
  const shelf = shelfOf(view);
  const isLatest = isOver || (table ? ["play", "correct"].includes(view.action) && !laid : !view.discards_since);
  const stage = last && isLatest ? handStage(last, view.steps, shelf, view.target) : null;
  const { panel, score, bar } = scoreboard(view, (stage && last ? view.score - last.total : view.score) || 0);
  const hand = table?.parts ?? (!stage && [dealing(view), !showsHand(view) && h("p.center.muted", instruction(view))]);

  /** @param {import("../show.js").Show} show */
  const script = async (show) => {
    if (stage) reveal(stage.tally);
    await stage?.countUp(show);
    bar.setAttribute("value", String(Math.min(1, view.score / view.target) || 0));
    await roll(show, score, view.score, 800);
  };
  const photo = table ? table.photo : stage && last && tablePhoto(last.cards, undefined, noteFor(view));
  return {
    parts: [
      panel,
      shelf,
      h("section.panel.stack.bal-stage", stage?.parts, hand, !isOver && takeBack(view)),
      photo,
      !isOver && view.stage < BOSS && nextBoss(view),
    ],
    dock: !isOver && (table?.dock ?? cameraDock(view)),
    script,
  };
}
