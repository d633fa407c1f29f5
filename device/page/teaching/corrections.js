// Learning from a photo whose cards the player has corrected.
import { Unreachable, isRefusal, update } from "../board.js";
import { cardLabel } from "../cards.js";
import { button, h, notice, sentence, tip, toast } from "../dom.js";
import { uniqueName } from "../memory.js";
import { ask, sheet } from "../sheets.js";
import { upload } from "../upload.js";
import { sayLearnt } from "./lessons.js";

/** @typedef {import("../camera.js").Camera} Camera */
/** @typedef {import("../draft.js").Slot} Slot */

const MOST_IN_A_LESSON = 9;

/**
 * A card that the board could not read has options only if it saw one of its corners.
 * @param {Slot} slot
 */
function isTeachable(slot) {
  return Boolean(slot.at && !slot.doubt && (slot.sure || slot.options?.length));
}

/**
 * @param {Camera} camera
 * @param {Slot[]} slots
 * @param {string} once the same for each try, so that a lesson whose answer was lost is not learnt twice
 * @param {boolean} [insist]
 */
async function learnFrom(camera, slots, once, insist) {
  const fields = { teach: slots.map((slot) => slot.card), at: slots.map((slot) => slot.at), once, insist };
  const close = sheet("Learning", h("progress", { "aria-label": "Progress" }));
  try {
    const { learnt } = (await upload(camera, fields).finally(close)).result;
    await update("/state");
    const missed = slots.filter((slot, place) => slot.named && !learnt.includes(place));
    const unclear = missed.map((slot) => cardLabel(slot.card)).join(" ");
    sayLearnt(unclear ? `Learnt, but for ${unclear}: too unclear in that photo.` : "Learnt.");
  } catch (error) {
    if (error instanceof Unreachable) throw error;
    notice("learn");
    if (!isRefusal(error, "lesson_disagrees")) return toast(`Nothing was learnt from this photo. ${sentence(error)}`);
    const [seen, named] = [error.details.seen, slots[error.details.place].card].map(cardLabel);
    if (await ask(`That card looks like ${seen}. Is it really ${named}?`, "Learn it")) await learnFrom(camera, slots, once, true);
  }
}

/**
 * @param {Camera} camera
 * @param {Slot[]} slots all of the photo's, as the player left them
 */
export function offerToLearn(camera, slots) {
  const teachable = slots.filter(isTeachable);
  const corrected = teachable.filter((slot) => slot.named);
  if (!corrected.length) return;
  // The cards that it read rightly show the board what the corrected ones must not be mistaken for.
  const lesson = [...corrected, ...teachable.filter((slot) => !slot.named)].slice(0, MOST_IN_A_LESSON);
  const once = uniqueName();
  const learn = button("Learn", () => learnFrom(camera, lesson, once), "small");
  tip("learn", "Teach the board these cards, for next time?", learn);
}
