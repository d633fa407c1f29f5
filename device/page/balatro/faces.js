// What each physical card has become, from the board's ledger.
import { unpack } from "./view.js";
import { cardFace, cardLabel, cardWords } from "../cards.js";
import { h } from "../dom.js";
import { sheet } from "../sheets.js";

/** @typedef {import("./view.js").View} View */

export const DECK = [..."23456789TJQKA"].flatMap((rank) => [..."SHCD"].map((suit) => rank + suit));
const SET_ASIDE = -1;
const DEBUFFED = 1 << 16;
const EXTRA_CHIP = 1 << 17;
const ENHANCEMENTS = ["", "bonus", "mult", "wild", "glass", "steel", "stone", "gold", "lucky"];
const EDITIONS = ["", "foil", "holographic", "polychrome"];
const SEALS = ["", "red seal", "blue seal", "purple seal", "gold seal"];
/** @type {Record<string, string>} */
export const MARKS = {
  "bonus": "+30 chips",
  "mult": "+4 mult",
  "wild": "every suit",
  "glass": "x2 mult, breaks 1 time in 4",
  "steel": "x1.5 mult while held",
  "stone": "+50 chips, no rank or suit",
  "gold": "$3 if held as a round ends",
  "lucky": "+20 mult 1 time in 5, $20 1 time in 15",
  "foil": "+50 chips",
  "holographic": "+10 mult",
  "polychrome": "x1.5 mult",
  "negative": "takes no slot",
  "red seal": "acts twice",
  "blue seal": "a planet if held as a round ends",
  "purple seal": "a tarot when discarded",
  "gold seal": "$3 when it scores",
};

/** @param {number} face */
export const cardOf = (face) => DECK[face & 63];

/**
 * @param {number} face
 * @returns {string[]} its enhancement, edition, seal and extra chips, each of which may be ""
 */
export function marksOf(face) {
  const extra = Math.floor(face / EXTRA_CHIP);
  return [ENHANCEMENTS[(face >> 6) & 15], EDITIONS[(face >> 10) & 7], SEALS[(face >> 13) & 7], extra ? `+${extra}` : ""];
}

/**
 * @param {View} view
 * @param {string} card
 */
export function faceOf({ ledger }, card) {
  const place = DECK.indexOf(card);
  return ledger[place] ?? place;
}

/**
 * @param {number} face
 * @param {string} card the physical one
 * @returns {string[]} how it differs from what is printed on it
 */
export function changes(face, card) {
  if (face === SET_ASIDE) return ["set aside"];
  return [cardOf(face) === card ? "" : cardLabel(cardOf(face)), ...marksOf(face)].filter(Boolean);
}

/**
 * A card as it counts. If its rank or suit has changed, a tab names the physical card.
 * @param {number} face
 * @param {string} [card] the physical one
 */
export function drawFace(face, card = cardOf(face)) {
  const isGone = face === SET_ASIDE;
  const node = cardFace(isGone ? card : cardOf(face));
  const words = changes(face, card).join(" ");
  const printed = cardFace(card).getAttribute("aria-label");
  node.setAttribute("aria-label", words ? `${printed}, now ${words}` : `${printed}`);
  node.dataset.card = card;
  node.classList.toggle("debuffed", (face & DEBUFFED) !== 0);
  if (isGone) return node;
  const [enhancement, edition, seal, extra] = marksOf(face);
  const tab = cardOf(face) === card ? enhancement || extra : cardLabel(card);
  Object.assign(node.dataset, { enhancement, edition });
  if (seal) node.append(h("i.bal-seal", { style: `background:${seal.split(" ")[0]}` }));
  if (tab) node.append(h(cardOf(face) === card ? "i.bal-tab" : "i.bal-tab.bal-printed", tab));
  return node;
}

/**
 * @param {View} view
 * @param {string} card
 */
export function drawCard(view, card) {
  return drawFace(faceOf(view, card) + (unpack(view.debuffed).includes(card) ? DEBUFFED : 0), card);
}

/** @param {View} view */
export function setAside(view) {
  return DECK.filter((card) => faceOf(view, card) === SET_ASIDE);
}

/** @param {View} view */
export function showDeck(view) {
  const gone = setAside(view);
  const seen = view.phase === "play" ? unpack(view.played + view.thrown + view.held) : [];
  const suits = [..."SHCD"].map((suit) => DECK.filter((card) => card[1] === suit).reverse());
  const grid = suits.flat().map((card) => {
    const node = drawCard(view, card);
    node.classList.toggle("dim", seen.includes(card) || gone.includes(card));
    return node;
  });
  const changed = suits.flat().flatMap((card) => {
    const words = changes(faceOf(view, card), card).join(", ");
    return words ? [h("dt", cardWords([card])), h("dd", words)] : [];
  });
  sheet(
    `Your deck: ${DECK.length - gone.length} cards`,
    h("div.bal-deck", grid),
    seen.length > 0 && h("p.muted", `${view.left} left to draw. Those seen this round are dimmed.`),
    changed.length > 0 && h("dl", changed),
  );
}
