// A scored hand: in a line, counted up, and step by step.
import { cardOf, drawFace } from "./faces.js";
import { FIRST_POWER, MOST_PLAYED, dollars, figures, typeset } from "./view.js";
import { cardLabel } from "../cards.js";
import { capital, fill, h } from "../dom.js";
import { sheet } from "../sheets.js";
import { pop } from "../show.js";

/** @typedef {import("./view.js").Hand} Hand */
/** @typedef {import("./view.js").PlayedHand} PlayedHand */
/** @typedef {import("../show.js").Show} Show */

// The board's own times, so that both shows keep step. A long chain speeds up.
const NAME_MS = 900;
/** @param {number} count */
const stepMs = (count) => Math.max(100, Math.floor(6000 / (8 + count)));
/** @type {Record<string, string>} */
const COLOURS = { chips: "chips", mult: "mult", times: "bal-times", money: "money", debuffed: "muted" };

/**
 * @param {PlayedHand} hand
 * @param {string[][]} lines
 */
function stepsOf(hand, lines) {
  let [chips, mult] = hand.base;
  return lines.flat().join("").split(";").filter(Boolean).map((step) => {
    // The board's tally/steps.py has the format. Any effect comes as one of three operations, or as its outcome.
    const [at, slot, mark, effect, digits] = step.split("|");
    const [place, [amount, top, scale]] = [Number(at), digits.split(",").map(Number)];
    let gain = amount ? `+${figures(amount)} ${effect}` : effect;
    if (scale) [chips, mult, gain] = [amount, top / scale, effect];
    else if (effect === "chips") chips += amount;
    else if (effect === "mult") mult += amount;
    else if (effect === "times") [mult, gain] = [(mult * amount) / 100, `×${figures(amount / 100)} mult`];
    else if (effect === "money") gain = dollars(amount);
    const isHeld = place >= MOST_PLAYED;
    const face = isHeld ? hand.kept[place - MOST_PLAYED] : hand.faces[place];
    const card = place >= 0 && (isHeld ? "held " : "") + cardLabel(cardOf(face));
    const joker = hand.jokers[Number(slot)];
    const who = [card, joker, typeset(mark === "red" ? "red seal" : mark)].filter(Boolean).join(" · ");
    return { place, slot: Number(slot), joker, who, gain, colour: COLOURS[effect] ?? "good", chips, mult };
  });
}

/** @param {Hand} hand */
const titleOf = ({ hand, level }) => [h("b", capital(hand)), " ", h("small.muted", `level ${level}`)];

/** @param {Hand} hand */
const multOf = ({ mult }) => figures(Number(mult));

/** @param {Hand} hand a preview or a hint */
export function handLine(hand) {
  if (hand.forbidden) return h("span.problem", `The boss forbids this ${hand.hand}.`);
  const product = [h("b.chips", figures(hand.chips)), " × ", h("b.mult", multOf(hand)), " = "];
  const doubt = hand.partial ? " before held cards" : hand.chancy && " before luck";
  return [titleOf(hand), " ", h("span.bal-product", product, h("b.money", figures(hand.total))), h("small.muted", doubt)];
}

/**
 * @param {PlayedHand} hand
 * @param {string[][]} lines
 */
export function showSteps(hand, lines) {
  /** @type {(who: string, gain: import("../dom.js").Part, chips: number, mult: number) => Element} */
  const row = (who, gain, chips, mult) => h("tr", h("td", who), h("td", gain), h("td", `${figures(chips)} × ${figures(mult)}`));
  const rows = [
    row(`Level ${hand.level} ${hand.hand}`, "", ...hand.base),
    stepsOf(hand, lines).map((step) => row(step.who, h(`span.${step.colour}`, step.gain), step.chips, step.mult)),
    hand.unlisted > 0 && row(`${hand.unlisted} more`, "", hand.chips, Number(hand.mult)),
    h("tr", h("th", { colspan: 2 }, "Total"), h("th.money", figures(hand.total))),
  ];
  sheet("Step by step", h("div.hand.small", facesOf(hand)), h("table.bal-table", rows));
}

/** @param {Hand} hand */
function facesOf({ faces, cards, scoring }) {
  return faces.map((face, place) => {
    const node = drawFace(face, cards[place]);
    node.classList.toggle("dim", !scoring.includes(place));
    return node;
  });
}

/**
 * Roll a number up, unless it has a fraction or an exponent.
 * @param {Show} show
 * @param {Element} node
 * @param {number} value
 * @param {number} ms
 */
export function roll(show, node, value, ms) {
  if (value < FIRST_POWER && Number.isInteger(value)) return show.count(node, value, ms);
  node.textContent = figures(value);
  return show.wait(ms);
}

/**
 * @param {PlayedHand} hand
 * @param {string[][]} lines
 * @param {Element} shelf the jokers, which jump as they act
 * @param {number} target a hand that reaches it alone catches fire
 */
export function handStage(hand, lines, shelf, target) {
  const faces = facesOf(hand);
  const [chips, mult] = [h("b.chips", figures(hand.base[0])), h("b.mult", figures(hand.base[1]))];
  const total = h("span.money.bal-total");
  const tally = h("div.tally.bal-tally", chips, "×", mult, total);
  const caption = h("p.center.bal-caption", titleOf(hand));

  /** @param {Show} show */
  async function countUp(show) {
    await show.wait(NAME_MS);
    for (const [count, step] of stepsOf(hand, lines).entries()) {
      // Jokers may have moved or gone since.
      const tile = [shelf.children[step.slot], ...shelf.children].find((one) => one?.getAttribute("aria-label") === step.joker);
      const acting = [faces[step.place], tile].flatMap((node) => node ?? []);
      const ms = stepMs(count);
      for (const node of acting) node.classList.add("lit");
      fill(caption, step.who, " ", h(`b.${step.colour}`, step.gain));
      pop(acting.at(-1) ?? tally, step.gain.replace(/ (chips|mult)/, ""), step.colour);
      tally.classList.toggle("bal-fire", step.chips * step.mult >= target);
      await Promise.all([roll(show, chips, step.chips, ms / 2), roll(show, mult, step.mult, ms / 2), show.wait(ms * 0.8)]);
      for (const node of acting) node.classList.remove("lit");
      await show.wait(ms * 0.2);
    }
    fill(caption, hand.forbidden ? handLine(hand) : titleOf(hand));
    fill(chips, figures(hand.chips));
    fill(mult, multOf(hand));
    tally.classList.toggle("bal-fire", hand.total >= target);
    await roll(show, total, hand.total, 400);
  }
  return { parts: h("div.bal-scored", h("div.hand.bal-played", faces), h("div", caption, tally)), tally, countUp };
}
