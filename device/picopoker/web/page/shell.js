// What fills the screen: the chosen game's view, or a scene (reading, correcting, teaching) over it.
import { boardState, update, watch } from "./board.js";
import { button, byId, closeSheets, fill, h, iconButton, settle, tip, toast } from "./dom.js";
import { stopShow } from "./show.js";

/** @typedef {import("./dom.js").Part} Part */
/** @typedef {{name: string, title: string, render: (view: any, fresh: boolean) => Part}} GameView */
/**
 * @typedef {object} Scene
 * @property {(title: string, ...parts: Part[]) => void} show does nothing once the scene is over
 * @property {() => boolean} isOpen
 * @property {() => void} close
 */

const GAME_ORDER = ["classic", "balatro", "holdem"];

const main = byId("main");
/** @type {Map<string, GameView>} */
const games = new Map();
/** @type {Scene | null} */
let scene = null;
let drawn = { game: "", revision: -1 };
let warned = "";

/** @param {GameView} game */
export function registerGame(game) {
  games.set(game.name, game);
}

export function inScene() {
  return Boolean(scene);
}

/** @param {GameView} game */
function gameTab({ name, title }) {
  const chosen = name === boardState().game;
  return button([title, { "aria-pressed": chosen }], () => chosen || update("/game", { game: name }));
}

export function redraw() {
  if (scene) return;
  const { game, view, revision } = boardState();
  const fresh = game === drawn.game && revision !== drawn.revision;
  if (fresh) settle();
  drawn = { game, revision };
  stopShow();
  fill(byId("games"), GAME_ORDER.flatMap((name) => games.get(name) ?? []).map(gameTab));
  fill(main, games.get(game)?.render(view, fresh));
}

/**
 * Cover the game until the scene is closed, by its owner, by the player or by the next scene.
 * @param {() => void} [onClose]
 * @returns {Scene}
 */
export function openScene(onClose) {
  closeSheets();
  stopShow();
  /** @type {Scene} */
  const opened = {
    isOpen: () => scene === opened,
    show(title, ...parts) {
      if (scene !== opened) return;
      fill(main, h("div.row", iconButton("back", "Back", opened.close), h("h2.grow", title)), parts);
      main.focus({ preventScroll: true });
      scrollTo(0, 0);
      settle();
    },
    close() {
      if (scene !== opened) return;
      scene = null;
      document.body.classList.remove("scene");
      onClose?.();
      closeSheets();
      redraw();
      scrollTo(0, 0);
      settle();
    },
  };
  scene = opened;
  document.body.classList.add("scene");
  // So that the phone's Back gesture leaves the scene and not the page.
  if (!history.state) history.pushState("scene", "");
  return opened;
}

addEventListener("popstate", () => scene?.close());

watch(({ game, revision, warnings }) => {
  const warning = warnings.join(" · ");
  if (warning !== warned) tip("warnings", warning && `The board says: ${warning}`);
  warned = warning;
  if (scene && game !== drawn.game) {
    scene.close();
    toast("The board has changed to another game.");
  } else if (game !== drawn.game || revision !== drawn.revision) {
    redraw();
  }
});
