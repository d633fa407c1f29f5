// Jokers, consumables and all else that is owned or on offer: as tiles, in words, and on the player's shelf.
import { artOf, hueOf } from "./art.js";
import { MARKS, drawFace, marksOf } from "./faces.js";
import { chosenCards } from "./held.js";
import { keepForTurn, move } from "./moves.js";
import { about } from "./names.js";
import { counted, dollars, isHandKnown, typeset } from "./view.js";
import { cardLabel } from "../cards.js";
import { button, capital, h } from "../dom.js";
import { sheet } from "../sheets.js";
import { redraw } from "../shell.js";

/** @typedef {import("./view.js").View} View */
/** @typedef {import("./view.js").Thing} Thing */

const MOST_ACROSS = 7;
// A word that may be too long for a tile gets a soft hyphen after each vowel that seems to end a syllable.
const LONG_WORD = /\w{7,}/g;
const SYLLABLE = /[aeiouy][^aeiouy]??(?=([bcdfgpt]r|[bcfgp]l|[cpst]h|[^aeiouy])[aeiouy]\w)/gi;
// How descriptions word the jokers whose order matters.
const ACTS_ON_CARDS = /^[+x].*(scor|held)/;
const ADDS = /\+\d+ mult/;
const MULTIPLIES = /\bx[\d.]+ mult/;
const NEEDS_ITS_PLACE = /^Acts as|to its right/;

/** @param {string} kind */
export const isConsumable = (kind) => ["tarot", "planet", "spectral"].includes(kind);

/**
 * A description, with its figures in their colours.
 * @param {string} text
 */
export function coloured(text) {
  return typeset(text).split(/([+×][\d.]+(?: chips| mult)?|-?\$\d+)/).map((part, at) => {
    const colour = part.includes("$") ? "money" : part[0] === "×" ? "bal-times" : part.split(" ")[1];
    return at % 2 ? h(`b.${colour ?? "good"}`, part.replace(" ", "\u00a0")) : part;
  });
}

/** @param {Thing} thing */
export function tileOf(thing) {
  const { kind, name, card, edition, now } = thing;
  if (card !== undefined) return h("span.bal-tile", drawFace(card));
  const label = name.replace(/^The | Joker$| Pack$/, "");
  const stickers = [thing.eternal && "∞", thing.rental && "rent", thing.perishable && `${thing.perishable} left`].filter(Boolean);
  return h(
    `span.bal-tile.bal-${kind}-tile`,
    { style: `--hue:${hueOf(name)}`, "data-edition": edition, "data-rarity": about(name).kind, "data-off": thing.debuffed },
    artOf(thing),
    h("small", label.replace(LONG_WORD, (word) => word.replace(SYLLABLE, "$&\u00ad"))),
    now && h("b.bal-now", typeset(now).replace(/(\d) .*/, "$1")),
    stickers.length > 0 && h("span.bal-stickers", stickers.map((sticker) => h("b.bal-sticker", sticker))),
  );
}

/**
 * @param {View} view
 * @param {Thing} thing
 */
export function describe(view, thing) {
  const { kind, text } = about(thing.name);
  const marks = thing.kind === "card" ? marksOf(thing.card ?? 0) : [thing.edition ?? ""];
  const lines = [
    text,
    thing.now && `Now: ${thing.now}`,
    thing.name === "The Fool" && view.recall && `Now: ${view.recall}`,
    ...marks.map((mark) => MARKS[mark] && `${capital(mark)}: ${MARKS[mark]}`),
    thing.eternal && "Eternal: it cannot be sold or destroyed",
    thing.perishable && `Perishable: ${counted(thing.perishable, "round")} left`,
    thing.rental && "Rental: $3 a round",
    thing.debuffed && "Debuffed: it does nothing now",
  ];
  const label = h("small.bal-kind", { "data-rarity": kind }, thing.kind === "joker" ? kind : thing.kind);
  return h("p.grow.bal-about", h("b", typeset(thing.name)), " ", label, lines.map((line) => line && h("span", coloured(line))));
}

/**
 * Why a consumable that needs no chosen cards cannot be used now, or "".
 * @param {View} view
 * @param {Thing} thing
 */
export function lackFor(view, { name, needs_held: needsHeld }) {
  if (needsHeld && !isHandKnown(view)) return view.phase === "play" ? "First show your hand" : "Use it in a round";
  if (name === "The Fool" && !view.recall) return "Nothing to copy";
  return /^(Ankh|Hex|Ectoplasm|The Wheel)/.test(name) && !view.jokers.length ? "Needs a joker" : "";
}

/**
 * Whether there is a slot for it, if it takes one.
 * @param {View} view
 * @param {Thing} thing
 */
export function hasRoom(view, { kind, edition }) {
  if (kind === "joker") return edition === "negative" || view.jokers.length < view.joker_slots;
  return !(view.deck && isConsumable(kind)) || view.consumables.length < view.consumable_slots;
}

/**
 * The button that uses a consumable, on the chosen cards if it needs some.
 * @param {View} view
 * @param {Thing} thing
 * @param {(cards?: string[]) => Promise<unknown>} use
 * @param {string} kinds
 */
export function useButton(view, thing, use, kinds) {
  const { least = 1, most } = thing;
  if (!most) {
    const lack = lackFor(view, thing);
    return button([lack || "Use", { disabled: lack !== "" }], () => use(), kinds);
  }
  const cards = chosenCards(view);
  const fits = cards.length >= least && cards.length <= most;
  const wanted = (least < most ? `${least} to ` : "") + counted(most, "card");
  const onTap = async () => {
    await use(cards);
    keepForTurn("chosen");
    redraw();
  };
  const inRound = isHandKnown(view) ? `First tap ${wanted}` : "First show your hand";
  const missing = view.phase === "play" || view.held ? inRound : "Use it in a round";
  const node = button(fits ? `Use on ${cards.map(cardLabel).join(" ")}` : missing, onTap, kinds);
  node.disabled = !fits;
  return node;
}

/**
 * @param {View} view
 * @param {Thing} thing
 * @param {number} slot
 */
function manage(view, thing, slot) {
  const isJoker = thing.kind === "joker";
  /** @type {(action: string, args: object) => Promise<unknown>} */
  const choose = (action, args) => move(action, { slot, ...args }).then(close);
  const places = view.jokers.map((_, to) =>
    button([to + 1, { "aria-pressed": to === slot, "aria-label": `Place ${to + 1}` }], () => choose("move", { to })),
  );
  const price = thing.sell === undefined ? "Sell" : `Sell for ${dollars(thing.sell)}`;
  const close = sheet(
    isJoker ? `Joker ${slot + 1} of ${view.jokers.length}` : capital(thing.kind),
    h("div.row.bal-large", tileOf(thing), describe(view, thing)),
    isJoker && places.length > 1 && [h("p.muted", "Jokers act left to right. Move it:"), h("div.segments", places)],
    !isJoker && useButton(view, thing, (cards) => choose("use", { cards }), "primary"),
    !thing.eternal && button(price, () => choose("sell", { kind: isJoker ? "joker" : "consumable" }), "danger"),
  );
}

/**
 * The jokers in their order, their free slots, then the consumables.
 * @param {View} view
 */
export function shelfOf(view) {
  /** @param {Thing[]} things */
  const buttons = (things) =>
    things.map((thing, slot) => button([tileOf(thing), { "aria-label": thing.name }], () => manage(view, thing, slot), "bare"));
  const free = Array.from({ length: view.joker_slots - view.jokers.length }, () => h("span.bal-tile.bal-free"));
  const slots = [...buttons(view.jokers), ...free, ...buttons(view.consumables)];
  const across = slots.length > MOST_ACROSS ? Math.ceil(slots.length / 2) : slots.length;
  return h("div.bal-shelf", { style: `--across:${across}`, hidden: slots.length === free.length && view.phase === "play" }, slots);
}

/**
 * A factor is wasted on the mult that is added after it. Offers the move that mends the first such pair.
 * @param {View} view
 */
export function orderTip({ jokers }) {
  const texts = jokers.map(({ name }) => about(name).text).map((text) => (ACTS_ON_CARDS.test(text) ? "" : text));
  const to = texts.map((text) => ADDS.test(text)).lastIndexOf(true);
  const slot = texts.findIndex((text) => MULTIPLIES.test(text));
  if (slot < 0 || slot >= to || texts.some((text) => NEEDS_ITS_PLACE.test(text))) return null;
  const text = `${jokers[slot].name} scores more to the right of ${jokers[to].name}.`;
  return h("div.notice.row", h("span.grow", text), button("Move", () => move("move", { slot, to }), "small"));
}
