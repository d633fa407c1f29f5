// The classic game: one hand, counted up card by card.
import { act, boardState } from "../board.js";
import { cardButtons, cardRequest, chooseAmong, editCards } from "../capture.js";
import { cardRow } from "../cards.js";
import { button, h, reveal } from "../dom.js";
import { spotlight, tablePhoto } from "../figure.js";
import { registerGame } from "../shell.js";
import { playShow, pop } from "../show.js";

/**
 * @typedef {object} Score
 * @property {string[]} cards
 * @property {string} hand
 * @property {number[]} scoring
 * @property {number[]} base chips and mult
 * @property {number[][]} steps a card's place, then the chips once it is counted
 * @property {number} total
 */

// The board's show holds for these times.
const CARD_MS = 1000;
const ROLL_MS = 350;

const play = cardRequest("classic", () => ({
  title: "Your hand",
  verb: "Score",
  counts: [1, 2, 3, 4, 5],
  // Classic hands do not depend on each other, so another phone's hand is no reason to stop.
  ifMoved: "ignore",
  onCards: ({ cards, rows }) => act("play", { cards, rows }),
}));

function welcome() {
  if (boardState().watch) return h("p.center.muted", "Lay one to five cards face up under the camera.");
  return h(
    "div.stack.center.grow.welcome",
    h("div.viewfinder", { "aria-hidden": true }, cardRow(["TS", "JH", "QC", "KD", "AS"])),
    h("h2", "Show me your hand"),
    h("p.muted", "Lay one to five cards face up, and take a photo from above. The board reads them and counts the score."),
  );
}

/**
 * @param {Score} score
 * @param {number} nameMs for how long the board names the hand before it counts
 * @param {boolean} fresh
 */
function scored({ cards, hand, scoring, base, steps, total }, nameMs, fresh) {
  /** @param {number} [place] */
  const correct = (place) => editCards(play(), cards, place);
  const photo = tablePhoto(cards, correct);
  const row = cardRow(cards);
  const chips = h("b.chips", base[0]);
  const sum = h("div.big.money.total", { "aria-hidden": true }, "\u00a0");
  const spoken = h("p.spoken", { role: "status" });
  for (const [place, face] of [...row.children].entries()) {
    face.classList.toggle("dim", !scoring.includes(place));
    face.addEventListener("click", () => correct(place));
  }
  playShow(fresh, async (show) => {
    await show.wait(nameMs);
    let before = base[0];
    for (const [place, after] of steps) {
      const face = row.children[place];
      face.classList.add("lit");
      spotlight(photo, place);
      pop(face, `+${after - before}`);
      await show.count(chips, after, ROLL_MS);
      await show.wait(CARD_MS - ROLL_MS);
      face.classList.remove("lit");
      face.setAttribute("data-chips", `+${after - before}`);
      before = after;
    }
    spotlight(photo, -1);
    await show.count(sum, total, 2 * ROLL_MS);
    spoken.textContent = `${hand} scores ${total}`;
  });
  const panel = h("div.panel.stack", h("h2", hand), h("div.tally", chips, "×", h("b.mult", base[1])), sum, spoken);
  reveal(panel);
  return h(
    "div.stack.center.grow.scored",
    photo,
    row,
    panel,
    button("Correct this hand", () => correct(), "quiet small"),
  );
}

/** @param {string[]} cards sent to the board by something other than this page */
function offered(cards) {
  return h(
    "div.stack.center.grow",
    h("h2", `${cards.length} cards on the table`),
    cardRow(cards),
    button("Choose which to play", () => chooseAmong(play(), cards), "primary"),
  );
}

registerGame({
  name: "classic",
  title: "Classic",
  place: 1,
  render: ({ last, choose, name_ms }, fresh) => [
    choose ? offered(choose) : last ? scored(last, name_ms, fresh) : welcome(),
    cardButtons(play()),
  ],
});
