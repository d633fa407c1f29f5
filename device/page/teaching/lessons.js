// What the board has been taught, and taking it back.
import { boardState, isRefusal, update } from "../board.js";
import { button, notice, settle, tip } from "../dom.js";

/**
 * @param {number} count
 * @param {string} thing
 */
const counted = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;

export function tally() {
  const { taught, lessons } = boardState();
  return `It has learnt ${counted(taught, "card")} from ${counted(lessons, "photo")}.`;
}

/**
 * @param {"undo" | "forget"} change
 * @param {number} [revision] of the deck that the player saw: if it has changed since, nothing is taken back
 */
export async function takeBack(change, revision = boardState().deck.revision) {
  try {
    await update("/teach", { [change]: true, revision });
  } catch (error) {
    if (isRefusal(error, "deck_changed")) await update("/state");
    throw error;
  } finally {
    // The same button is back under the finger.
    settle();
  }
}

/** @param {string} words */
export function sayLearnt(words) {
  const { revision } = boardState().deck;
  const undo = () => takeBack("undo", revision).then(() => notice("learn"));
  tip("learn", words, button("Undo that", undo, "small"));
}
