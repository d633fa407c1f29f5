// A camera with a zoom: decodes a photo and cuts the patches that the board asks for. It knows nothing
// about cards. The arithmetic is that of the host's camera.py, step for step, so both upload the same bytes.

/** @typedef {{width: number, height: number, data: Uint8ClampedArray<ArrayBuffer>}} Pixels RGBA */

export const LONGEST_SIDE = 2048;
const SHORTEST_SIDE = 32;
const PREVIEW_SIDE = 1024;
// iOS refuses a canvas over 4096 x 4096, so a photo passes through a small one in tiles.
const TILE = 1024;
const OUTSIDE = 128;
const SUBSAMPLES = [[0.25, 0.25], [0.75, 0.25], [0.25, 0.75], [0.75, 0.75]];
// Some privacy settings change a level or two, which does no harm. Others replace the picture.
const HARMLESS_NOISE = 3;

/**
 * @param {number} width
 * @param {number} height
 * @returns {Pixels}
 */
function blank(width, height) {
  return { width, height, data: new Uint8ClampedArray(4 * width * height) };
}

/**
 * By hand, because every browser's own scaling filters differently.
 * @param {Pixels} pixels
 */
function halve({ width, height, data }) {
  const thin = width < 2 || height < 2;
  const half = thin ? blank((width + 1) >> 1, (height + 1) >> 1) : blank(width >> 1, height >> 1);
  const right = thin ? 0 : 4;
  const below = thin ? 0 : 4 * width;
  for (let y = 0, to = 0; y < half.height; y++) {
    for (let x = 0; x < half.width; x++) {
      for (let at = 8 * (y * width + x), end = at + 4; at < end; at++) {
        half.data[to++] = (data[at] + data[at + right] + data[at + below] + data[at + below + right] + 2) >> 2;
      }
    }
  }
  return half;
}

/**
 * @param {number} width
 * @param {number} height
 */
export function canvas(width, height) {
  const element = Object.assign(document.createElement("canvas"), { width, height });
  return /** @type {CanvasRenderingContext2D} */ (element.getContext("2d", { willReadFrequently: true }));
}

function canvasIsHonest() {
  const pattern = new ImageData(16, 16);
  pattern.data.set(pattern.data.map((_, at) => (at % 4 === 3 ? 255 : (at * 37) % 256)));
  try {
    const context = canvas(16, 16);
    context.putImageData(pattern, 0, 0);
    const { data } = context.getImageData(0, 0, 16, 16);
    return data.every((level, at) => Math.abs(level - pattern.data[at]) <= HARMLESS_NOISE);
  } catch {
    return false;
  }
}

/** @param {Blob} file */
async function decode(file) {
  try {
    // Browsers apply the EXIF rotation. Colour profiles are ignored, as they are on the host.
    return await createImageBitmap(file, { colorSpaceConversion: "none" });
  } catch {
    const start = await file.slice(0, 12).text();
    if (/ftyp(hei|hev|mif1|msf1)/.test(start)) {
      throw new Error("This browser cannot open HEIC photos. Use the Camera button, or set the camera to save JPEG.");
    }
    throw new Error(
      /^(\ufffd{3}|.PNG|RIFF)/.test(start)
        ? "That photo is damaged, or too large for this browser to open. Take it again."
        : "That file is not an image. Choose a JPEG, PNG or WebP photo.",
    );
  }
}

/**
 * The photo, halved until it fits `LONGEST_SIDE`.
 * @param {ImageBitmap} bitmap
 */
async function shrink(bitmap) {
  let halvings = 0;
  while (Math.max(bitmap.width, bitmap.height) >> halvings > LONGEST_SIDE) halvings++;
  const photo = blank(bitmap.width >> halvings, bitmap.height >> halvings);
  if (Math.min(photo.width, photo.height) < SHORTEST_SIDE) {
    const fault = halvings ? "narrow to be a photo of cards" : `small: each side needs at least ${SHORTEST_SIDE} pixels`;
    throw new Error(`That image, ${bitmap.width} × ${bitmap.height}, is too ${fault}.`);
  }
  const [width, height] = [photo.width << halvings, photo.height << halvings];
  const context = canvas(TILE, TILE);
  for (let top = 0; top < height; top += TILE) {
    for (let left = 0; left < width; left += TILE) {
      context.fillRect(0, 0, TILE, TILE);
      context.drawImage(bitmap, -left, -top);
      /** @type {Pixels} */
      let tile = context.getImageData(0, 0, Math.min(TILE, width - left), Math.min(TILE, height - top));
      for (let done = 0; done < halvings; done++) tile = halve(tile);
      for (let y = 0; y < tile.height; y++) {
        const row = tile.data.subarray(4 * y * tile.width, 4 * (y + 1) * tile.width);
        photo.data.set(row, 4 * (((top >> halvings) + y) * photo.width + (left >> halvings)));
      }
    }
    // Keeps the page responsive during a large photo.
    await new Promise((resolve) => setTimeout(resolve));
  }
  return photo;
}

/**
 * Add the colour at (x, y) to `total`.
 * @param {Float64Array} total
 * @param {Pixels} pixels
 * @param {number} x
 * @param {number} y
 */
function addBilinear(total, { width, height, data }, x, y) {
  const inside = x >= 0 && x <= width && y >= 0 && y <= height;
  x = Math.min(Math.max(x - 0.5, 0), width - 1);
  y = Math.min(Math.max(y - 0.5, 0), height - 1);
  const left = Math.floor(x);
  const top = Math.floor(y);
  const right = left + 1 < width ? 4 : 0;
  const below = top + 1 < height ? 4 * width : 0;
  const across = x - left;
  const down = y - top;
  for (let channel = 0, at = 4 * (top * width + left); channel < 3; channel++, at++) {
    const upper = data[at] * (1 - across) + data[at + right] * across;
    const lower = data[at + below] * (1 - across) + data[at + below + right] * across;
    total[channel] += inside ? upper * (1 - down) + lower * down : OUTSIDE;
  }
}

export class Camera {
  /** @param {Pixels} photo */
  constructor(photo) {
    this.width = photo.width;
    this.height = photo.height;
    this.levels = [photo];
  }

  /** @param {number} halvings */
  level(halvings) {
    while (this.levels.length <= halvings) this.levels.push(halve(this.levels[this.levels.length - 1]));
    return this.levels[halvings];
  }

  /** The photo as a URL, small enough to keep across a reload. */
  preview() {
    const { width, height, data } = this.level(Math.max(this.width, this.height) > PREVIEW_SIDE ? 1 : 0);
    const context = canvas(width, height);
    context.putImageData(new ImageData(data, width, height), 0, 0);
    return context.canvas.toDataURL("image/jpeg", 0.85);
  }

  /**
   * Each 2x2 block of the patch as six bytes: four of brightness in reading order, then Cb and Cr.
   * @param {number[]} patch its corner and two steps, in 256ths of a photo pixel, then its size
   */
  cells([x, y, acrossX, acrossY, downX, downY, width, height]) {
    const stepSquared = Math.max(acrossX ** 2 + acrossY ** 2, downX ** 2 + downY ** 2);
    let halvings = 0;
    while ((512 << halvings) ** 2 <= stepSquared) halvings++;
    const pixels = this.level(halvings);
    const unit = 256 << halvings;
    const total = new Float64Array(3);
    const levels = [];
    for (let top = 0; top < height; top += 2) {
      for (let left = 0; left < width; left += 2) {
        let blueTint = 0;
        let redTint = 0;
        for (let corner = 0; corner < 4; corner++) {
          total.fill(0);
          for (const [across, down] of SUBSAMPLES) {
            const column = left + (corner & 1) + across;
            const row = top + (corner >> 1) + down;
            const photoX = x + column * acrossX + row * downX;
            const photoY = y + column * acrossY + row * downY;
            addBilinear(total, pixels, photoX / unit, photoY / unit);
          }
          const [red, green, blue] = [total[0] / 4, total[1] / 4, total[2] / 4];
          const luma = 0.299 * red + 0.587 * green + 0.114 * blue;
          levels.push(luma);
          blueTint += 0.564 * (blue - luma);
          redTint += 0.713 * (red - luma);
        }
        levels.push(128 + blueTint / 4, 128 + redTint / 4);
      }
    }
    return levels.map((level) => Math.min(Math.floor(level + 0.5), 255));
  }

  /**
   * The body of one upload.
   * @param {number[][]} patches
   */
  cut(patches) {
    return Uint8Array.from(patches.flatMap((patch) => this.cells(patch)));
  }
}

export function checkCanvas() {
  if (!canvasIsHonest()) {
    throw new Error(
      "This browser blocks or scrambles the canvas, so the page cannot see the photo. " +
        "Allow canvas access for this page (it is under fingerprinting protection), or use another browser.",
    );
  }
}

/** @param {Blob} file */
export async function openPhoto(file) {
  checkCanvas();
  const bitmap = await decode(file);
  try {
    return new Camera(await shrink(bitmap));
  } finally {
    bitmap.close();
  }
}
