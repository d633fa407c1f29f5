// The screen of a game that has no folder here: its view as a list, its `actions` as buttons, and cards to play.
import { act } from "./board.js";
import { cardButtons, cardRequest } from "./capture.js";
import { cardRow } from "./cards.js";
import { button, capital, h } from "./dom.js";
import { MOST_CARDS } from "./draft.js";
import { registerPlainView } from "./shell.js";

const play = cardRequest("plain", () => ({
  title: "Your cards",
  verb: "Play",
  counts: Array.from({ length: MOST_CARDS }, (_, at) => at + 1),
  onCards: ({ cards, rows }) => act("play", { cards, rows }),
}));

/** @param {string} name */
const inWords = (name) => capital(name.replaceAll("_", " "));

/**
 * @param {unknown} value
 * @returns {import("./dom.js").Part}
 */
function shown(value) {
  if (value === null || typeof value !== "object") return h("span", String(value ?? "–"));
  if (!Array.isArray(value)) {
    return h("dl", Object.entries(value).map(([name, part]) => [h("dt", inWords(name)), h("dd", shown(part))]));
  }
  const areCards = value.length > 0 && value.every((item) => /^[2-9TJQKA][SHCD]$/.test(item));
  return areCards ? cardRow(value, "small") : h("div.row.wrap", value.map(shown));
}

registerPlainView((/** @type {{actions?: string[]}} */ { actions = [], ...view }) => [
  h("section.panel", shown(view)),
  h("div.row.wrap", actions.map((action) => button(inWords(action), () => act(action), "grow"))),
  cardButtons(play()),
]);
