// How a game asks for cards, and gets them from a photo, the keypad or typing.
import { adviceText, jokersText } from "./advice.js";
import { findHand, keepPhoto } from "./album.js";
import { Unreachable, arrivedErrand, boardState, isRefusal, update } from "./board.js";
import { Choice, sayTooLate } from "./choice.js";
import { handOver, photoButtons } from "./chooser.js";
import { button, h, icon, notice, sentence, toast } from "./dom.js";
import { arrange, draftOf, handOf, obstacle, readDraft, runsOf, togglePick } from "./draft.js";
import { photoFigure } from "./figure.js";
import { currentGame, inScene, onResume, openScene } from "./shell.js";
import { sendPhoto } from "./upload.js";

/** @typedef {import("./dom.js").Part} Part */
/** @typedef {import("./draft.js").Draft} Draft */
/** @typedef {import("./draft.js").Hand} Hand */
/** @typedef {import("./shell.js").Scene} Scene */
/**
 * @typedef {object} Wishes
 * @property {string} title
 * @property {string} verb the label of the button that confirms
 * @property {(hand: Hand) => unknown} onCards what it throws is shown, and the cards stay
 * @property {"warn" | "close" | "ignore"} [ifMoved] if the game moves on meanwhile; "warn" keeps the cards
 * @property {boolean} [review] ask even when the board is sure
 * @property {string} [prompt] the question above cards that are to be chosen
 * @property {(rows: string[][]) => number[] | null} [suggest] the places in a photo's reading to choose at first
 * @property {(slots: import("./draft.js").Slot[]) => number[][] | null} [group] a reading's places, in groups
 * @property {(hand: Hand) => string} [check] the game's own objection, or ""
 * @property {(hand: Hand) => Part | Promise<Part>} [preview] shown while a hand that can go is being chosen
 * @property {(card: string) => HTMLElement} [face] draws a card, in place of `cardFace`
 * @property {(card: string) => string} [note] a word or two under the card's label in the photo
 */
/** @typedef {import("./draft.js").Rules & Wishes} CardRequest */
/** @typedef {{name: string, about?: unknown}} Asking which request, and for what */

/** @type {Map<string, (view: any, about: any) => CardRequest | null>} */
const requests = new Map();
/** @type {Blob | undefined} a photo whose reading the player has asked to see, however sure it is */
let doubted;

/**
 * Declare a way in which a game asks for cards. It has a name so that a reload can take it up again.
 * @template [About=void]
 * @param {string} name
 * @param {(view: any, about: About) => CardRequest | null} describe null if the game no longer wants them
 * @returns {(about: About) => Asking} `about` is plain data, such as a seat
 */
export function cardRequest(name, describe) {
  requests.set(name, describe);
  return (about) => ({ name, about });
}

/** @param {Asking} asking */
function describe({ name, about }) {
  return requests.get(name)?.(boardState().view, about);
}

/**
 * @param {Asking} asking
 * @param {Draft} draft
 * @param {number} [revision] that the player last saw
 */
function begin(asking, draft, revision = boardState().revision) {
  const request = describe(asking);
  const work = { asking, draft, revision };
  if (request) return new Choice(work, request, () => describe(asking), (file) => read(asking, file, undefined, work));
  sayTooLate();
  return undefined;
}

onResume("cards", async (/** @type {import("./choice.js").Work} */ { asking, draft, revision }) => {
  // The hand may be what ended the game's wish for cards.
  if (!describe(asking) && (await arrivedErrand(revision))) return;
  const choice = begin(asking, draft, revision);
  await choice?.run(async () => (await choice.catchUp()) && choice.edit());
});

onResume("reading", () => toast("That photo was not read. Take it again."));

/** @param {import("./upload.js").Outcome} outcome */
function failureTexts({ result, error }) {
  const cause = result?.advice.includes("too many") ? "too many" : "no cards";
  const texts = result ? [...new Set([...result.advice, cause])].map(adviceText) : [sentence(error)];
  return result?.jokers?.length ? [jokersText(result.jokers.length), ...texts] : texts;
}

/**
 * @param {Scene} scene
 * @param {import("./upload.js").Outcome} outcome
 * @param {() => unknown} again
 * @param {Part} dock
 */
function showFailure(scene, outcome, again, dock) {
  const { photo, result, error } = outcome;
  const [tooMany, texts] = [result?.advice.includes("too many"), failureTexts(outcome)];
  const mayPass = error instanceof Unreachable || isRefusal(error, "photo_gone", "busy", "stalled", "out_of_memory");
  scene.show(
    tooMany ? "Too many cards" : result ? "No cards found" : "The photo was not read",
    h("div.stack", { role: "alert" }, texts.map((text) => h("p.notice", text))),
    mayPass && button("Send it again", again, "primary"),
    photo && photoFigure(photo.preview),
    dock,
  );
}

/**
 * @param {Asking} asking
 * @param {Blob} file
 * @param {number} [revision] that the player last saw
 * @param {import("./choice.js").Work} [earlier] the cards that this photo is to replace. They stay unless it is read
 * @returns {Promise<unknown>}
 */
async function read(asking, file, revision = boardState().revision, earlier) {
  notice("learn");
  const { game } = boardState();
  const kept = earlier?.draft.slots.length ? earlier : null;
  const goBack = () => kept && begin(asking, kept.draft, kept.revision)?.edit();
  const scene = openScene();
  scene.keep(kept ? "cards" : "reading", kept);
  const outcome = await sendPhoto(scene, file);
  const { photo, result } = outcome;
  if (!scene.isOpen()) return !inScene() && game === boardState().game && goBack();
  if (!photo || !result?.cards.length) {
    if (kept) return goBack()?.refuse(`${failureTexts(outcome).join(" ")} Your cards are still here.`);
    return showFailure(scene, outcome, () => read(asking, file, revision), cardButtons(asking));
  }
  const draft = readDraft(result, keepPhoto(photo));
  const choice = begin(asking, draft, revision);
  if (!choice) return scene.close();
  const { request } = choice;
  const groups = request.group?.(draft.slots);
  if (groups) arrange(draft, groups);
  const rows = runsOf(draft.slots, "row").map((row) => row.map((slot) => slot.card));
  for (const position of request.suggest?.(rows) ?? []) togglePick(draft, position);
  const isDoubted = !result.sure || file === doubted;
  const mustAsk = isDoubted || request.review || obstacle(draft, request) || request.check?.(handOf(draft, request));
  return choice.run(async () => (mustAsk ? (await choice.catchUp()) && choice.edit() : choice.send()));
}

/**
 * Read a watched frame as an ordinary photo, and open the editor on it.
 * @param {Blob} frame
 */
export function correctFrame(frame) {
  const asking = currentGame().watched?.();
  doubted = frame;
  if (asking) read(asking, frame);
  else handOver(frame);
}

/**
 * The Camera, Gallery and Pick cards buttons.
 * @param {Asking} asking
 * @param {string} [placing] "inline" keeps them out of the dock at the foot of the screen
 */
export function cardButtons(asking, placing) {
  const byHand = button([icon("cards"), "Pick cards"], () => editCards(asking, []), "source");
  return h(placing === "inline" ? "div.row" : "div.dock", photoButtons((file, seen) => read(asking, file, seen)), byHand);
}

/**
 * Open the editor on `cards`, with their photo and its other cards if this tab confirmed them.
 * @param {Asking} asking
 * @param {string[]} cards
 * @param {number} [position] of a card to correct straight away
 */
export function editCards(asking, cards, position) {
  const known = cards.length ? findHand(cards) : undefined;
  const editor = begin(asking, known?.draft ?? draftOf(cards))?.edit();
  if (position !== undefined) editor?.correct(known?.played[position] ?? position);
}

/**
 * Open the editor on cards that the game knows, for the player to choose among.
 * @param {Asking} asking
 * @param {string[]} cards
 * @param {number[]} [chosen] the places that are chosen at first
 */
export function chooseAmong(asking, cards, chosen = []) {
  const draft = draftOf(cards);
  for (const position of chosen) togglePick(draft, position);
  begin(asking, draft)?.edit();
}

/**
 * Camera and Gallery for cards that nobody may see. The reading goes from the board's reader straight to the
 * game's `action`, and the page neither shows nor keeps the photo.
 * @param {string} action
 * @param {string} [placing]
 * @returns {HTMLElement}
 */
export function unseenButtons(action, placing) {
  /** @type {(file: Blob) => Promise<void>} */
  const send = async (file) => {
    const scene = openScene();
    const { error } = await sendPhoto(scene, file, { unseen: action });
    // Even after an error: only the answer may have been lost.
    const { revision } = boardState();
    await update("/state").catch(() => {});
    if (!error || revision !== boardState().revision) scene.close();
    else showFailure(scene, { error }, () => send(file), unseenButtons(action));
  };
  return h(placing === "inline" ? "div.row" : "div.dock", photoButtons(send));
}
