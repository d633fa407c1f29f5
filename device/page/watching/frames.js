// A camera's frame as the live picture, as a thumbnail for noticing motion, and as a photo for the board.
import { Camera, LONGEST_SIDE, canvas } from "../camera.js";
import { recall } from "../memory.js";
import { THUMBNAIL_WIDTH } from "./motion.js";

/** @typedef {{image: CanvasImageSource, width: number, height: number}} Frame good until the next is asked for */

// Browsers skip pixels when they shrink a frame, which keeps its noise. So the last steps are averaged by hand.
const HALVINGS = 2;

const live = canvas(1, 1);
export const livePicture = live.canvas;

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Frame} frame
 * @param {number} scale
 */
function draw(context, frame, scale) {
  const [width, height] = [frame.width, frame.height].map((side) => Math.max(1, Math.round(side * scale)));
  Object.assign(context.canvas, { width, height });
  if (recall("turned")) context.setTransform(-1, 0, 0, -1, width, height);
  context.drawImage(frame.image, 0, 0, width, height);
  return new Camera(context.getImageData(0, 0, width, height));
}

/**
 * Draw the frame on `livePicture`, and return its thumbnail.
 * @param {Frame} frame
 */
export function showFrame(frame) {
  const { width, height, data } = draw(live, frame, (THUMBNAIL_WIDTH << HALVINGS) / frame.width).level(HALVINGS);
  const grey = new Uint8Array(width * height).map((_, at) => (data[4 * at] + 2 * data[4 * at + 1] + data[4 * at + 2]) >> 2);
  return { grey, width, height };
}

/**
 * @param {Frame} frame
 * @param {CanvasRenderingContext2D} context is left with the photo on it
 */
export function photoOf(frame, context = canvas(1, 1)) {
  return draw(context, frame, Math.min(1, LONGEST_SIDE / Math.max(frame.width, frame.height)));
}
