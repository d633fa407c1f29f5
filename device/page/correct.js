// The sheets that change or add one card.
import { UNREAD, cardFace, keypad } from "./cards.js";
import { button, fill, h } from "./dom.js";
import { question } from "./sheets.js";

/** @typedef {import("./draft.js").Change} Change */

/**
 * One tap for each likely reading.
 * @param {string[]} options
 * @param {(card: string) => void} onCard
 */
export function optionButtons(options, onCard) {
  return options.map((card) => button(cardFace(card), () => onCard(card), "bare"));
}

/**
 * @param {import("./draft.js").Slot} slot
 * @param {number} position
 * @param {number} count of the cards in the hand
 * @param {import("./dom.js").Part} closeUp
 * @returns {Promise<Change | null>}
 */
export function correctCard({ card, options = [] }, position, count, closeUp) {
  return question(`Card ${position + 1}`, (answer) => {
    const face = h("div.hand");
    const done = button("Done", () => answer({ card }), "primary");
    /** @param {string} chosen */
    const choose = (chosen) => {
      card = chosen;
      fill(face, cardFace(card));
      done.disabled = card === UNREAD;
    };
    choose(card);
    const others = optionButtons(options.filter((other) => other !== card), (other) => answer({ card: other }));
    /** @type {(label: string, move: number, disabled: boolean) => HTMLElement} */
    const mover = (label, move, disabled) => button([label, { disabled }], () => answer({ card, move }), "small grow");
    return [
      h("div.row.center", closeUp, face, others.length > 0 && [h("span.muted", "or"), h("div.hand.small", others)]),
      keypad(choose, card),
      h(
        "div.row.wrap",
        mover("Move left", -1, position === 0),
        mover("Move right", 1, position === count - 1),
        button("Remove", () => answer({ remove: true }), "small danger grow"),
      ),
      done,
    ];
  });
}

/** @returns {Promise<string | null>} */
export function chooseCard() {
  return question("Add a card", (answer) => [h("p.muted", "Tap its rank and its suit."), keypad(answer)]);
}

/**
 * @param {string[]} cards
 * @returns {Promise<number | null>} its position
 */
export function whichCard(cards) {
  return question("Which card is wrong?", (answer) =>
    h("div.hand.small", cards.map((card, position) => button(cardFace(card), () => answer(position), "bare"))),
  );
}
