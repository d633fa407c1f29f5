// A table's showdown: one photo, whose pairs the player confirms against the seats, and the pots.
import { act } from "../board.js";
import { cardButtons, cardRequest, editCards } from "../capture.js";
import { cardRow, cardWords } from "../cards.js";
import { button, capital, h, sentence, toast } from "../dom.js";
import { tablePhoto } from "../figure.js";
import { recall, remember } from "../memory.js";
import { question } from "../sheets.js";
import { written } from "./money.js";
import { listed, potName, sendCards, sendWithBoard, tap } from "./parts.js";

/** @typedef {import("./table.js").Table} Table */
/** @typedef {{chips: number, winners: number[], hands?: string[], best?: string, kicker?: string}} Pot */

const SENT = "holdem showdown";
const NOBODY = -1;

/**
 * @param {Table} view
 * @param {number} seat
 */
export const nameAt = (view, seat) => view.players[view.seats[seat]];

export const handsWanted = cardRequest(SENT, (/** @type {Table} */ view) => {
  if (view.wants !== "hands") return null;
  const counts = Array.from({ length: 2 * view.live.length + 5 }, (_, count) => count + 1);
  /** @param {import("../draft.js").Hand} hand */
  const onCards = (hand) => (remember(SENT, hand), sendCards("read", hand));
  return { title: "The board, then each pair", verb: "Show", counts, onCards };
});

const pairWanted = cardRequest("holdem pair", (/** @type {Table} */ view, /** @type {number} */ seat) => {
  if (!view.players || view.phase !== "showdown" || !view.live.includes(seat)) return null;
  return { title: `${nameAt(view, seat)}'s cards`, verb: "Show", counts: [2], onCards: ({ cards }) => act("show", { seat, cards }) };
});

/**
 * @param {Table} view
 * @param {number} seat
 */
export function showSheet(view, seat) {
  return question(nameAt(view, seat), (close) => {
    /** @type {(label: string, action: string) => HTMLElement} */
    const choice = (label, action) => button(label, () => act(action, { seat }).then(() => close(null)));
    return [
      view.seats[seat] === view.own && view.holding && !view.shown[seat] && choice("It shows its cards", "show"),
      cardButtons(pairWanted(seat), "inline"),
      view.may_muck?.includes(seat) && choice("Mucks", "muck"),
    ];
  });
}

/**
 * @param {Table} view
 * @param {string[]} cards that the board holds, and that are face up elsewhere
 */
export function misreading(view, cards) {
  const seat = view.seats.indexOf(view.own);
  const name = nameAt(view, seat);
  const advice = ` is face up, and is also one of ${name}'s cards. One was misread: tap it to correct it, or turn over ${name}'s and show them.`;
  return [h("p.status", { role: "alert" }, cardWords(cards), advice), cardButtons(pairWanted(seat), "inline")];
}

/**
 * @param {Table} view
 * @param {NonNullable<Table["found"]>} found
 */
export function confirmation(view, found) {
  const { seats, pairs } = found;
  const open = view.live.filter((seat) => !view.shown[seat]);
  const all = [...found.board, ...pairs.flat()];
  // Another phone may have taken the photo.
  const sent = pairs.flat().every((card) => recall(SENT)?.cards.includes(card)) ? recall(SENT) : { cards: all };
  /** @param {number} seat */
  const nameOf = (seat) => (seat === NOBODY ? "Nobody" : nameAt(view, seat));
  const rows = pairs.map((pair, place) => {
    const options = [...open, NOBODY].map((seat) => h("option", { value: seat, selected: seat === seats[place] }, nameOf(seat)));
    const select = /** @type {HTMLSelectElement} */ (h("select.grow", { "aria-label": `Pair ${place + 1}` }, options));
    select.onchange = () => {
      const chosen = Number(select.value);
      const swapped = seats.map((seat, other) => (other === place ? chosen : seat === chosen && seat >= 0 ? seats[place] : seat));
      // The list shows only what the board has taken, as that is what Confirm pays.
      select.value = String(seats[place]);
      act("assign", { seats: swapped.map((seat) => (seat === NOBODY ? null : seat)) }).catch((error) => toast(sentence(error)));
    };
    return h("div.row.holdem-pair", cardRow(pair, "small"), select);
  });
  /** @param {string} card */
  const owner = (card) => nameAt(view, seats[pairs.findIndex((pair) => pair[0] === card)])?.slice(0, 10) ?? "";
  const rest = open.filter((seat) => !seats.includes(seat) && !(view.holding && view.seats[seat] === view.own));
  const contests = [view.live, ...(view.pots ?? []).map(([, rivals]) => rivals)];
  const isEachPotClaimed = contests.every((rivals) => rivals.some((seat) => !rest.includes(seat)));
  const mucks = rest.length > 0 && isEachPotClaimed && (found.board.length === 5 || !view.betting);
  return [
    h(
      "div.stack",
      h("h2", "Whose are these?"),
      view.opened && open.includes(view.seats.indexOf(view.own)) && h("p.notice", `${view.players[view.own]} knows its own pair. Check the names.`),
      tablePhoto(sent.cards, undefined, owner),
      found.board.length > 0 && cardRow(found.board, "small"),
      rows,
      h(
        "div.row.center.wrap",
        button("Correct a card", () => editCards(handsWanted(), sent.cards), "quiet small"),
        view.board.length < 5 && sent.cards.length > 5 && button("Change the board", () => sendWithBoard("read", sent), "quiet small"),
      ),
    ),
    h(
      "div.dock",
      h("p.status.holdem-named", pairs.map((pair, place) => h("span", cardWords(pair), " ", h("b.holdem-name", nameOf(seats[place]))))),
      mucks && h("p.status", `Not shown, so out of the hand: ${listed(rest.map(nameOf))}`),
      open.length > 1 && tap("Rotate names", "rotate", {}, "small"),
      mucks && tap("More to show", "confirm", {}, "small"),
      tap("Confirm", "confirm", { muck: mucks }, "primary"),
    ),
  ];
}

/**
 * @param {Table} view
 * @param {Pot[]} pots
 */
export function potsPaid(view, pots) {
  return pots.map(({ chips, winners, hands, best = "", kicker }, place) => {
    const which = pots.length < 2 ? "" : `${potName(place, pots.length)}: `;
    const names = listed(winners.map((seat) => nameAt(view, seat)));
    const [hand, beaten] = hands ?? [];
    /** @type {import("../dom.js").Part} */
    let reason = beaten ? ` beats ${beaten === hand ? "a lower one" : beaten.replace(/^(?=pair|str|f[lu])/, "a ")}` : " each";
    if (kicker) reason = [", on the ", cardWords([kicker]), " kicker"];
    return h(
      "div.panel.holdem-player.holdem-winner",
      h("h3", which, names, winners[1] === undefined ? " wins " : " split ", chips > 0 && h("span.money", written(chips))),
      h("p.muted", hand ? [capital(hand), reason, ": ", cardWords(best.split(" "))] : view.result?.awarded ? "Awarded." : "Nobody else is left in it."),
    );
  });
}
