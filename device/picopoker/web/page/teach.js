// Teaching the board a deck: three set photos, or a photo that the player has corrected.
import { Unreachable, boardState, update } from "./board.js";
import { cardLabel, cardRow } from "./cards.js";
import { photoButtons } from "./chooser.js";
import { ask, button, h, notice, sentence, tip, toast } from "./dom.js";
import { photoFigure } from "./figure.js";
import { recall, remember } from "./memory.js";
import { openScene } from "./shell.js";
import { sendPhoto, upload } from "./upload.js";

// Between them, every rank and every suit.
const LESSONS = [
  ["AS", "2H", "3C", "4D", "5S"],
  ["6H", "7C", "8D", "9S"],
  ["TH", "JC", "QD", "KS"],
];

/**
 * The board's objection, with its cards written as the page writes them.
 * @param {unknown} error
 */
function objection(error) {
  return sentence(error).replace(/\b[2-9TJQKA][SHCD]\b/g, cardLabel);
}

function begin() {
  notice("learn");
  return openScene(() => remember("lesson"));
}

/**
 * @param {number} step
 * @param {Blob} file
 */
async function learn(step, file) {
  const scene = begin();
  const { photo, result, error } = await sendPhoto(scene, file, LESSONS[step]);
  if (!scene.isOpen()) return;
  if (result) return lesson(step + 1);
  lesson(step, [
    h("p.notice", { role: "alert" }, objection(error)),
    error instanceof Unreachable && button("Send it again", () => learn(step, file), "primary"),
    photo && photoFigure(photo.preview),
  ]);
}

/**
 * @param {number} step
 * @param {import("./dom.js").Part} [trouble]
 */
function lesson(step, trouble) {
  const scene = begin();
  const cards = LESSONS[step];
  const undo = async () => {
    await update("/teach", { undo: true });
    lesson(step - 1);
  };
  remember("lesson", step);
  scene.show(
    "Teach it your deck",
    h("progress", { max: LESSONS.length, value: step, "aria-label": "Photos learnt" }),
    h(
      "div.panel.stack.center",
      cards
        ? [
            h("h3", `Photo ${step + 1} of ${LESSONS.length}`),
            cardRow(cards),
            h("p", "Lay just these cards in one row, in this order, a finger apart. Fill the frame, and shoot from above."),
          ]
        : [h("h3.good", "Your deck is learnt"), LESSONS.map((row) => cardRow(row, "small")), h("p", "The board keeps it when the power is off.")],
    ),
    trouble,
    step > 0 && button("Undo the last photo", undo, "quiet"),
    h("div.dock", cards ? photoButtons((file) => learn(step, file)) : button("Play", scene.close, "primary")),
  );
}

/** Go back to the lesson that a reload interrupted. */
export function resumeTeaching() {
  const step = recall("lesson");
  if (step !== null) lesson(step);
}

/**
 * The teaching part of the settings.
 * @param {() => void} onChange
 */
export function teachingPanel(onChange) {
  const { lessons, warnings } = boardState();
  const damaged = warnings.some((warning) => warning.includes("taught"));
  /** @param {object} change */
  const unlearn = async (change) => {
    await update("/teach", change);
    onChange();
  };
  const forget = async () => (await ask("Forget all that you taught?", "Forget")) && unlearn({ forget: true });
  const known = lessons === 1 ? "It has learnt from 1 photo." : `It has learnt from ${lessons} photos.`;
  return [
    h("p.muted", lessons ? known : "If the board misreads your deck, show it 13 cards in three photos."),
    button("Teach it your deck", () => lesson(0)),
    (lessons > 0 || damaged) &&
      h(
        "div.row",
        lessons > 0 && button("Undo the last photo", () => unlearn({ undo: true }), "small grow"),
        button("Forget all", forget, "small danger grow"),
      ),
  ];
}

/**
 * @param {import("./camera.js").Camera} camera
 * @param {string[]} cards all that the board saw in the photo, as the player corrected them
 */
export function offerToLearn(camera, cards) {
  const accept = async () => {
    try {
      await upload(camera, cards);
      toast("Learnt. You can undo that in Settings.");
    } catch (error) {
      if (error instanceof Unreachable) throw error;
      toast(`Nothing was learnt from this photo. ${objection(error)}`);
    }
    notice("learn");
  };
  tip("learn", "Teach the board these cards, for next time?", button("Learn", accept, "small"));
}
