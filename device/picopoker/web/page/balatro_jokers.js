// Jokers in words and as tiles. All of it comes from the board's rows, so a new joker needs nothing here.
import { act } from "./board.js";
import { button, h, sheet } from "./dom.js";

/**
 * Name, price, when it acts, on what, +chips, +mult, factor or retriggers, and (once owned) its resale value.
 * @typedef {[string, number, string, string, number, number, number, number]} Joker
 */

const JOKER_SLOTS = 5;
/** @type {Record<string, string>} */
const GROUP_WORDS = { S: "spade", H: "heart", C: "club", D: "diamond", T: "10", A: "ace" };

/** @param {string} which ranks and suits, as in "A2358" */
function groupWords(which) {
  const words = [...which].map((sign) => GROUP_WORDS[sign] ?? sign);
  return words.join(", ").replace(/, (\w+)$/, " or $1");
}

/**
 * @param {Joker} joker
 * @returns {[string, string]} its colour, and its effect in brief
 */
function jokerEffect([, , when, , chips, mult, times]) {
  if (when.startsWith("retrigger")) return ["good", "again"];
  if (times > 1) return ["money", `×${times} mult`];
  if (mult) return ["mult", (chips ? `+${chips} chips and ` : "") + `+${mult} mult`];
  return chips ? ["chips", `+${chips} chips`] : ["good", "all score"];
}

/** @param {Joker} joker */
export function jokerText(joker) {
  const [, , when, which, , , times] = joker;
  const effect = jokerEffect(joker)[1];
  const again = times > 1 ? `${times} more times` : "again";
  /** @type {Record<string, string>} */
  const texts = {
    "always": `${effect} on every hand`,
    "if hand has": `${effect} if the hand contains ${/^(pair|straight|flush)$/.test(which) ? "a " : ""}${which}`,
    "if 1-3 cards": `${effect} if you play three cards or fewer`,
    "if no discards": `${effect} once your discards are used up`,
    "per discard": `${effect} for each discard you have left`,
    "per joker": `${effect} for each joker you own`,
    "per dollar": `${effect} for each dollar you hold`,
    "each card": `${effect} for each scoring ${groupWords(which)}`,
    "first face": `${effect} when the first J, Q or K scores`,
    "retrigger": `Each scoring ${groupWords(which)} scores ${again}`,
    "retrigger first": `The first scoring card scores ${again}`,
    "all cards score": "Every card you play scores, kickers too",
  };
  return texts[when] ?? `${effect} ${when} ${which}`;
}

/** @param {Joker} joker */
export function jokerTile(joker) {
  const [colour, effect] = jokerEffect(joker);
  const [amount, unit] = effect.split(" ").slice(-2);
  const name = joker[0].replace(/ Joker$/, "");
  return h(`span.bal-joker.${colour}`, h("b", amount), h("small", unit), h("span", name));
}

/**
 * @param {Joker[]} jokers
 * @param {number} slot
 */
function manageJoker(jokers, slot) {
  const joker = jokers[slot];
  /** @type {(action: string, to?: number) => () => Promise<unknown>} */
  const choose = (action, to) => () => act(action, { slot, to }).then(close);
  const places = jokers.map((_, to) =>
    button([to + 1, { "aria-pressed": to === slot, "aria-label": `Place ${to + 1}` }], choose("move", to)),
  );
  const close = sheet(
    joker[0],
    h("div.row", jokerTile(joker), h("p.grow", jokerText(joker))),
    jokers.length > 1 && [h("p.muted", "Jokers act from left to right. Its place:"), h("div.segments", places)],
    button(`Sell for $${joker[7]}`, choose("sell"), "danger"),
  );
}

/** @param {Joker[]} jokers */
export function jokerShelf(jokers) {
  const slots = Array.from({ length: JOKER_SLOTS }, (_, slot) => {
    const joker = jokers[slot];
    if (!joker) return h("span.bal-empty");
    return button([jokerTile(joker), { "aria-label": joker[0] }], () => manageJoker(jokers, slot), "bare");
  });
  return h("div.bal-shelf", slots);
}

/**
 * A factor is wasted on the mult that is added after it. Offers the move that mends the first such pair.
 * @param {Joker[]} jokers
 */
export function orderTip(jokers) {
  /** @param {Joker} joker */
  const perCard = ([, , when]) => when === "each card" || when === "first face";
  for (const [slot, joker] of jokers.entries()) {
    const adders = jokers.map((other) => other[5] > 0 && perCard(other) === perCard(joker));
    const to = adders.lastIndexOf(true);
    if (jokerEffect(joker)[0] === "money" && to > slot) {
      const text = `${joker[0]} scores more to the right of ${jokers[to][0]}.`;
      return h("div.notice.row", h("span.grow", text), button("Move", () => act("move", { slot, to }), "small"));
    }
  }
  return null;
}
