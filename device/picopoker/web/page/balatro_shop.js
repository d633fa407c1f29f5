// The shop between two blinds.
import { figures } from "./balatro_hand.js";
import { jokerText, jokerTile } from "./balatro_jokers.js";
import { act } from "./board.js";
import { button, h } from "./dom.js";

/** @typedef {import("./balatro.js").View} View */
/**
 * @typedef {object} Shop
 * @property {(import("./balatro_jokers.js").Joker | null)[]} jokers
 * @property {([string, number, number, number] | null)[]} planets name, +chips, +mult, hand
 * @property {number} planet_price
 * @property {number} reroll_price
 * @property {[number, number, number]} payout
 */

/**
 * @param {View} view
 * @param {Shop} shop
 */
export function shopPanel(view, shop) {
  /** @type {(label: string, price: number, onTap: () => unknown) => HTMLButtonElement} */
  const spend = (label, price, onTap) => {
    const node = button(`${label} $${price}`, onTap, "small");
    node.disabled = price > view.money;
    return node;
  };
  /** @type {(slot: number, picture: Element, name: string, text: string, price: number) => Element} */
  const offer = (slot, picture, name, text, price) =>
    h(
      "div.row.bal-offer",
      picture,
      h("p.grow", h("b", name), h("small", text)),
      spend("Buy", price, () => act("buy", { slot })),
    );
  const jokers = shop.jokers.map(
    (joker, slot) => joker && offer(slot, jokerTile(joker), joker[0], jokerText(joker), joker[1]),
  );
  const planets = shop.planets.map((planet, index) => {
    if (!planet) return null;
    const [name, chips, mult, hand] = planet;
    const [title, level] = view.levels[hand];
    const picture = h("span.bal-planet", { style: `--hue:${hand * 67}` });
    const text = `Level ${level + 1} ${title}: +${chips}\u00a0chips, +${mult}\u00a0mult`;
    return offer(jokers.length + index, picture, name, text, shop.planet_price);
  });
  const offers = [...jokers, ...planets].map((row) => row ?? h("p.bal-offer.row.center.muted", "Sold"));
  const reroll = spend("Reroll", shop.reroll_price, () => act("reroll"));
  const heading = h("div.row", h("h2.grow", "Shop"), h("b.money.bal-purse", `$${view.money}`), reroll);
  return h("section.panel.stack.bal-shop", heading, offers);
}

/**
 * @param {View} view
 * @param {Shop} shop
 */
export function payoutLine(view, { payout: [reward, hands, interest] }) {
  const parts = [`$${reward} reward`, hands && `$${hands} for unused hands`, interest && `$${interest} interest`];
  const beaten = h("b.good", `${view.current[0]} beaten with ${figures(view.score)}`);
  return h("p.center.bal-paid", beaten, h("small.muted", parts.filter(Boolean).join(" + ")));
}
