// From a game's request for cards to the confirmed hand: photo, reading, corrections.
import { adviceText } from "./advice.js";
import { Stale, Unreachable, boardState } from "./board.js";
import { photoButtons } from "./chooser.js";
import { button, h, icon, notice, sentence } from "./dom.js";
import { handOf, obstacle, playedSlots, readDraft, typedDraft } from "./draft.js";
import { Editor } from "./editor.js";
import { photoFigure, setTable } from "./figure.js";
import { recall, remember } from "./memory.js";
import { inScene, openScene } from "./shell.js";
import { offerToLearn } from "./teach.js";
import { sendPhoto } from "./upload.js";

/**
 * @typedef {object} CardRequest
 * @property {string} title
 * @property {string} verb the label of the button that confirms
 * @property {number[]} counts how many cards the game can take, in rising order
 * @property {(hand: {cards: string[], rows: number[]}) => unknown} onCards
 * @property {boolean} [review] ask even when the board is sure
 */
/** @typedef {import("./draft.js").Draft} Draft */
/** @typedef {import("./shell.js").Scene} Scene */
/** @typedef {import("./camera.js").Camera} Camera */

/** @type {{cards: string[], draft: Draft, camera?: Camera} | null} */
let last = null;

/**
 * A kept draft belongs to one moment of one game; at any other it may already have been played.
 * @param {CardRequest} request
 */
function moment({ title }) {
  return [boardState().game, boardState().revision, title].join();
}

function begin() {
  notice("learn");
  return openScene(() => remember("draft"));
}

/**
 * @param {Scene} scene
 * @param {CardRequest} request
 * @param {Draft} draft
 * @param {Camera} [camera]
 */
async function deliver(scene, request, draft, camera) {
  const played = playedSlots(draft, request.counts);
  const hand = handOf(played);
  await request.onCards(hand);
  last = { cards: hand.cards, draft, camera };
  setTable(draft.preview, played);
  scene.close();
  if (camera && draft.corrected && !draft.rearranged && draft.slots.every((slot) => !slot.doubt)) {
    offerToLearn(camera, handOf(draft.slots).cards);
  }
}

/**
 * @param {Scene} scene
 * @param {CardRequest} request
 * @param {Draft} draft
 * @param {Camera} [camera]
 */
function edit(scene, request, draft, camera) {
  const keep = () => scene.isOpen() && remember("draft", { moment: moment(request), draft });
  const editor = new Editor(draft, request, keep, () => deliver(scene, request, draft, camera));
  const retake = photoButtons((file) => read(request, file), draft.preview ? "Retake" : "Camera", "");
  scene.show(request.title, editor.parts(retake));
  return editor;
}

/**
 * @param {CardRequest} request
 * @param {Blob} file
 * @returns {Promise<unknown>}
 */
async function read(request, file) {
  const scene = begin();
  const { photo, result, error } = await sendPhoto(scene, file);
  if (!scene.isOpen()) return;
  if (!photo || !result?.cards.length) {
    const advice = result ? [...new Set([...result.advice, "no cards"])].map(adviceText) : [sentence(error)];
    const mayPass = error instanceof Unreachable || error instanceof Stale;
    return scene.show(
      result ? "No cards found" : "The photo was not read",
      photo && photoFigure(photo.preview),
      h("div.stack", { role: "alert" }, advice.map((text) => h("p.notice", text))),
      mayPass && button("Send it again", () => read(request, file), "primary"),
      sources(request, "dock"),
    );
  }
  const draft = readDraft(result, photo.preview);
  if (!result.sure || request.review || obstacle(draft, request.counts)) {
    return edit(scene, request, draft, photo.camera);
  }
  try {
    await deliver(scene, request, draft, photo.camera);
  } catch (refusal) {
    edit(scene, request, draft, photo.camera).refuse(refusal);
  }
}

/**
 * @param {CardRequest} request
 * @param {string} kind
 */
function sources(request, kind) {
  const byHand = button([icon("cards"), "Pick cards"], () => editCards(request, []), "source");
  return h(`div.${kind}`, photoButtons((file) => read(request, file)), byHand);
}

/**
 * The Camera, Gallery and Pick cards buttons.
 * @param {CardRequest} request
 * @param {string} [placing] "inline" keeps them out of the dock at the foot of the screen
 */
export function cardButtons(request, placing) {
  const kept = recall("draft");
  if (kept?.moment === moment(request)) queueMicrotask(() => inScene() || edit(begin(), request, kept.draft));
  return sources(request, placing === "inline" ? "row" : "dock");
}

/**
 * Open the editor on `cards`, with their photo if they are the hand that was last confirmed.
 * @param {CardRequest} request
 * @param {string[]} cards
 * @param {number} [position] of a card to correct straight away
 */
export function editCards(request, cards, position) {
  const same = last?.cards.join() === cards.join() ? last : null;
  const draft = same ? structuredClone(same.draft) : typedDraft(cards);
  const editor = edit(begin(), request, draft, same?.camera);
  if (position !== undefined) editor.correct(draft.slots.indexOf(playedSlots(draft, request.counts)[position]));
}
