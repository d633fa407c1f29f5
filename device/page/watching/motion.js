// Tells when a camera's picture begins to move, and when it has come to rest. It knows nothing about cards, and
// uses no DOM, so that Node can run it on films.

/** Each pixel of a thumbnail is the mean of the camera's pixels that it covers. Shake of under one is ignored. */
export const THUMBNAIL_WIDTH = 160;

const REST_MS = 150;
const RESTLESS_MS = 10000;
// Noise may change a pixel by this many levels, and flicker by this share of its brightness.
const NOISE = 12;
const FLICKER = 0.12;
// A thin line is paler when it straddles two pixels, so shake can widen a range by this share of itself.
const EDGE_SLACK = 0.5;
// A greater change of exposure than this is a new light, in which the cards may read differently.
const MOST_GAIN = 2;
const GAIN_STRIDE = 37;
// Changed pixels count only next to another, as noise changes lone ones. One pip of a card makes this many.
const LEAST_CHANGED = 3;
// A covered lens leaves next to no pixel above this level. A bare table of dark cloth is only a little brighter.
const DARK = 15;
const MOST_LIT_SHARE = 0.002;

/** @typedef {{grey: Uint8Array, low: Uint8Array, high: Uint8Array}} Thumbnail with each pixel's range over its 3x3 */

/**
 * @param {Uint8Array} grey
 * @param {number} width
 * @param {number} height
 * @returns {Thumbnail}
 */
function withRanges(grey, width, height) {
  const [low, high] = [Uint8Array.from(grey), Uint8Array.from(grey)];
  for (let y = 1; y < height - 1; y++) {
    for (let at = y * width + 1; at < (y + 1) * width - 1; at++) {
      for (let row = at - width; row <= at + width; row += width) {
        low[at] = Math.min(low[at], grey[row - 1], grey[row], grey[row + 1]);
        high[at] = Math.max(high[at], grey[row - 1], grey[row], grey[row + 1]);
      }
    }
  }
  return { grey: Uint8Array.from(grey), low, high };
}

/**
 * How much brighter most of the picture has become.
 * @param {Uint8Array} before
 * @param {Uint8Array} after
 */
function gainBetween(before, after) {
  const gains = [];
  for (let at = 0; at < after.length; at += GAIN_STRIDE) gains.push((after[at] + 1) / (before[at] + 1));
  const median = gains.sort((a, b) => a - b)[gains.length >> 1];
  return Math.min(Math.max(median, 1 / MOST_GAIN), MOST_GAIN);
}

/**
 * Whether `grey` shows something that shake, noise and exposure cannot have made of `other`.
 * @param {Uint8Array} grey
 * @param {Thumbnail} other
 * @param {number} width
 */
function hasNews(grey, other, width) {
  // Highlights clip, and so take less of a gain than the rest. Anything from none of it to all of it passes.
  const gain = gainBetween(other.grey, grey);
  const [least, most] = [Math.min(gain, 1) / (1 + FLICKER), Math.max(gain, 1) * (1 + FLICKER)];
  const changed = new Uint8Array(grey.length);
  let count = 0;
  // The border is left out, as shake brings in what lay outside the picture.
  for (let start = width; start < grey.length - width; start += width) {
    for (let at = start + 1; at < start + width - 1; at++) {
      const slack = NOISE + EDGE_SLACK * (other.high[at] - other.low[at]);
      if (grey[at] >= other.low[at] * least - slack && grey[at] <= other.high[at] * most + slack) continue;
      changed[at] = 1;
      count += changed[at - 1] | changed[at - width];
    }
  }
  return count >= LEAST_CHANGED;
}

export class Motion {
  /** Changes when motion begins. */
  picture = 0;
  isAtRest = false;
  isCovered = false;
  /** It has been moving for longer than it takes to lay a hand. */
  isRestless = false;
  /** @type {Thumbnail | undefined} as it last moved, or came to rest. A slow drift adds up against it */
  anchor = undefined;
  beganAt = Infinity;
  movedAt = 0;

  /**
   * @param {Uint8Array} grey the next thumbnail, row by row. The caller may reuse it
   * @param {number} width
   * @param {number} height
   * @param {number} nowMs
   */
  see(grey, width, height, nowMs) {
    const [before, now] = [this.anchor, withRanges(grey, width, height)];
    // Both ways, since a thing that has gone may lie within the range of the edges that it had.
    const moved = before?.grey.length !== grey.length || hasNews(grey, before, width) || hasNews(before.grey, now, width);
    if (moved) {
      if (this.isAtRest) this.picture++;
      this.beganAt = Math.min(this.beganAt, nowMs);
      this.movedAt = nowMs;
    }
    const isAtRest = nowMs - this.movedAt >= REST_MS;
    if (moved || isAtRest !== this.isAtRest) this.anchor = now;
    if (isAtRest) this.beganAt = Infinity;
    this.isAtRest = isAtRest;
    this.isRestless = nowMs - this.beganAt > RESTLESS_MS;
    this.isCovered = grey.filter((level) => level > DARK).length < MOST_LIT_SHARE * grey.length;
  }
}
