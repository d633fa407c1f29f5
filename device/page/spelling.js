// Typed cards, by the rules of the board's cards.py. One table of spellings tests both.

const SUITS = ["S♠♤", "H♥♡❤", "D♦♢", "C♣♧"];
// Punctuation, and the invisible characters that phone keyboards add, such as a selector after a suit symbol.
const BETWEEN = /(?:[\s,;:._/\\|+&*`"'()[\]{}<>·•“”„‘’–—、\u200b\u200e\u200f\u2060-]|\ufe0e|\ufe0f)+/;
const CARD = /^(?:([2-9TJQKA])([SHCD♠-♧❤])|([♠-♧❤])([2-9TJQKA]))/;
const RANK = /^[2-9TJQKA]$/;
const BEGINS_A_CARD = /^([2-9TJQKA]([SHCD♠-♧❤]|$)|[♠-♧❤])/;
// Unicode's cards: a row of 16 for each suit.
const PICTURES = /[\u{1f0a0}-\u{1f0df}]/gu;
const FILLERS = /^(of|and|the)?$/i;
const NAMES = new Map(
  Object.entries({
    2: "TWO DEUCE", 3: "THREE", 4: "FOUR", 5: "FIVE", 6: "SIX", 7: "SEVEN", 8: "EIGHT", 9: "NINE",
    T: "TEN", J: "JACK", Q: "QUEEN", K: "KING", A: "ACE",
    S: "SPADE SPADES", H: "HEART HEARTS", C: "CLUB CLUBS", D: "DIAMOND DIAMONDS",
  }).flatMap(([sign, names]) => names.split(" ").map((name) => [name, sign])),
);

/** @param {string} picture */
function pictured(picture) {
  const place = Number(picture.codePointAt(0)) - 0x1f0a0;
  const rank = "-A23456789TJ-QK-"[place & 15];
  return rank === "-" ? picture : rank + SUITS[place >> 4][0];
}

/** @param {string} word */
function signsOf(word) {
  return NAMES.get(word.toUpperCase()) ?? word.toUpperCase().replace(/1?0/g, "T");
}

/**
 * @param {string} signs
 * @returns {string[] | null} null unless they are nothing but cards
 */
function cardsIn(signs) {
  const found = CARD.exec(signs);
  if (!found) return signs ? null : [];
  const rest = cardsIn(signs.slice(2));
  const suit = SUITS.find((spellings) => spellings.includes(found[2] ?? found[3])) ?? "";
  return rest && [(found[1] ?? found[4]) + suit[0], ...rest];
}

/**
 * @param {string} text
 * @returns {({card: string} | {word: string})[]} its cards, with any word that is no card in its place
 */
export function parseCards(text) {
  const words = text.normalize("NFKC").replace(PICTURES, pictured).split(BETWEEN).filter((word) => !FILLERS.test(word));
  const signs = words.map(signsOf);
  const items = [];
  while (words.length) {
    // A rank and its suit may stand apart, so take as many words as make whole cards.
    const count = 1 + signs.findIndex((_, last) => cardsIn(signs.slice(0, last + 1).join("")));
    // A rank is not to blame for the word that should have been its suit.
    const taken = count || (RANK.test(signs[0]) && signs.length > 1 && !BEGINS_A_CARD.test(signs[1]) ? 2 : 1);
    const word = words.splice(0, taken).join(" ");
    const cards = cardsIn(signs.splice(0, taken).join(""));
    items.push(...(cards?.map((card) => ({ card })) ?? [{ word }]));
  }
  return items;
}
