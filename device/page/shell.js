// What fills the screen: the chosen game's view, or a scene (reading, choosing, teaching) over it.
import { boardState, update, watch } from "./board.js";
import { button, byId, capital, fill, h, iconButton, notice, settle, tip, toast } from "./dom.js";
import { closeLayer, lowestLayer, openLayer, syncHistory } from "./layers.js";
import { recall, remember } from "./memory.js";
import { stopShow } from "./show.js";

/** @typedef {import("./dom.js").Part} Part */
/**
 * @typedef {object} GameView
 * @property {string} name the board's name for the game
 * @property {string} title
 * @property {number} place of its tab
 * @property {(view: any, fresh: boolean) => Part} render `fresh` after a move, or when a new show begins
 * @property {(live: any) => void} [onLive] called with every state, after any render
 * @property {(view: any, live: any) => boolean} [isEager] whether the board is about to move by itself
 * @property {(view: any) => Part} [settings] its part of the settings sheet
 * @property {() => import("./capture.js").Asking} [watched] the request that takes a watched frame for correcting,
 *   if not that of the screen's Gallery button
 */
/**
 * @typedef {object} Scene
 * @property {(title: string, ...parts: Part[]) => void} show does nothing once the scene is over
 * @property {(name: string, work: unknown) => void} keep after a reload, `onResume(name)` gets this work
 * @property {() => boolean} isOpen
 * @property {() => void} close
 */

const LAST_PLACE = 99;

const main = byId("main");
const tabs = byId("games");
/** @type {Map<string, GameView>} */
const games = new Map();
/** @type {Map<string, (work: any) => unknown>} */
const resumers = new Map();
/** @type {{game: string, revision: number, view: string, show?: number} | undefined} */
let drawn;
/** @type {GameView["render"]} */
let renderPlain;
let replacing = false;
let warned = "";

/** @param {GameView} game */
export function registerGame(game) {
  games.set(game.name, game);
}

/** @param {GameView["render"]} render for games that register nothing */
export function registerPlainView(render) {
  renderPlain = render;
}

/**
 * @param {string} name
 * @returns {GameView}
 */
function gameNamed(name) {
  return games.get(name) ?? { name, title: capital(name), place: LAST_PLACE, render: renderPlain };
}

export function currentGame() {
  return gameNamed(boardState().game);
}

/**
 * @param {string} name
 * @param {(work: any) => unknown} reopen opens the scene again, with the work that it kept
 */
export function onResume(name, reopen) {
  resumers.set(name, reopen);
}

export function inScene() {
  return Boolean(lowestLayer("scene"));
}

/** @param {GameView} game */
function gameTab({ name, title }) {
  const chosen = name === boardState().game;
  return button([title, { "aria-pressed": chosen }], () => chosen || update("/game", { game: name }));
}

function gameTabs() {
  // The page's build lists the board's games, which spares every state from doing so.
  const names = new Set([...(tabs.dataset.games ?? "").split(" "), boardState().game]);
  return [...names].map(gameNamed).sort((a, b) => a.place - b.place).map(gameTab);
}

function moment() {
  const { game, revision, view, show, watch } = boardState();
  // A game's instructions differ while the table is watched.
  return { game, revision, view: JSON.stringify([view, !watch]), show: show?.id };
}

// The dock's height varies with the game and the text size, and what is scrolled to must clear it.
const dockWatcher = new ResizeObserver(([{ target }]) => {
  if (target.isConnected) document.documentElement.style.setProperty("--dock", `${target.clientHeight}px`);
});
new MutationObserver(() => {
  dockWatcher.disconnect();
  const dock = main.querySelector(".dock");
  if (dock) dockWatcher.observe(dock);
}).observe(main, { childList: true });

export function redraw() {
  if (inScene()) return;
  const { view, live, showing } = boardState();
  const [before, now] = [drawn, moment()];
  const moved = now.revision !== before?.revision;
  const fresh = now.game === before?.game && (moved || (showing && now.show !== before.show));
  if (fresh) settle();
  drawn = now;
  stopShow();
  fill(tabs, gameTabs());
  try {
    fill(main, currentGame().render(view, fresh));
  } catch (error) {
    // The board may have been updated under an open page. The last screen's buttons must not stay.
    fill(main, h("p.notice", "This page cannot show the board's game."), button("Reload", () => location.reload()));
    throw error;
  }
  currentGame().onLive?.(live);
}

/**
 * Cover the game until the scene is closed: by its owner, by Back or by the next scene.
 * @param {() => void} [onClose]
 * @param {boolean} [follows] it watches the board's state, so polling goes on
 * @returns {Scene}
 */
export function openScene(onClose, follows) {
  replacing = true;
  closeLayer(lowestLayer());
  replacing = false;
  stopShow();
  notice("link");
  /** @type {import("./layers.js").Layer} */
  const layer = {
    kind: "scene",
    follows,
    onClose() {
      remember("scene");
      onClose?.();
      if (replacing || inScene()) return;
      document.body.classList.remove("scene");
      redraw();
      scrollTo(0, 0);
      settle();
    },
  };
  /** @type {Scene} */
  const scene = {
    isOpen: () => lowestLayer("scene") === layer,
    close: () => closeLayer(layer),
    keep(name, work) {
      if (scene.isOpen()) remember("scene", { game: boardState().game, name, work });
    },
    show(title, ...parts) {
      if (!scene.isOpen()) return;
      fill(main, h("div.row.title", iconButton("back", "Back", scene.close), h("h2.grow", title)), parts);
      main.focus({ preventScroll: true });
      scrollTo(0, 0);
      settle();
    },
  };
  openLayer(layer);
  document.body.classList.add("scene");
  return scene;
}

export function sayGameChanged() {
  toast("The board has changed to another game.");
}

async function start() {
  const kept = recall("scene");
  remember("scene");
  redraw();
  if (kept?.game === boardState().game) await resumers.get(kept.name)?.(kept.work);
  else if (kept) sayGameChanged();
  syncHistory();
}

watch(({ warnings, showing, live }) => {
  const warning = warnings.join(" · ");
  if (warning !== warned) tip("warnings", warning && `The board says: ${warning}`);
  warned = warning;
  if (!drawn) return start();
  const now = moment();
  if (now.game !== drawn.game && inScene()) {
    closeLayer(lowestLayer());
    sayGameChanged();
  } else if (now.game !== drawn.game || now.revision !== drawn.revision || now.view !== drawn.view) redraw();
  else if (showing && now.show !== drawn.show) redraw();
  else if (!inScene()) currentGame().onLive?.(live);
});
