// The three set photos that teach the board a deck. Which one is next is the board's to say.
import { Unreachable, boardState, isRefusal, update, watch } from "../board.js";
import { cardRow } from "../cards.js";
import { photoButtons } from "../chooser.js";
import { button, h, notice, reveal, sentence, toast } from "../dom.js";
import { photoFigure } from "../figure.js";
import { uniqueName } from "../memory.js";
import { onResume, openScene } from "../shell.js";
import { sendPhoto } from "../upload.js";
import { sayLearnt, takeBack, tally } from "./lessons.js";

// Between them, every rank and every suit. The board's teaching/deck/course.py has the same.
const COURSE = [
  ["AS", "2H", "3C", "4D", "5S"],
  ["6H", "7C", "8D", "9S"],
  ["TH", "JC", "QD", "KS"],
];
const STARTS_AGAIN = " This course replaces the unfinished one.";
const KEEPS_OTHERS = " This course replaces any of the same deck, and other decks stay.";

/**
 * @param {number} step
 * @param {Blob} file
 * @param {number} [restartAt]
 * @param {boolean} [insist]
 * @param {string} [once] the same for each try, so that a lesson whose answer was lost is not learnt twice
 */
async function learn(step, file, restartAt, insist, once = uniqueName()) {
  const scene = openScene();
  scene.keep("lesson", { restartAt });
  const { photo, result, error } = await sendPhoto(scene, file, { teach: COURSE[step], together: step > 0, insist, once });
  // If this is lost, the next poll brings the step.
  if (result) await update("/state").catch(() => {});
  if (!scene.isOpen()) return result ? sayLearnt("That photo had already been learnt.") : toast("The lesson was stopped.");
  if (result) return openCourse();
  const again = () => learn(step, file, restartAt, insist, once);
  const trouble = h(
    "div.stack",
    h("p.notice", { role: "alert" }, sentence(error)),
    error instanceof Unreachable && button("Send it again", again, "primary"),
    isRefusal(error, "lesson_disagrees") && button("They are right: learn them", () => learn(step, file, restartAt, true)),
  );
  openCourse(restartAt, [trouble, photo && photoFigure(photo.preview)]);
  reveal(trouble);
}

/** @param {number} step */
function instructions(step) {
  if (step === COURSE.length) {
    const rows = COURSE.map((cards) => cardRow(cards, "small"));
    return [h("h3.good", "Your deck is learnt"), rows, h("p", "The board keeps it when the power is off.")];
  }
  return [
    h("h3", `Photo ${step + 1} of ${COURSE.length}`),
    cardRow(COURSE[step], "small"),
    h("p", "Lay just these cards in one row, in this order, a finger apart. Fill the frame, and shoot from above."),
  ];
}

/**
 * @param {number} [restartAt] the taught deck's revision when the player chose to begin at the first photo
 * @param {import("../dom.js").Part} [trouble] with the last photo
 */
function openCourse(restartAt, trouble) {
  notice("learn");
  const { deck, lessons } = boardState();
  const stop = watch((state) => state.deck.revision !== deck.revision && openCourse());
  const scene = openScene(stop, true);
  const step = restartAt === deck.revision ? 0 : deck.step;
  const done = step === COURSE.length;
  scene.keep("lesson", { restartAt });
  scene.show(
    "Teach it your deck",
    h("progress", { max: COURSE.length, value: step, "aria-label": "Photos learnt" }),
    h("div.panel.stack.center", instructions(step)),
    trouble,
    lessons > 0 && h("p.muted.center", tally(), !step && (deck.step % COURSE.length ? STARTS_AGAIN : KEEPS_OTHERS)),
    step > 0 &&
      h(
        "div.row",
        button("Undo the last photo", () => takeBack("undo"), "small quiet grow"),
        button(done ? "Teach another deck" : "Start again", () => openCourse(deck.revision), "small quiet grow"),
      ),
    h("div.dock", done ? button("Play", scene.close, "primary") : photoButtons((file) => learn(step, file, restartAt))),
  );
}

/** Go on with a course that was left half way, or begin one. */
export function beginCourse() {
  const { step, revision } = boardState().deck;
  openCourse(step === COURSE.length ? revision : undefined);
}

onResume("lesson", ({ restartAt }) => openCourse(restartAt));
