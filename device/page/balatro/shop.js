// The shop between two blinds, and an open pack.
import { nextBoss } from "./blinds.js";
import { heldRow, togglePlace } from "./held.js";
import { move, undoButton } from "./moves.js";
import { lastHand } from "./round.js";
import { describe, hasRoom, isConsumable, lackFor, orderTip, shelfOf, tileOf, useButton } from "./things.js";
import { dollars, figures } from "./view.js";
import { button, fill, h } from "../dom.js";

/** @typedef {import("./view.js").View} View */
/** @typedef {import("./view.js").Thing} Thing */
/** @typedef {import("../dom.js").Part} Part */

/**
 * @param {View} view
 * @param {(Thing | null)[]} things
 * @param {(thing: Thing, slot: number) => Part} buttons
 */
function offerRows(view, things, buttons) {
  return things.map((thing, slot) =>
    thing && h("div.row.bal-offer", { role: "group", "aria-label": thing.name }, tileOf(thing), describe(view, thing), h("div.stack", buttons(thing, slot))),
  );
}

/** @param {Thing} thing */
const noRoom = ({ price }) => h("small.center.muted", price ? `$${price}, ` : "", "no room: sell one first");

/** @param {View} view */
export function shopScreen(view) {
  /** @type {(label: string, price: number, action: string, args?: object) => Element} */
  const spend = (label, price, action, args) => {
    const node = button(`${label} $${price}`, () => move(action, args), "small");
    node.disabled = price > Math.max(0, view.money + view.credit);
    return node;
  };
  const offers = offerRows(view, view.offers, (thing, slot) => [
    hasRoom(view, thing) ? spend(thing.kind === "pack" ? "Open" : "Buy", thing.price ?? 0, "buy", { slot }) : noRoom(thing),
    view.deck && isConsumable(thing.kind) && !thing.most && !lackFor(view, thing) && spend("Use", thing.price ?? 0, "buy", { slot, use: true }),
  ]);
  const payout = view.payout.map(([label, amount]) => h("span.badge", `${label} `, h("b.money", dollars(amount))));
  const { name, target } = view.blinds[view.stage];
  const next = button(view.deck ? "Next round" : `Next: ${name}, ${figures(target)}`, () => move("next_blind"), "primary");
  return {
    parts: [
      h("p.bal-paid", h("b.good", `${view.beaten} beaten with ${figures(view.score)}`), payout),
      nextBoss(view),
      shelfOf(view),
      orderTip(view),
      h("section.panel.bal-shop", h("h3.bal-sign", "Shop"), offers),
      lastHand(view),
    ],
    dock: h("div.dock.bal-till", h("b.money.bal-purse", dollars(view.money)), spend("Reroll", view.reroll_price, "reroll"), next),
  };
}

/** @param {View} view */
export function packScreen(view) {
  const [choices, hand] = [h("section.panel.bal-shop"), h("div.stack")];
  const draw = () => {
    const rows = offerRows(view, view.choices, (thing, slot) => {
      /** @param {string[]} [cards] */
      const take = (cards) => move("take", { slot, cards });
      if (isConsumable(thing.kind)) return useButton(view, thing, take, "small primary");
      return hasRoom(view, thing) ? button("Take", () => take(), "small primary") : noRoom(thing);
    });
    /** @param {number} place */
    const onTap = (place) => {
      togglePlace(place);
      draw();
    };
    fill(choices, rows);
    fill(hand, view.held && [heldRow(view, onTap), h("small.center.muted", "The board has dealt these for you.")]);
  };
  draw();
  return {
    parts: [h("div.row", h("h2.grow", view.pack), h("span.badge", `Choose ${view.picks}`)), shelfOf(view), view.held && hand, choices, undoButton(view)],
    dock: h("div.dock.bal-till", h("b.money.bal-purse", dollars(view.money)), button("Skip pack", () => move("skip"))),
  };
}
