// The shop between two blinds.
import { figures } from "./balatro_hand.js";
import { jokerText, jokerTile } from "./balatro_jokers.js";
import { act } from "./board.js";
import { button, h } from "./dom.js";

/** @typedef {import("./balatro.js").View} View */
/** @typedef {[string, number, number, number, number]} Planet name, price, hand, +chips, +mult */

/** @param {View} view */
export function shopPanel(view) {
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
  const offers = view.offers.map((item, slot) => {
    if (!item) return h("p.bal-offer.row.center.muted", "Sold");
    if (item.length !== 5) return offer(slot, jokerTile(item), item[0], jokerText(item), item[1]);
    const [name, price, hand, chips, mult] = item;
    const [title, level] = view.levels[hand];
    const text = `Level ${level + 1} ${title}: +${chips}\u00a0chips, +${mult}\u00a0mult`;
    return offer(slot, h("span.bal-planet", { style: `--hue:${hand * 67}` }), name, text, price);
  });
  const reroll = spend("Reroll", view.reroll_price, () => act("reroll"));
  const heading = h("div.row", h("h2.grow", "Shop"), h("b.money.bal-purse", `$${view.money}`), reroll);
  return h("section.panel.stack.bal-shop", heading, offers);
}

/** @param {View} view */
export function payoutLine(view) {
  const [reward, hands, interest] = view.payout;
  const parts = [`$${reward} reward`, hands && `$${hands} for unused hands`, interest && `$${interest} interest`];
  const beaten = h("b.good", `${view.current[0]} beaten with ${figures(view.score)}`);
  return h("p.center.bal-paid", beaten, h("small.muted", parts.filter(Boolean).join(" + ")));
}
