// The board's advice and doubts, which it sends as codes, in words.

/** @type {Record<string, string>} */
const ADVICE = {
  dark: "The photo is too dark. Turn on a light, or move nearer a window.",
  far: "The cards are too far away. Move closer, until they fill the frame.",
  blurred: "The photo is blurred. Hold still, and tap the cards on the screen to focus.",
  glare: "Glare hides part of a card. Turn off the flash, or tilt the phone away from the lamp.",
  "cut off": "A card runs off the edge of the photo. Keep every card inside the frame.",
  "no cards": "Lay the cards face up with their corners showing, fill the frame, and shoot from above.",
  "too many": "The board reads up to 25 cards in a photo. Clear the rest off the table.",
  stranger: "A card that is not from a 52-card deck was left out. Add it if the board is wrong.",
  missed: "Something that looks like a card went unread. Add it if one is missing here.",
};

/** @type {Record<string, string>} */
const DOUBTS = {
  unsure: "is hard to read",
  unread: "could not be read",
  "cut off": "is cut off by the frame",
  twice: "was read twice",
};

/** @param {string} code */
export function adviceText(code) {
  return ADVICE[code] ?? code;
}

/** @param {string} code */
export function doubtText(code) {
  return DOUBTS[code] ?? code;
}

/** @param {number} count */
export function jokersText(count) {
  return count > 1 ? `${count} jokers were left out.` : "A joker was left out.";
}
