// A scored Balatro hand: its count-up, and the breakdown that stays afterwards.
import { cardLabel, cardRow } from "../cards.js";
import { h } from "../dom.js";
import { pop } from "../show.js";

/**
 * A step is a card's place, a joker's slot (-1 for neither), a kind, and the chips and mult so far.
 * @typedef {object} Hand
 * @property {string[]} cards
 * @property {string[]} jokers
 * @property {string} hand
 * @property {number} level
 * @property {boolean} forbidden
 * @property {number[]} scoring
 * @property {[number, number]} base
 * @property {[number, number, string, number, number][]} steps
 * @property {number} chips
 * @property {number} mult
 * @property {number} total
 */

// As long as the board shows the name.
const NAME_MS = 900;

/** @param {number} value */
export function figures(value) {
  return value.toLocaleString("en");
}

/** @param {Hand} hand */
function explainedSteps({ steps, base, cards, jokers }) {
  return steps.map(([place, slot, kind, chips, mult], index) => {
    const [oldChips, oldMult] = index ? [steps[index - 1][3], steps[index - 1][4]] : base;
    const gains = [];
    if (chips > oldChips) gains.push(`+${chips - oldChips}`);
    if (mult > oldMult) gains.push(kind === "times" ? `×${mult / oldMult} mult` : `+${mult - oldMult} mult`);
    let who = slot < 0 ? cardLabel(cards[place]) : jokers[slot];
    if (kind === "again") who = `${cardLabel(cards[place])} again: ${who}`;
    const colour = mult > oldMult ? "mult" : "chips";
    return { place, joker: jokers[slot], kind, chips, mult, who, colour, gain: gains.join(", ") || "debuffed" };
  });
}

/** @param {Hand} hand */
export function handTitle(hand) {
  return h("h2.bal-title", hand.hand, " ", h("span.badge", `level ${hand.level}`));
}

/** @param {Hand} hand */
export function breakdown(hand) {
  /** @type {(who: string, gain: import("../dom.js").Part, chips: number, mult: number) => Element} */
  const line = (who, gain, chips, mult) =>
    h("tr", h("td", who), h("td", gain), h("td", `${figures(chips)} × ${figures(mult)}`));
  const steps = explainedSteps(hand).map((step) =>
    line(step.who, h(`span.${step.colour}`, step.gain), step.chips, step.mult),
  );
  const total = h("tr", h("th", { colspan: 2 }, "Total"), h("th", figures(hand.total)));
  const table = h("table.bal-table", line(`Level ${hand.level} ${hand.hand}`, "", ...hand.base), steps, total);
  return h("details", h("summary", "Step by step"), table);
}

/**
 * @param {Hand} hand
 * @param {number} beat how long the board shows each step
 * @param {Element} shelf the jokers, which jump as they act
 */
export function handStage(hand, beat, shelf) {
  const row = cardRow(hand.cards);
  const faces = [...row.children];
  const [chips, mult] = [h("b.chips", figures(hand.base[0])), h("b.mult", figures(hand.base[1]))];
  const total = h("span.money.bal-total");
  const tally = h("div.tally.bal-tally.bal-focus", chips, "×", mult, total);
  faces.forEach((face, place) => face.classList.toggle("dim", !hand.scoring.includes(place)));
  const refusal = hand.forbidden && h("p.notice", "The boss forbids this hand, so it scores nothing.");

  /** @param {import("../show.js").Show} show */
  async function countUp(show) {
    await show.wait(NAME_MS);
    for (const step of explainedSteps(hand)) {
      const face = faces[step.place];
      const tile = [...shelf.children].find((slot) => slot.getAttribute("aria-label") === step.joker);
      const acting = [face, tile].filter((node) => node !== undefined);
      for (const node of acting) node.classList.add(step.kind === "debuffed" ? "debuffed" : "lit");
      if (step.kind === "again") pop(face, "again", "good");
      else if (step.kind !== "debuffed") pop(tile ?? face ?? row, step.gain.replace(" mult", ""), step.colour);
      const roll = beat / 2;
      await Promise.all([show.count(chips, step.chips, roll), show.count(mult, step.mult, roll), show.wait(beat)]);
      for (const node of acting) node.classList.remove("lit");
    }
    await show.count(total, hand.total, 400);
  }
  return { parts: [handTitle(hand), row, refusal, tally], countUp };
}
