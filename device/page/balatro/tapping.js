// Playing from a hand that the board knows, with its three helps: the preview, the hint and the advice.
import { chooseCards, chosenCards, heldRow, sortButton, togglePlace } from "./held.js";
import { bellsObjection, keepForTurn, keptForTurn, move, noteFor, previewSoon, toHold } from "./moves.js";
import { handLine } from "./scored.js";
import { figures, unpack } from "./view.js";
import { cardButtons, editCards } from "../capture.js";
import { cardWords } from "../cards.js";
import { button, fill, h, reveal } from "../dom.js";
import { tablePhoto } from "../figure.js";
import { sheet } from "../sheets.js";

/** @typedef {import("./view.js").View} View */

/** @param {View} view */
function helpText({ advice, hint, target, score }) {
  const odds = advice && `About ${advice.chance}% to beat the blind.`;
  if (advice?.discard.length) {
    return ["Discard ", cardWords(advice.discard), `, for a best play of ${figures(advice.mean)} on average. `, odds];
  }
  if (!hint) return advice && ["Play, and keep your discards. ", odds];
  if (hint.forbidden) return "The boss forbids every play from these cards. Discard, if you can.";
  const verdict = hint.total >= target - score && !hint.partial ? "That beats the blind." : odds || `You need ${figures(target - score)}.`;
  return ["Best play: ", cardWords(hint.cards), `, ${figures(hint.total)} points${hint.chancy ? " or more" : ""}. ${verdict}`];
}

/** @param {View} view */
function mendHand(view) {
  const edit = button("Correct a card", () => editCards(toHold("hold"), unpack(view.held)));
  sheet("Not your hand?", edit, h("p.muted", "Or show all of it again:"), cardButtons(toHold("hold"), "inline"));
}

/** @param {View} view */
export function tappingTable(view) {
  const [cards, buttons] = [h("div.bal-part"), h("div.bal-part.bal-tapping")];
  const help = helpText(view);
  const said = h("p.center.bal-help", { role: "status" }, help);
  const known = () => [view.hint, view.preview].find((hand) => hand?.cards.join() === chosenCards(view).join());
  const objection = () => bellsObjection(view, chosenCards(view));
  const preview = () => previewSoon(view.helps.preview && !known() && !objection() ? chosenCards(view) : []);

  // A new hint or advice chooses its cards once. The player may then choose others.
  const suggested = view.advice?.discard.length ? view.advice.discard : view.hint?.cards;
  if (suggested && keptForTurn("suggested") !== suggested.join()) {
    keepForTurn("suggested", suggested.join());
    chooseCards(view, suggested);
    reveal(said);
  } else if (view.action !== "preview" && !suggested) preview();

  /** @param {number} place */
  function onTap(place) {
    togglePlace(place);
    preview();
    draw();
  }

  /** @param {string} action */
  async function askFor(action) {
    const bar = h("progress", { max: 100, value: 0, "aria-label": "Thinking" });
    /** @param {{progress: number}} live */
    const onLive = ({ progress }) => {
      if (progress) bar.setAttribute("value", String(progress));
      // A preview that was on its way may have redrawn the screen.
      document.querySelector(".bal-help")?.replaceChildren("Thinking…", bar);
    };
    onLive({ progress: 0 });
    keepForTurn("suggested");
    await move(action, {}, onLive).finally(() => fill(said, help));
  }

  function draw() {
    const [chosen, hand] = [chosenCards(view), known()];
    // The player has answered for any repeated card when showing it.
    const send = (/** @type {string} */ action) => () => move(action, { cards: chosen, duplicates: true });
    const discard = button(`Discard (${view.discards})`, send("discard"), "danger grow");
    const play = button("Play hand", send("play"), "primary grow");
    play.disabled = !chosen.length || objection() !== "";
    discard.disabled = play.disabled || !view.discards;
    const tools = [
      view.helps.hint && button("Hint", () => askFor("hint"), "small grow"),
      view.helps.advice && view.discards > 0 && button("Advice", () => askFor("advice"), "small grow"),
      sortButton(draw),
      button("Edit", () => mendHand(view), "small grow"),
    ];
    const status = chosen.length ? objection() || cardWords(chosen) : "Tap cards in the order of play.";
    fill(cards, heldRow(view, onTap), said, h("div.row.wrap", tools));
    fill(buttons, h("p.outlook", { "aria-live": "polite" }, hand ? handLine(hand) : status), discard, play);
  }
  draw();
  /** @type {string[]} */
  const shown = keptForTurn("shown") ?? [];
  // The photo shows the whole hand, or the cards that were drawn, which come last.
  const photo = tablePhoto(shown, (place) => onTap(view.holding - shown.length + place), noteFor(view));
  return { parts: cards, dock: h("div.dock", buttons), photo };
}
