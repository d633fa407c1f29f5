// The one question about a foreign deck's letters, and its answer in the settings.
import { boardState, update } from "./board.js";
import { rankName } from "./cards.js";
import { button, capital, h, sentence, settle, toast } from "./dom.js";
import { settleLetters } from "./draft.js";

/**
 * @param {import("./draft.js").Draft} draft
 * @param {() => void} onChange
 */
export function lettersPanel(draft, onChange) {
  const options = draft.slots.find((slot) => slot.doubt === "letters")?.options;
  if (!options) return null;
  const answers = draft.letters?.map((letters, at) => {
    const onTap = () => {
      settleLetters(draft, at);
      onChange();
      settle();
      update("/letters", { letters }).catch((error) => toast(`The board may ask again. ${sentence(error)}`));
    };
    return button(`${capital(rankName(options[at]))} (${capital(letters)})`, onTap, "grow");
  });
  const title = "What is V in this deck?";
  return h(
    "div.panel.stack.question",
    { role: "group", "aria-label": title },
    h("b", title),
    h("div.row.wrap", answers),
    h("small.muted", "The board will remember."),
  );
}

export function lettersSetting() {
  const { letters } = boardState();
  if (!letters) return null;
  const forget = button("Ask again", () => update("/letters", { letters: null }), "small");
  return h("div.row", h("p.grow.muted", `Doubtful letters are read as ${capital(letters)}.`), forget);
}
