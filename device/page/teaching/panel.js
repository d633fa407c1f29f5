// The teaching part of the settings.
import { boardState, following } from "../board.js";
import { button, h } from "../dom.js";
import { ask } from "../sheets.js";
import { beginCourse } from "./course.js";
import { takeBack, tally } from "./lessons.js";

async function forgetAll() {
  const { revision } = boardState().deck;
  if (await ask("Forget all that you taught?", "Forget")) await takeBack("forget", revision);
}

function deckChoices() {
  const { lessons, deck } = boardState();
  return [
    h("p.muted", lessons ? tally() : "If the board misreads your deck, show it 13 cards in three photos."),
    !deck.damaged && button("Teach it your deck", beginCourse),
    (lessons > 0 || deck.damaged) &&
      h(
        "div.row",
        lessons > 0 && button("Undo the last photo", () => takeBack("undo"), "small grow"),
        button("Forget all", forgetAll, "small danger grow"),
      ),
  ];
}

export function teachingPanel() {
  return following(deckChoices);
}
