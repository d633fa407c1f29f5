// Cards as the player sees, types and taps them. A card is its rank and suit ("KH"), or "??".
import { button, h, icon } from "./dom.js";
import { question } from "./sheets.js";

export const UNREAD = "??";
const RANKS = "A23456789TJQK";
/** @type {Record<string, string>} */
const RANK_NAMES = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };
/** @type {Record<string, {name: string, symbol: string}>} */
const SUITS = {
  S: { name: "spades", symbol: "♠" },
  H: { name: "hearts", symbol: "♥" },
  C: { name: "clubs", symbol: "♣" },
  D: { name: "diamonds", symbol: "♦" },
};

/** @param {string} rank */
const printed = (rank) => (rank === "T" ? "10" : rank);

/** @param {string} card */
export function isRed(card) {
  return /[HD]$/.test(card);
}

/** @param {string} card */
export function cardLabel(card) {
  return card === UNREAD ? "?" : printed(card[0]) + SUITS[card[1]].symbol;
}

/**
 * Cards in running text, each in its suit's colour.
 * @param {string[]} cards
 */
export function cardWords(cards) {
  return cards.map((card, at) => [at > 0 && " ", h(isRed(card) ? "b.word.red" : "b.word", cardLabel(card))]);
}

/**
 * Each card once, by suit and then from the ace down.
 * @param {string[]} cards
 */
export function sortedOnce(cards) {
  /** @param {string} card */
  const order = ([rank, suit]) => 13 * "SHCD".indexOf(suit) + "AKQJT98765432".indexOf(rank);
  return [...new Set(cards)].sort((a, b) => order(a) - order(b));
}

/** @param {string} card */
export function rankName(card) {
  return RANK_NAMES[card[0]] ?? card[0];
}

/** @param {string} card */
export function cardName(card) {
  return card === UNREAD ? "unread card" : `${rankName(card)} of ${SUITS[card[1]].name}`;
}

/** @param {string} card */
export function cardFace(card) {
  const attributes = { role: "img", "aria-label": cardName(card), "data-card": card };
  if (card === UNREAD) return h("span.card.unread", attributes, h("b", "?"));
  const [rank, suit] = card;
  const pips = [icon(suit), icon(suit), "JQK".includes(rank) && icon(rank)];
  return h(isRed(card) ? "span.card.red" : "span.card", attributes, h("b", printed(rank)), pips);
}

/**
 * @param {string[]} cards
 * @param {string} size
 */
export function cardRow(cards, size = "") {
  return h(`div.hand.${size}`, cards.map(cardFace));
}

/** @param {string} text in which the board writes cards as it does for a terminal, such as TS */
export function withCardLabels(text) {
  return text.replace(/\b[2-9TJQKA][SHCD]\b/g, cardLabel);
}

/**
 * Keys for a rank and a suit, in either order.
 * @param {(card: string) => void} onCard called whenever both are chosen
 * @param {string} [start] a card to change; without one, the keys clear after each card
 */
export function keypad(onCard, start) {
  const blank = ["", ""];
  let chosen = start && start !== UNREAD ? [...start] : [...blank];
  // The second half of a double tap on the key that ended a card would begin the next one the wrong way round.
  let ended = "";
  const mark = () => {
    for (const key of keys) key.setAttribute("aria-pressed", String(chosen.includes(key.value)));
  };
  const keys = [...RANKS, ...Object.keys(SUITS)].map((value) => {
    const suit = SUITS[value];
    const onTap = () => {
      const isEcho = value === ended;
      ended = "";
      if (isEcho) return;
      chosen[suit ? 1 : 0] = value;
      if (chosen.every(Boolean)) {
        onCard(chosen.join(""));
        if (!start) [chosen, ended] = [[...blank], value];
      }
      mark();
    };
    const label = suit ? [icon(value), { "aria-label": suit.name }] : printed(value);
    return button([label, { value }], onTap, isRed(value) ? "red" : "");
  });
  mark();
  return h("div.keypad", h("div.ranks", keys.slice(0, RANKS.length)), h("div.suits", keys.slice(RANKS.length)));
}

/**
 * @param {string} title
 * @param {string[]} cards
 * @param {number} count
 * @param {number[]} start
 * @returns {Promise<number[] | null>} the positions of exactly `count` cards, or null if dismissed
 */
export function pickCards(title, cards, count, start = []) {
  return question(title, (answer) => {
    let picked = start;
    const done = button("Done", () => answer([...picked].sort((a, b) => a - b)), "primary");
    const mark = () => {
      choices.forEach((choice, position) => choice.setAttribute("aria-pressed", String(picked.includes(position))));
      done.disabled = picked.length !== count;
    };
    const choices = cards.map((card, position) => {
      const onTap = () => {
        const others = picked.filter((other) => other !== position);
        picked = picked.includes(position) ? others : [...others, position].slice(-count);
        mark();
      };
      return button(cardFace(card), onTap, "bare");
    });
    mark();
    return [h("p.muted", `Tap ${count} of them.`), h("div.hand", choices), done];
  });
}
