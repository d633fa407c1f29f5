// The photo with each card outlined and named.
import { findHand, previewOf } from "./album.js";
import { boardState } from "./board.js";
import { cardLabel, cardName, isRed } from "./cards.js";
import { h, svg } from "./dom.js";

/** @typedef {{url?: string, width: number, height: number}} Preview with no `url`, only the marks are drawn */
/**
 * @typedef {object} Mark
 * @property {string} card
 * @property {number[][]} [outline]
 * @property {string | null} [doubt]
 * @property {boolean} [picked]
 * @property {string} [note] a word or two under the label
 * @property {string} [aside] the label of something that is no part of the hand
 */

// About the room that the photo gets on a phone, in CSS pixels, so that labels come out one size.
const SHOWN_WIDTH = 360;
const SHOWN_HEIGHT = 220;
const MARGIN = 0.06;
const RING_SIDES = 16;
const LABEL = [38, 22];
// In label heights from a card's corner, since a covered card's outline may hold only its index.
const EDGE_STEPS = [-0.6, -1.2, -1.8, 2.4, 3.6, 4.8];
const MIDDLE_STEPS = [-0.52, 0.52, 0];
// Labels shrink as far as this, where they would be wider than the cards.
const SMALLEST_LABEL = 0.75;

/** @type {(one: number[], other: number[]) => number} */
const apart = ([x, y], [otherX, otherY]) => Math.hypot(x - otherX, y - otherY);

/** @param {number[][]} outline */
function centre(outline) {
  return [0, 1].map((axis) => outline.reduce((sum, point) => sum + point[axis], 0) / outline.length);
}

/** @param {Mark[]} marks */
function widestCard(marks) {
  const widths = marks.map(({ outline }) => (outline ? apart(outline[0], outline[1]) : 0));
  return Math.max(0, ...widths);
}

/** @param {number[]} circle its centre and radius */
export function ring([x, y, radius]) {
  const turns = Array.from({ length: RING_SIDES }, (_, side) => (2 * Math.PI * side) / RING_SIDES);
  return turns.map((turn) => [x + radius * Math.cos(turn), y + radius * Math.sin(turn)]);
}

/**
 * The point `distance` down the outline's left edge, moved so that a label of `size` stays in `box`.
 * @param {number[][]} outline
 * @param {number} distance
 * @param {number[]} size
 * @param {number[]} box
 */
function onEdge([top, , , bottom], distance, size, box) {
  const part = distance / (apart(top, bottom) || 1);
  return [0, 1].map((axis) => {
    const at = top[axis] + part * (bottom[axis] - top[axis]);
    return Math.min(Math.max(at, box[axis] + size[axis] / 2), box[axis] + box[axis + 2] - size[axis] / 2);
  });
}

/**
 * @param {number[][]} outline
 * @param {number[]} point
 */
function contains(outline, [x, y]) {
  const turns = outline.map(([fromX, fromY], at) => {
    const [toX, toY] = outline[(at + 1) % outline.length];
    return Math.sign((toX - fromX) * (y - fromY) - (toY - fromY) * (x - fromX));
  });
  return !(turns.includes(1) && turns.includes(-1));
}

/**
 * A label goes in the middle of its card. If that is crowded, it goes higher or lower on a card that lies alone,
 * and else along the edge that a fan leaves showing. It never goes where it would seem to be another card's.
 * @param {Mark[]} marks
 * @param {number} scale
 * @param {number[]} box
 */
function labelPlaces(marks, scale, box) {
  const outlines = marks.map(({ outline }) => outline);
  const centres = outlines.map((outline) => outline && centre(outline));
  const size = LABEL.map((side) => side * scale);
  /** @type {(others: (number[] | undefined)[], place: number[]) => boolean} */
  const isFree = (others, place) =>
    others.every((other) => !other || [0, 1].some((axis) => Math.abs(other[axis] - place[axis]) > size[axis]));
  const crowded = centres.some((middle, at) => middle && !isFree(centres.slice(at + 1), middle));
  if (!crowded) return { crowded, places: centres };
  /** @type {(own: number[][]) => number[][]} */
  const placesOn = (own) => {
    const others = outlines.flatMap((other) => (other && other !== own ? [other] : []));
    const [x, y] = centre(own);
    const isAlone = others.every((other) => !contains(other, [x, y]) && !contains(own, centre(other)));
    const inside = MIDDLE_STEPS.map((step) => [x, y + step * size[1]]).filter((place) => isAlone && contains(own, place));
    const places = [...inside, ...EDGE_STEPS.map((step) => onEdge(own, step * size[1], size, box))];
    /** @type {(other: number[][], place: number[]) => boolean} */
    const claims = (other, place) => contains(other, place) && apart(other[0], place) < apart(own[0], place);
    const fitting = places.filter((place) => contains(own, place) || !others.some((other) => claims(other, place)));
    return fitting.length ? fitting : [[x, y]];
  };
  /** @type {(number[] | undefined)[]} */
  const places = [];
  for (const outline of outlines) {
    const choices = outline && placesOn(outline);
    places.push(choices && (choices.find((place) => isFree(places, place)) ?? choices[0]));
  }
  return { crowded, places };
}

/**
 * @param {Preview} preview
 * @param {number[]} box
 * @param {string} label
 * @param {import("./dom.js").Part} overlay
 */
function picture({ url, width, height }, box, label, overlay) {
  const attributes = { viewBox: box.join(" "), role: "img", "aria-label": label };
  return svg("svg", attributes, svg("image", { href: url, width, height, preserveAspectRatio: "none" }), overlay);
}

/**
 * @param {Preview} preview
 * @param {Mark[]} marks
 * @param {(position: number) => void} [onTap]
 * @param {number[]} box the part to show: left, top, width, height
 */
export function photoFigure(preview, marks = [], onTap, box = [0, 0, preview.width, preview.height]) {
  const [, , width, height] = box;
  const usual = Math.max(width / SHOWN_WIDTH, height / SHOWN_HEIGHT);
  const scale = Math.min(usual, Math.max(SMALLEST_LABEL * usual, widestCard(marks) / LABEL[0]));
  const { crowded, places } = labelPlaces(marks, scale, box);
  const shapes = [];
  const names = [];
  for (const [position, { card, outline, doubt, picked, note, aside }] of marks.entries()) {
    if (!outline) continue;
    const state = [doubt && "doubt", picked && "lit", aside && "aside"].filter(Boolean).join(" ");
    const shared = { "data-position": position, onclick: () => onTap?.(position) };
    const transform = `translate(${places[position]})scale(${scale})`;
    shapes.push(svg("polygon", shared, { class: state, points: outline.join(" ") }));
    names.push(
      svg(
        "g",
        shared,
        { class: `mark ${state} ${isRed(card) ? "red" : ""}`, transform },
        svg("rect", { x: -LABEL[0] / 2, y: -LABEL[1] / 2, width: LABEL[0], height: LABEL[1], rx: 7 }),
        svg("text", { y: aside ? 4 : 5 }, aside ?? cardLabel(card)),
        note ? svg("text", { class: "note", y: LABEL[1] + 1 }, note) : null,
      ),
    );
  }
  const label = ["Your photo", ...marks.map(({ card, aside }) => aside ?? cardName(card))].join(", ");
  const style = `--shape:${width / height}`;
  return h(crowded ? "figure.crowded" : "figure", { style }, picture(preview, box, label, [shapes, names]));
}

/**
 * One card's part of the photo.
 * @param {Preview} preview
 * @param {number[][]} outline
 */
export function closeUp(preview, outline) {
  const [x, y] = centre(outline);
  const reach = 1.1 * Math.max(...outline.flatMap((point) => [Math.abs(point[0] - x), Math.abs(point[1] - y)]));
  const shape = svg("polygon", { points: outline.join(" ") });
  return h("span.closeup", picture(preview, [x - reach, y - reach, 2 * reach, 2 * reach], "The card", shape));
}

/**
 * The part of the photo around the outlines.
 * @param {Preview} preview
 * @param {number[][]} points
 */
function boxAround({ width, height }, points) {
  const margin = MARGIN * Math.max(width, height);
  const [left, top] = [0, 1].map((axis) => Math.max(0, Math.min(...points.map((point) => point[axis])) - margin));
  const [right, bottom] = [width, height].map((side, axis) =>
    Math.min(side, Math.max(...points.map((point) => point[axis])) + margin),
  );
  return [left, top, right - left, bottom - top];
}

/**
 * The outlined photo that this tab last confirmed these cards from, if there is one. A watched table is on the page
 * already.
 * @param {string[]} cards
 * @param {(position: number) => void} [onTap]
 * @param {(card: string, position: number) => string} [note] a word or two under a card's label
 */
export function tablePhoto(cards, onTap, note) {
  const hand = findHand(cards);
  const preview = hand && previewOf(hand.draft);
  if (!preview || boardState().watch) return null;
  const marks = cards.map((card, at) => ({ card, outline: hand.draft.slots[hand.played[at]].outline, note: note?.(card, at) }));
  const points = marks.flatMap(({ outline }) => outline ?? []);
  return points.length ? photoFigure(preview, marks, onTap, boxAround(preview, points)) : null;
}

/**
 * @param {Element | null} figure
 * @param {number} position -1 for none
 */
export function spotlight(figure, position) {
  for (const mark of figure?.querySelectorAll("[data-position]") ?? []) {
    mark.classList.toggle("lit", mark.getAttribute("data-position") === String(position));
  }
}
