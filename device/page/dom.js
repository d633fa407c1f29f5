// Elements, buttons and messages. Strings only ever become text nodes.

/** @typedef {Node | string | number | boolean | null | undefined | object} Part */

const DOUBLE_TAP_MS = 300;
let settling = 0;
/** @type {Map<string, HTMLElement>} */
const notices = new Map();

/** The second half of a double tap must not press whatever has just appeared under the finger. */
export function settle() {
  document.body.classList.add("settling");
  clearTimeout(settling);
  settling = setTimeout(() => document.body.classList.remove("settling"), DOUBLE_TAP_MS);
}

/** @param {number} ms */
export function pause(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

export function isSettling() {
  return document.body.classList.contains("settling");
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Part[]} parts children, lists of children, or plain objects of attributes and listeners
 */
function add(element, parts) {
  for (const part of parts) {
    if (Array.isArray(part)) add(element, part);
    else if (part instanceof Node) element.append(part);
    else if (typeof part === "string" || typeof part === "number") element.append(String(part));
    else if (part) {
      for (const [name, value] of Object.entries(part)) {
        if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
        else if (value === false ? name.startsWith("aria-") : value !== null && value !== undefined) {
          element.setAttribute(name, value);
        }
      }
    }
  }
  return element;
}

/**
 * @param {string} spec a tag and its classes, as in "div.panel.row"
 * @param {Part[]} parts
 */
export function h(spec, ...parts) {
  const [tag, ...classes] = spec.split(".");
  return add(document.createElement(tag), [{ class: classes.join(" ") || null }, parts]);
}

/**
 * @param {string} tag
 * @param {Part[]} parts
 */
export function svg(tag, ...parts) {
  return add(document.createElementNS("http://www.w3.org/2000/svg", tag), parts);
}

/** Nothing is said twice at once: an alert on the screen comes before a toast, and a toast before a notice. */
function dropEchoes() {
  /** @type {(node: Element, others: string) => boolean} */
  const isEcho = (node, others) => [...document.querySelectorAll(others)].some((one) => one.textContent?.includes(node.textContent ?? ""));
  const passing = document.querySelector("body > .toast");
  if (passing && isEcho(passing, "main [role=alert]")) passing.remove();
  for (const [topic, said] of notices) if (isEcho(said, "[role=alert]:not(#notices, #notices *)")) notice(topic);
}

/**
 * @param {Element} element
 * @param {Part[]} parts
 */
export function fill(element, ...parts) {
  const focused = element.contains(document.activeElement) && document.activeElement?.textContent;
  element.replaceChildren();
  add(element, parts);
  if (element.querySelector("[role=alert]")) dropEchoes();
  // Keyboard and screen-reader users keep their place across a redraw.
  if (focused) {
    const twin = [...element.querySelectorAll("button")].find((node) => node.textContent === focused);
    twin?.focus({ preventScroll: true });
  }
}

/**
 * Scroll just enough to show `node` clear of the dock, once the render that made it has returned.
 * @param {Element} node
 */
export function reveal(node) {
  // The dock is measured after the first frame's callbacks.
  requestAnimationFrame(() => requestAnimationFrame(() => node.scrollIntoView({ block: "nearest" })));
}

/** @param {string} id an element of index.html */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} name a shape of index.html: a suit, a court rank, or a word for a line drawing */
export function icon(name) {
  const attributes = { viewBox: "0 0 24 24", class: name.length > 1 ? "icon" : "pip", "aria-hidden": true };
  return svg("svg", attributes, svg("use", { href: `#icon-${name}` }));
}

/** @param {string} text */
export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * The board words its errors for a terminal; here they are sentences.
 * @param {unknown} error
 */
export function sentence(error) {
  const text = error instanceof Error ? error.message : String(error);
  return capital(text) + (/[.!?]$/.test(text) ? "" : ".");
}

/** @param {string} text */
export function toast(text) {
  document.querySelector(".toast")?.remove();
  const node = h("div.toast", { role: "alert" }, text);
  // An open sheet covers everything outside it.
  ([...document.querySelectorAll("dialog[open]")].pop() ?? document.body).append(node);
  dropEchoes();
  setTimeout(() => node.remove(), 3000 + 40 * text.length);
}

/**
 * @param {Part} label
 * @param {() => unknown} onTap further taps are ignored until it has finished
 * @param {string} kinds
 */
export function button(label, onTap, kinds = "") {
  const node = /** @type {HTMLButtonElement} */ (h("button", { type: "button", class: kinds || null }, label));
  node.onclick = async () => {
    if (node.hasAttribute("aria-busy")) return;
    node.setAttribute("aria-busy", "true");
    try {
      await onTap();
    } catch (error) {
      toast(sentence(error));
    }
    node.removeAttribute("aria-busy");
  };
  return node;
}

/**
 * @param {string} name
 * @param {string} label
 * @param {() => unknown} onTap
 */
export function iconButton(name, label, onTap) {
  return button([icon(name), { "aria-label": label }], onTap, "quiet round");
}

/**
 * A message that stays above the game until it is replaced, or cleared by giving no parts.
 * @param {string} topic
 * @param {Part[]} parts
 */
export function notice(topic, ...parts) {
  const node = h("div.notice.row", parts);
  if (notices.get(topic)?.textContent === node.textContent) return;
  notices.get(topic)?.remove();
  notices.delete(topic);
  if (!node.firstChild) return;
  notices.set(topic, byId("notices").appendChild(node));
  dropEchoes();
}

/**
 * A notice that the player can put away. Empty text clears it.
 * @param {string} topic
 * @param {string} text
 * @param {Part[]} actions
 */
export function tip(topic, text, ...actions) {
  const dismiss = iconButton("close", "Dismiss", () => notice(topic));
  notice(topic, text !== "" && [h("span.grow", text), actions, dismiss]);
}
