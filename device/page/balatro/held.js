// The hand that the board knows. Its cards are chosen by tapping, and play in the order of the taps.
import { DECK, cardOf, drawCard, faceOf } from "./faces.js";
import { keepForTurn, keptForTurn } from "./moves.js";
import { MOST_PLAYED, unpack } from "./view.js";
import { button, h, toast } from "../dom.js";
import { recall, remember } from "../memory.js";

/** @typedef {import("./view.js").View} View */

const MOST_ACROSS = 8;
/** @type {Record<string, (card: string) => number>} */
const ORDERS = {
  table: () => 0,
  rank: (card) => -DECK.indexOf(card),
  suit: (card) => DECK.length * "SHCD".indexOf(card[1]) - DECK.indexOf(card),
};

/** @returns {number[]} places in the hand, which may hold a card twice */
const chosenPlaces = () => keptForTurn("chosen") ?? [];

/** @param {View} view */
export function chosenCards({ held }) {
  return chosenPlaces().map((place) => unpack(held)[place]);
}

/**
 * @param {View} view
 * @param {string[]} cards
 */
export function chooseCards({ held }, cards) {
  const free = unpack(held);
  const places = cards.map((card) => {
    const place = free.indexOf(card);
    free[place] = "";
    return place;
  });
  keepForTurn("chosen", places);
}

/** @param {number} place */
export function togglePlace(place) {
  const chosen = chosenPlaces();
  if (chosen.includes(place)) keepForTurn("chosen", chosen.filter((other) => other !== place));
  else if (chosen.length < MOST_PLAYED) keepForTurn("chosen", [...chosen, place]);
  else toast("Five cards at most.");
}

/** @returns {string} */
const order = () => recall("balatro order") ?? "table";

/** @param {() => void} onChange */
export function sortButton(onChange) {
  const names = Object.keys(ORDERS);
  const next = names[(names.indexOf(order()) + 1) % names.length];
  const onTap = () => {
    remember("balatro order", next);
    onChange();
  };
  return button(next === "table" ? "Unsort" : `By ${next}`, onTap, "small grow");
}

/**
 * Cards that the board has not seen lie face down.
 * @param {View} view
 * @param {(place: number) => void} [onTap]
 */
export function heldRow(view, onTap) {
  const [held, chosen] = [unpack(view.held), chosenPlaces()];
  /** @param {number} place */
  const key = (place) => ORDERS[order()](cardOf(faceOf(view, held[place])));
  const cards = [...held.keys()].sort((a, b) => key(a) - key(b)).map((place) => {
    const turn = chosen.indexOf(place) + 1;
    const marks = { "aria-pressed": turn > 0, "data-order": turn || (held[place] === view.forced && "must") };
    const face = drawCard(view, held[place]);
    return onTap ? button([face, marks], () => onTap(place), "bare") : face;
  });
  const unseen = onTap ? [] : Array.from({ length: view.holding - held.length }, () => h("span.card.unread"));
  const count = cards.length + unseen.length;
  const across = count > MOST_ACROSS ? Math.ceil(count / 2) : count;
  return h("div.bal-held", { style: `--across:${across}`, role: "group", "aria-label": "Your hand" }, cards, unseen);
}
