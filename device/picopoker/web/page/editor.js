// The screen where the player checks, corrects, picks or enters the cards of a hand.
import { adviceText, doubtText } from "./advice.js";
import { UNREAD, cardFace, keypad, parseCards } from "./cards.js";
import { chooseCard, correctCard, optionButtons } from "./correct.js";
import { button, fill, h, sentence, settle } from "./dom.js";
import { MOST_CARDS, addCard, changeCard, handOf, mustPick, obstacle, typedDraft } from "./draft.js";
import { closeUp, photoFigure } from "./figure.js";

/** @typedef {import("./dom.js").Part} Part */
/** @typedef {import("./draft.js").Slot} Slot */

const LONGEST_TEXT = 60;

export class Editor {
  /**
   * @param {import("./draft.js").Draft} draft
   * @param {{verb: string, counts: number[]}} request
   * @param {() => void} onChange
   * @param {() => Promise<void>} onConfirm what it throws is shown, and the cards stay
   */
  constructor(draft, { verb, counts }, onChange, onConfirm) {
    this.draft = draft;
    this.counts = counts;
    this.onChange = onChange;
    this.table = h("div.stack");
    this.status = h("p.status", { role: "status" });
    this.confirm = button(verb, () => onConfirm().catch((error) => this.refuse(error)), "primary confirm");
    this.field = /** @type {HTMLInputElement} */ (
      h("input", {
        "aria-label": "Type the cards",
        placeholder: "or type them: KH QD 10S",
        autocapitalize: "characters",
        autocomplete: "off",
        autocorrect: "off",
        spellcheck: "false",
        enterkeyhint: "go",
        maxlength: LONGEST_TEXT,
      })
    );
    this.field.oninput = () => {
      draft.slots = typedDraft(parseCards(this.field.value).cards).slots;
      this.draw();
    };
    this.field.onkeydown = ({ key }) => key === "Enter" && this.confirm.click();
    this.changed();
  }

  /** @param {Part} otherButtons */
  parts(otherButtons) {
    const typing = !this.draft.preview && [keypad((card) => this.add(card)), this.field];
    return [this.table, typing, h("div.dock", this.status, otherButtons, this.confirm)];
  }

  /** @param {unknown} error */
  refuse(error) {
    fill(this.status, h("span.problem", { role: "alert" }, sentence(error)));
  }

  changed() {
    this.field.value = this.draft.slots.map(({ card }) => card.replace("T", "10")).join(" ");
    this.draw();
  }

  /** @param {string | null} card */
  add(card) {
    if (card && this.draft.slots.length >= MOST_CARDS) return this.refuse(`at most ${MOST_CARDS} cards fit`);
    if (card) addCard(this.draft, card);
    this.changed();
  }

  /**
   * @param {number} position
   * @param {import("./correct.js").Change | null} change
   */
  change(position, change) {
    if (change) changeCard(this.draft, position, change);
    this.changed();
    settle();
  }

  /** @param {number} position */
  tap(position) {
    if (!mustPick(this.draft, this.counts)) return this.correct(position);
    const slot = this.draft.slots[position];
    slot.picked = !slot.picked;
    this.draw();
  }

  /** @param {Slot} slot */
  closeUp({ outline }) {
    return this.draft.preview && outline && closeUp(this.draft.preview, outline);
  }

  /** @param {number} position */
  async correct(position) {
    const { slots } = this.draft;
    const slot = slots[position];
    this.change(position, await correctCard(slot, position, slots.length, this.closeUp(slot)));
  }

  /**
   * @param {Slot} slot
   * @param {number} position
   */
  cardButton(slot, position) {
    const face = cardFace(slot.card);
    face.classList.toggle("doubt", Boolean(slot.doubt));
    const onTap = () => this.tap(position);
    if (!mustPick(this.draft, this.counts)) return button(face, onTap, "bare");
    return h(
      "div.slot",
      button([face, { "aria-pressed": Boolean(slot.picked) }], onTap, "bare"),
      button(["Edit", { "aria-label": `Edit card ${position + 1}` }], () => this.correct(position), "quiet small"),
    );
  }

  /**
   * @param {Slot} slot
   * @param {number} position
   */
  doubtPanel(slot, position) {
    if (!slot.doubt) return null;
    const likeliest = [...new Set([slot.card, ...slot.options])].filter((card) => card !== UNREAD).slice(0, 3);
    const title = `Card ${position + 1} ${doubtText(slot.doubt)}.`;
    return h(
      "div.panel.stack.question",
      { role: "group", "aria-label": title },
      h("b", title, likeliest.length > 0 && " Is it…"),
      h(
        "div.row",
        this.closeUp(slot),
        h("div.hand.small.grow", optionButtons(likeliest, (card) => this.change(position, { card }))),
        h(
          "div.slot",
          button(likeliest.length ? "Other" : "Name it", () => this.correct(position), "small"),
          button("Remove", () => this.change(position, { remove: true }), "quiet small"),
        ),
      ),
    );
  }

  draw() {
    const { slots, preview, advice } = this.draft;
    const picking = mustPick(this.draft, this.counts);
    const onAdd = async () => this.add(await chooseCard());
    const adder = button(["+", { "aria-label": "Add a card" }], onAdd, "bare adder");
    // Many cards lie as they do on the table, and a row shrinks to fit until it would be too small to tap.
    const asOnTable = slots.length > 5;
    const longest = asOnTable ? Math.max(...handOf(slots).rows) : slots.length;
    const across = longest < 8 ? Math.max(longest + 1, 6) : 6;
    const unread = slots.filter((slot) => slot.doubt === "unread").length;
    this.table.classList.toggle("asking", picking || slots.some((slot) => slot.doubt));
    fill(
      this.table,
      preview && photoFigure(preview, slots, (position) => this.tap(position)),
      picking && h("h3.center", `${slots.length} cards: which do you play?`),
      h(
        "div.hand.editing",
        { style: `--across:${across}` },
        slots.map((slot, position) => [
          asOnTable && position > 0 && slot.row !== slots[position - 1].row && h("hr"),
          this.cardButton(slot, position),
        ]),
        preview ? slots.length < MOST_CARDS && adder : !slots.length && h("p.muted", "Tap a rank, then a suit."),
      ),
      slots.map((slot, position) => this.doubtPanel(slot, position)),
      advice.map((code) => h("p.notice", adviceText(code))),
      unread > 1 && h("p.notice", "An unusual deck? You can teach it to the board in Settings."),
    );
    const rest = preview ? "" : parseCards(this.field.value).rest;
    const problem = rest
      ? `“${rest.slice(0, 12)}” is not a card. Type a rank, then S, H, C or D.`
      : obstacle(this.draft, this.counts);
    this.confirm.disabled = Boolean(problem);
    fill(this.status, problem || (picking ? "Ready." : "Tap a card to change or remove it."));
    this.onChange();
  }
}
