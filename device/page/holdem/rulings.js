// The host's say: awarding a pot, voiding a hand, and mending what Undo no longer reaches.
import { act } from "../board.js";
import { button, h } from "../dom.js";
import { ask, question } from "../sheets.js";
import { form, menu } from "./forms.js";
import { amountIn, written } from "./money.js";
import { potName } from "./parts.js";
import { nameAt } from "./showdown.js";

/** @typedef {import("./table.js").Table} Table */

export async function misdeal() {
  if (await ask("Give back this hand's chips, and post the same blinds again?", "Void")) await act("void");
}

/** @param {Table} view */
export function award(view) {
  /** @type {[number, number[]][]} */
  const pots = view.pots?.length ? view.pots : [[view.pot, view.live]];
  const chosen = pots.map(() => /** @type {Set<number>} */ (new Set()));
  return question("Who wins?", (close) => {
    const pay = button(["Award", { disabled: true }], () => act("award", { pots: chosen.map((seats) => [...seats]) }).then(() => close(null)), "primary");
    /** @type {(seats: Set<number>, seat: number) => HTMLElement} */
    const toggle = (seats, seat) => {
      const onTap = () => {
        if (!seats.delete(seat)) seats.add(seat);
        node.ariaPressed = String(seats.has(seat));
        pay.disabled = chosen.some(({ size }) => !size);
      };
      const node = button([nameAt(view, seat), { "aria-pressed": false }], onTap, "small grow");
      return node;
    };
    const groups = pots.map(([chips, seats], place) => {
      const name = potName(place, pots.length);
      const heading = view.betting && h("h3", `${name} `, h("span.money", written(chips)));
      return [heading, h("div.row.wrap", { role: "group", "aria-label": name }, seats.map((seat) => toggle(chosen[place], seat)))];
    });
    return [h("p.muted", "Tap the winner, or all who share."), groups, pay];
  });
}

/**
 * @param {Table} view
 * @param {number[]} entry
 */
export function mendWords({ players }, [hand, giver, taker, chips]) {
  if (giver === taker) return `The count was ${written(Math.abs(chips))} ${chips > 0 ? "over" : "short"}, and that was spread.`;
  const start = `Mended in hand ${hand}: `;
  if (giver < 0) return `${start}${players[taker]} had bought ${written(chips)} more.`;
  if (taker < 0) return `${start}${players[giver]} had bought ${written(chips)} less.`;
  return `${start}${written(chips)} from ${players[giver]} to ${players[taker]}.`;
}

/** @param {Table} view */
export const mendsMade = (view) => view.mends.map((entry) => h("p.muted", mendWords(view, entry)));

/** @param {Table} view */
function wrongWinner({ players }) {
  return form(
    "Move chips",
    "Mend",
    (field) => h("div.row", field("From", players), field("To", [...players.slice(1), players[0]]), field("Amount", "")),
    async (values) => act("mend", { player: values.From, to: values.To, amount: amountIn(values.Amount) }),
  );
}

/** @param {Table} view */
function wrongTotal({ players, bought }) {
  const [label, choices] = ["Really bought, in all", players.map((name, place) => `${name}: ${written(bought[place])}`)];
  return form(
    "Correct a buy-in",
    "Mend",
    (field) => [field("The books say", choices), field(label, "")],
    async (values) => act("mend", { player: players[choices.indexOf(values["The books say"])], bought: amountIn(values[label]) }),
  );
}

/** @param {Table} view */
function wrongPurchase({ players }) {
  /** @type {Record<string, object>} */
  const mistakes = {
    "A rebuy too many": { take_back: "rebuy" },
    "A rebuy too few": { missed: "rebuy" },
    "An add-on too many": { take_back: "add_on" },
    "An add-on too few": { missed: "add_on" },
  };
  return form(
    "Correct a purchase",
    "Mend",
    (field) => [field("Player", players), field("The books have", Object.keys(mistakes))],
    (values) => act("mend", { player: values.Player, ...mistakes[values["The books have"]] }),
  );
}

/** @param {Table} view */
export function mend(view) {
  return menu(
    "Mend a mistake",
    [
      (view.betting || !view.entry) && ["The wrong player was paid…", () => wrongWinner(view)],
      ["A buy-in is wrong…", () => (view.entry ? wrongPurchase : wrongTotal)(view)],
    ],
    h("p.muted.center", "Everyone will see the entry."),
  );
}
