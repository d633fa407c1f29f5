// The live picture and the board's offer, above the game. A phone that does not watch sees only the offer.
import { boardState, watch } from "../board.js";
import { withCardLabels } from "../cards.js";
import { button, byId, fill, h, iconButton } from "../dom.js";
import { photoFigure } from "../figure.js";
import { recall, remember } from "../memory.js";
import { livePicture } from "./frames.js";
import { handOverFrame } from "./looking.js";
import { press } from "./reports.js";
import { isHidden, newPicture, onStatus, setStatus, status } from "./status.js";

/** @type {Record<string, string>} the reading's advice, for a camera that stands still */
const AIMING = {
  dark: "Too dark: turn on a light.",
  far: "Move the camera closer.",
  blurred: "Blurred: wipe the lens, or raise the camera.",
  glare: "Glare: move the lamp, or tilt the camera.",
  "cut off": "A card runs off the picture.",
  "too many": "Too many cards: leave up to 25.",
  missed: "A card may have gone unread.",
  "no cards": "No cards in view.",
};

const panel = byId("watching");
const [picture, words, buttons] = [h("div.live"), h("div.said", { role: "status" }), h("div.row")];
panel.append(picture, words, buttons);

/** @type {Map<Element, string>} */
const drawn = new Map();

/**
 * Only what has changed is drawn, or each frame would pull a button from under the finger.
 * @param {Element} node
 * @param {unknown[]} inputs all that it depends on
 * @param {() => import("../dom.js").Part} render
 */
function redraw(node, inputs, render) {
  const key = JSON.stringify(inputs);
  if (key !== drawn.get(node)) fill(node, render());
  drawn.set(node, key);
}

function turn() {
  remember("turned", !recall("turned"));
  setStatus(newPicture());
}

function liveFigure() {
  const { reading } = status;
  const { width, height } = reading ?? livePicture;
  const figure = photoFigure({ width, height }, reading?.result.cards);
  figure.prepend(livePicture);
  return figure;
}

function draw() {
  const { watch: offer } = boardState();
  const { isOn, isLive } = status;
  const isShown = isLive && !isHidden();
  if (!isShown) status.reading = null;
  const { reading } = status;
  panel.hidden = !isOn && !offer;
  picture.hidden = !isOn;
  const blank = isLive ? "Picture hidden" : "Waiting for the camera…";
  redraw(picture, [isShown, blank, reading, livePicture.height], () => (isShown ? liveFigure() : h("p.muted.center", blank)));

  const problem = isOn && (status.refusal || status.problem || status.failure);
  const line = withCardLabels(offer?.line ?? "");
  const advice = Object.entries(AIMING).find(([code]) => reading?.result.advice.includes(code))?.[1];
  redraw(words, [problem, line, advice], () =>
    problem ? h("p.problem", problem) : [h("p", line), h("small.muted", advice)],
  );

  const canCorrect = isShown && offer?.asks;
  redraw(buttons, [offer?.id, offer?.buttons, canCorrect, isOn], () => [
    offer?.buttons.map((label, side) => label && button(label, () => press(side, offer.id), "small grow primary")),
    canCorrect && button("Correct", handOverFrame, "small grow"),
    isOn && iconButton("turn", "Turn the picture", turn),
  ]);
}

onStatus(draw);
watch(draw);
