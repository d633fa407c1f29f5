// Frames from a network camera that serves snapshots.
import { h } from "../dom.js";

const TIMEOUT_MS = 4000;
const MOST_BYTES = 8e6;
const SILENT = "The camera does not answer. Check its power, its Wi-Fi and its address.";
const FORBIDS = "The camera answers, but forbids this page to read it (CORS). Check the address's path.";
const NO_PICTURE = "The camera's answer is no picture. Give the address of one snapshot.";
/** @type {RequestInit} */
const BARE = { credentials: "omit", cache: "no-store", referrerPolicy: "no-referrer" };

/**
 * Whether anything answers, though the page may not read it. Such a request always follows redirects, so it is made
 * from a frame whose policy keeps it to the camera.
 * @param {string} url
 * @param {AbortSignal} signal
 */
async function answers(url, signal) {
  const frame = /** @type {HTMLIFrameElement} */ (document.body.appendChild(h("iframe", { hidden: true })));
  const inside = /** @type {Window} */ (frame.contentWindow);
  inside.document.head.append(h("meta", { "http-equiv": "Content-Security-Policy", content: `connect-src ${new URL(url).origin}` }));
  const answer = await inside.fetch(url, { ...BARE, mode: "no-cors", signal }).catch(() => null);
  frame.remove();
  return Boolean(answer);
}

/** @param {Response} response */
async function bodyOf({ body }) {
  const reader = body?.getReader();
  const parts = [];
  for (let size = 0, part; (part = (await reader?.read())?.value); ) {
    if ((size += part.length) > MOST_BYTES) return null;
    parts.push(part);
  }
  return new Blob(parts);
}

/** @param {string} url */
export async function snapshot(url) {
  const request = new AbortController();
  const { signal } = request;
  const timer = setTimeout(() => request.abort(), TIMEOUT_MS);
  try {
    const response = await fetch(url, { ...BARE, redirect: "manual", signal }).catch(() => null);
    if (!response) throw new Error((await answers(url, signal)) ? FORBIDS : SILENT);
    if (!response.ok) throw new Error(`The camera answers with ${response.status ? "error " + response.status : "a redirect"}. Check its address.`);
    // A video stream never ends.
    if (response.headers.get("Content-Type")?.startsWith("multipart")) throw new Error(NO_PICTURE);
    const body = await bodyOf(response).catch(() => Promise.reject(new Error(SILENT)));
    if (!body) throw new Error(`The camera's picture is over ${MOST_BYTES / 1e6} MB.`);
    return await createImageBitmap(body).catch(() => Promise.reject(new Error(NO_PICTURE)));
  } finally {
    clearTimeout(timer);
    request.abort();
  }
}

/**
 * @param {string} url
 * @returns {AsyncGenerator<import("./frames.js").Frame>}
 */
export const networkFrames = async function* (url) {
  for (;;) {
    // One lost answer is ordinary on Wi-Fi.
    const image = await snapshot(url).catch(() => snapshot(url));
    try {
      yield { image, width: image.width, height: image.height };
    } finally {
      image.close();
    }
  }
};
