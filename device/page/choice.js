// One hand's way to the board. It stays tied to the revision that the player last saw or was told of.
import { jokersText } from "./advice.js";
import { cameraOf, keepHand } from "./album.js";
import { arrivedErrand, boardState, watch } from "./board.js";
import { photoButtons } from "./chooser.js";
import { notice, toast } from "./dom.js";
import { handOf, playedSlots } from "./draft.js";
import { Editor } from "./editor.js";
import { onErrand } from "./once.js";
import { openScene } from "./shell.js";
import { offerToLearn } from "./teaching/corrections.js";

/** @typedef {import("./capture.js").CardRequest} CardRequest */
/** @typedef {import("./draft.js").Draft} Draft */
/** @typedef {{asking: import("./capture.js").Asking, draft: Draft, revision: number}} Work */

const MOVED = "Another phone or a button has moved the game on. Your cards are still here.";
const ARRIVED = "The board already had these cards, as you first sent them.";

export function sayTooLate() {
  toast("The game has moved on, so those cards were not sent.");
}

export class Choice {
  /**
   * @param {Work} work
   * @param {CardRequest} request
   * @param {() => CardRequest | null | undefined} describe the request as it stands now
   * @param {(file: Blob) => unknown} onRetake
   */
  constructor(work, request, describe, onRetake) {
    this.describe = describe;
    this.onRetake = onRetake;
    this.work = work;
    this.request = request;
    this.game = boardState().game;
    this.busy = false;
    /** @type {Editor | undefined} */
    this.editor = undefined;
    notice("learn");
    const stopWatching = watch(({ revision }, own) => {
      if (own) work.revision = revision;
      else if (revision !== work.revision) this.run(() => this.catchUp());
    });
    this.scene = openScene(stopWatching);
  }

  keep() {
    this.scene.keep("cards", this.work);
  }

  /**
   * Talk to the board, about one thing at a time. What goes wrong is shown beside the cards.
   * @param {() => Promise<unknown>} task
   */
  async run(task) {
    if (this.busy || !this.scene.isOpen()) return;
    this.busy = true;
    this.keep();
    try {
      await task();
    } catch (error) {
      if (this.scene.isOpen()) (this.editor ?? this.edit()).refuse(error);
    }
    this.busy = false;
    this.keep();
  }

  /** @returns {Promise<boolean>} whether the hand can go as if nothing had happened */
  async catchUp() {
    const { work } = this;
    const { game, revision } = boardState();
    if (game !== this.game) return false;
    if (revision === work.revision) return true;
    const arrived = await arrivedErrand(work.revision);
    const request = this.describe();
    const isIndifferent = request?.ifMoved === "ignore";
    const isEdited = arrived && JSON.stringify(arrived) !== JSON.stringify(work.draft);
    if (!this.scene.isOpen()) return false;
    work.revision = revision;
    if (arrived && !(isEdited && isIndifferent)) {
      this.finish(arrived);
      if (isEdited) toast(ARRIVED);
    } else if (!request || request.ifMoved === "close") {
      this.scene.close();
      sayTooLate();
    } else {
      this.request = request;
      if (!isIndifferent) this.edit().refuse(MOVED);
      return isIndifferent;
    }
    return false;
  }

  edit() {
    const { draft } = this.work;
    const editor = new Editor(draft, this.request, () => this.keep(), () => this.run(() => this.send()));
    const retake = photoButtons(this.onRetake, draft.photo ? "Retake" : "Camera", "");
    this.scene.show(this.request.title, editor.parts(retake));
    return (this.editor = editor);
  }

  /** @returns {Promise<void>} */
  async send() {
    // A copy, since the player can go on tapping while the board answers.
    const sent = structuredClone(this.work.draft);
    const hand = handOf(sent, this.request);
    while (await this.catchUp()) {
      try {
        await onErrand(sent, () => this.request.onCards(hand));
        return this.finish(sent);
      } catch (error) {
        if (boardState().revision === this.work.revision) throw error;
      }
    }
  }

  /** @param {Draft} sent */
  finish(sent) {
    keepHand(sent, playedSlots(sent, this.request));
    this.scene.close();
    const camera = cameraOf(sent);
    if (camera) offerToLearn(camera, sent.slots);
    if (sent.jokers?.length && !this.editor) toast(jokersText(sent.jokers.length));
  }
}
