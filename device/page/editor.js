// The screen where the player checks, corrects, chooses or enters the cards of a hand.
import { adviceText, doubtText, jokersText } from "./advice.js";
import { previewOf } from "./album.js";
import { UNREAD, cardFace, keypad } from "./cards.js";
import { chooseCard, correctCard, optionButtons, whichCard } from "./correct.js";
import { button, fill, h, reveal, sentence, settle } from "./dom.js";
import {
  MOST_CARDS,
  addCard,
  changeCard,
  choiceText,
  handOf,
  isChoosing,
  obstacle,
  openDoubts,
  retype,
  runsOf,
  togglePick,
  typedText,
} from "./draft.js";
import { closeUp, photoFigure, ring } from "./figure.js";
import { lettersPanel } from "./letters.js";

/** @typedef {import("./dom.js").Part} Part */
/** @typedef {import("./draft.js").Slot} Slot */

const LONGEST_TEXT = 400;
// A row shrinks to fit until its cards would be too small to tap, and then wraps.
const MOST_ACROSS = 7;
// More cards than this are drawn short, and share one button to correct them, so that all fit a small screen.
const FEW_CARDS = 10;
// Longer than the gap between two taps, so that the board is asked once about a quick choice.
const PREVIEW_DELAY_MS = 200;

export class Editor {
  /**
   * @param {import("./draft.js").Draft} draft
   * @param {import("./capture.js").CardRequest} request
   * @param {() => void} onChange
   * @param {() => Promise<void>} onConfirm
   */
  constructor(draft, request, onChange, onConfirm) {
    this.draft = draft;
    this.request = request;
    this.onChange = onChange;
    this.photo = previewOf(draft);
    this.picture = h("div.picture");
    this.table = h("div.stack");
    this.status = h("p.status", { role: "status" });
    this.outlook = h("div.outlook", { "aria-live": "polite" });
    /** @type {Promise<unknown>} */
    this.previewing = Promise.resolve();
    this.edition = 0;
    /** @type {Slot | undefined} the card whose question was last scrolled to */
    this.due = undefined;
    const confirm = async () => {
      const edition = ++this.edition;
      // A preview may be a move, and the hand must go with the revision that follows it.
      await this.previewing;
      if (edition === this.edition && this.table.isConnected) await onConfirm();
    };
    this.confirm = button(request.verb, confirm, "primary confirm");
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
      retype(draft, this.field.value);
      this.draw();
    };
    this.field.addEventListener("keydown", ({ key }) => key === "Enter" && this.confirm.click());
    this.changed();
  }

  /** @param {Part} otherButtons */
  parts(otherButtons) {
    const typing = !this.draft.photo && h("div.stack", keypad((card) => this.add(card)), this.field);
    return [
      h("div.editor", this.photo && this.picture, this.table, typing),
      h("div.dock", this.outlook, this.status, otherButtons, this.confirm),
    ];
  }

  /** @param {unknown} error */
  refuse(error) {
    fill(this.status, h("span.problem", { role: "alert" }, sentence(error)));
  }

  changed() {
    this.field.value = typedText(this.draft);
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
   * @param {import("./draft.js").Change | null} change
   */
  change(position, change) {
    if (!change) return;
    changeCard(this.draft, position, change);
    this.changed();
    settle();
  }

  /** @param {number} position */
  tap(position) {
    if (!isChoosing(this.draft, this.request)) return this.correct(position);
    togglePick(this.draft, position);
    this.draw();
  }

  /** @param {Slot} slot */
  closeUp({ outline }) {
    return this.photo && outline && closeUp(this.photo, outline);
  }

  /** @param {number} position */
  async correct(position) {
    const { slots } = this.draft;
    const slot = slots[position];
    this.change(position, await correctCard(slot, position, slots.length, this.closeUp(slot)));
  }

  async correctOneOfMany() {
    const position = await whichCard(this.draft.slots.map((slot) => slot.card));
    if (position !== null) await this.correct(position);
  }

  /** @param {Slot} slot */
  cardButton(slot) {
    const position = this.draft.slots.indexOf(slot);
    const face = ((slot.card !== UNREAD && this.request.face) || cardFace)(slot.card);
    face.classList.toggle("doubt", Boolean(slot.doubt));
    const onTap = () => this.tap(position);
    if (!isChoosing(this.draft, this.request)) return button(face, onTap, "bare");
    const chooser = button([face, { "aria-pressed": Boolean(slot.picked) }], onTap, "bare");
    if (this.draft.slots.length > FEW_CARDS) return chooser;
    return h(
      "div.slot",
      chooser,
      button(["Edit", { "aria-label": `Edit card ${position + 1}` }], () => this.correct(position), "quiet small"),
    );
  }

  /** The cards as they lie on the table: in rows, with a gap between groups. */
  cardRows() {
    const { slots, photo } = this.draft;
    const onAdd = async () => this.add(await chooseCard());
    const adder = photo && slots.length < MOST_CARDS && button(["+", { "aria-label": "Add a card" }], onAdd, "bare adder");
    const isGrouped = slots.some((slot) => slot.group !== undefined);
    const rows = slots.length > 5 && !isGrouped ? runsOf(slots, "row") : [slots];
    const longest = Math.max(...rows.map((row) => row.length), (rows.at(-1)?.length ?? 0) + (adder ? 1 : 0));
    const across = Math.min(Math.max(longest, 6), MOST_ACROSS);
    /** @param {Slot[]} run */
    const buttons = (run) => run.map((slot) => this.cardButton(slot));
    /** @param {Slot[]} run */
    const group = (run) => (isGrouped ? h("div.group", buttons(run)) : buttons(run));
    return h(
      slots.length > FEW_CARDS ? "div.hand.editing.short" : "div.hand.editing",
      { style: `--across:${across}` },
      rows.map((row, at) => [at > 0 && h("hr"), runsOf(row, "group").map(group)]),
      adder,
      !photo && !slots.length && h("p.muted", "Tap a rank, then a suit."),
    );
  }

  /**
   * @param {Slot} slot
   * @param {number} position
   */
  doubtPanel(slot, position) {
    if (!slot.doubt || slot.doubt === "letters") return null;
    const likeliest = [...new Set([slot.card, ...(slot.options ?? [])])].filter((card) => card !== UNREAD).slice(0, 3);
    const title = `Card ${position + 1} ${doubtText(slot.doubt)}.`;
    return h(
      "div.panel.stack.question",
      { role: "group", "aria-label": title },
      h("b", title, likeliest.length > 0 && " Is it…"),
      h(
        "div.row.wrap",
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

  drawPhoto() {
    const { slots, advice, jokers = [], unexplained = [] } = this.draft;
    const marks = slots.map((slot) => ({ ...slot, note: slot.card === UNREAD ? "" : this.request.note?.(slot.card) }));
    const leftOut = [
      ...jokers.map((outline) => ({ aside: "Joker", outline })),
      ...(advice.includes("missed") ? unexplained : []).map((place) => ({ aside: "Card?", outline: ring(place) })),
    ].map((mark) => ({ ...mark, card: UNREAD }));
    /** @param {number} position */
    const onTap = (position) => position < slots.length && this.tap(position);
    this.picture.classList.toggle("asking", isChoosing(this.draft, this.request) || slots.some((slot) => slot.doubt));
    fill(this.picture, this.photo && photoFigure(this.photo, [...marks, ...leftOut], onTap));
  }

  /** @param {import("./draft.js").Hand | null} hand */
  drawOutlook(hand) {
    const { preview } = this.request;
    const edition = ++this.edition;
    const isLatest = () => edition === this.edition && this.table.isConnected;
    fill(this.outlook);
    if (!preview || !hand) return;
    const ask = async () => {
      const part = isLatest() && (await preview(hand));
      if (isLatest()) fill(this.outlook, part);
    };
    this.outlook.append("…");
    // A preview is only a help: if it fails, confirming says why.
    setTimeout(() => (this.previewing = this.previewing.then(ask).catch(() => fill(this.outlook))), PREVIEW_DELAY_MS);
  }

  draw() {
    const { draft, request } = this;
    const { slots, advice, jokers = [] } = draft;
    const choosing = isChoosing(draft, request);
    const unread = slots.filter((slot) => slot.doubt === "unread").length;
    const letters = lettersPanel(draft, () => this.changed());
    const questions = slots.map((slot, position) => this.doubtPanel(slot, position));
    const [due] = openDoubts(draft, request);
    if (due && due !== this.due) reveal(questions[slots.indexOf(due)] ?? letters ?? this.table);
    this.due = due;
    this.drawPhoto();
    fill(
      this.table,
      choosing && slots.length > 0 && h("h3.center", request.prompt ?? `${slots.length} cards: which do you play?`),
      this.cardRows(),
      choosing && slots.length > FEW_CARDS && button("Correct a card", () => this.correctOneOfMany(), "quiet small"),
      letters,
      questions,
      advice.map((code) => h("p.notice", adviceText(code))),
      jokers.length > 0 && h("p.notice", jokersText(jokers.length)),
      unread > 1 && h("p.notice", "An unusual deck? You can teach it to the board in Settings."),
    );
    const hand = handOf(draft, request);
    const problem = obstacle(draft, request) || request.check?.(hand);
    this.confirm.disabled = Boolean(problem);
    fill(this.status, problem || (choosing ? choiceText(draft, request) : "Tap a card to change or remove it."));
    this.drawOutlook(problem ? null : hand);
    this.onChange();
  }
}
