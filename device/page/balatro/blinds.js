// An ante's three blinds, the boss's rule, and the choice between playing a blind and skipping it.
import { tokenOf } from "./art.js";
import { move, undoButton } from "./moves.js";
import { about } from "./names.js";
import { coloured, shelfOf } from "./things.js";
import { LAST_ANTE, dollars, figures, unpack } from "./view.js";
import { cardWords, sortedOnce } from "../cards.js";
import { button, h } from "../dom.js";

/** @typedef {import("./view.js").View} View */

export const BOSS = 2;
const BOSS_REROLL_PRICE = 10;
/** @type {Record<string, string>} */
const APPLIES_TO = { "The Mouth": "Allowed", "The Ox": "Your usual hand" };

/** @param {View} view */
export function anteText({ ante }) {
  return ante > LAST_ANTE ? `Ante ${ante}, endless` : `Ante ${ante} of ${LAST_ANTE}`;
}

/**
 * The rule, and the hands or cards that it applies to.
 * @param {View} view
 */
export function bossRule({ deck, blinds, boss_hands: hands, boss_cards: cards }) {
  const { name } = blinds[BOSS];
  const items = cards ? cardWords(sortedOnce(unpack(cards))) : hands.join(", ");
  const chore = name === "The Hook" && !deck && " Pick them at random.";
  return h("span.bal-rule", `${about(name).text}.`, chore, items && [` ${APPLIES_TO[name] ?? "Used"}: `, items]);
}

/** @param {View} view */
export function nextBoss(view) {
  const { name, target } = view.blinds[BOSS];
  return h("p.row.bal-next", tokenOf(name), h("span", h("b", `Next boss: ${name}, ${figures(target)}. `), bossRule(view)));
}

/** @param {View} view */
export function blindList(view) {
  return view.blinds.map(({ name, target, reward, tag }, stage) => {
    const skip = tag && h("span.muted", `Or skip it for the ${tag}: `, coloured(about(tag).text));
    const details = stage >= view.stage && (stage === BOSS ? bossRule(view) : skip);
    return h(
      "div.panel.row.bal-blind",
      { "data-when": Math.sign(stage - view.stage) },
      tokenOf(name),
      h("p.grow.bal-about", h("b", name), details),
      h("p.bal-goal", h("b", figures(target)), h("small.money", `pays $${reward}`)),
    );
  });
}

/** @param {View} view */
export function blindScreen(view) {
  const { name, tag } = view.blinds[view.stage];
  const disabled = view.money + view.credit < BOSS_REROLL_PRICE;
  const reroll = view.can_reroll_boss && button([`Change the boss for $${BOSS_REROLL_PRICE}`, { disabled }], () => move("reroll_boss"), "small");
  const heading = h("div.row", h("h2.grow", anteText(view)), h("b.money.bal-purse", dollars(view.money)));
  return {
    parts: [heading, blindList(view), reroll, shelfOf(view), undoButton(view)],
    dock: h("div.dock", tag && button("Skip blind", () => move("skip")), button(`Play ${name}`, () => move("next_blind"), "primary")),
  };
}
