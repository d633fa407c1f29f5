// A picture for each thing, found from its name, so that a new one needs nothing here.
import { about, namesOf } from "./names.js";
import { h, svg } from "../dom.js";

// The first of these that is part of a name gives its picture.
const EMBLEMS = `Duo👯 Trio🔱 Family👪 Order📜 Tribe🏕️ Half🌓 Banner🚩 Summit🏔️ Abstract🎨 Bull🐂 Splash💦 Greedy♦️ Lusty♥️
  Wrathful♠️ Gluttonous♣️ Fibonacci🐚 Even⚖️ Odd🎩 Scholar🎓 Walkie📻 Scary👹 Smiley🙂 Photo📷 Chad🗳️ Hack🎤 Sock🎭 Stencil✂️
  Fingers🖖 Mime🤐 Credit💳 Dagger🗡️ Marble🏛️ Loyalty🎟️ Crystal🔮 Ball🎱 Misprint🖨️ Dusk🌆 Fist✊ Chaos🤡 Steel🔩 Delayed⏳
  Pareidolia👀 Michel🍌 Business📇 Supernova💥 Ride🚌 Space🚀 Egg🥚 Burglar🥷 Blackboard🖤 Runner🏃 Ice🍦 DNA🧬 Sixth👁️
  Constellation🌌 Hiker🥾 Faceless😶 Superposition⚛️ List📝 Cavendish🍌 Sharp🦈 Madness🌀 Square🔲 Seance🕯️ Riff👥 Vampire🧛
  Shortcut🪜 Hologram💿 Vagabond🎒 Baron🏰 Cloud☁️ Rocket🚀 Obelisk🗼 Midas👑 Luchador🤼 Gift🎁 Turtle🐢 Erosion🏜️ Parking🅿️
  Mail✉️ Shoot🏹 Moon🌙 Hallucination🍄 Teller🔮 Juggle🤹 Drunkard🍺 Stone🪨 Ticket🎫 Golden🪙 Cat🐱 Baseball⚾ Cola🥤 Trading🎴
  Flash⚡ Popcorn🍿 Trousers👖 Ancient🏺 Ramen🍜 Seltzer🍾 Castle🏯 Campfire🔥 Bones💀 Acrobat🤸 Swash⚔️ Troubadour🪕
  Certificate📜 Smeared🖌️ Throwback📼 Gem💎 Blood🩸 Arrow🏹 Onyx⚫ Glass🥂 Showman🎪 Flower🌷 Blueprint📐 Wee🐜 Merry🥳 Oops🎲
  Idol🗿 Seeing👓 Matador💃 Road🛣️ Stunt🏍️ Invisible👻 Brain🧠 Satellite🛰️ Driver🚗 Carto🗺️ Astro🔭 Burnt🧯 Boot👢
  Fool🃏 Magician🪄 Priestess📖 Empress👸 Emperor🤴 Hierophant🗝️ Lovers💞 Chariot🐎 Justice⚖️ Hermit🏮 Wheel🎡 Strength🦁
  Hanged🙃 Death💀 Temperance🍶 Devil😈 Tower🗼 Star⭐ Sun☀️ Judgement📯 World🌍
  Arcana🔮 Celestial🪐 Standard🎴 Buffoon🤡 Spectral👻`.split(/\s+/).map((pair) => pair.split(/\b(?=\W)/));
/** @type {Record<string, string>} */
const KIND_EMBLEMS = { spectral: "🌀", voucher: "🎟️", tag: "🏷️" };

/**
 * Neighbours in a table get colours that are far apart.
 * @param {string} name
 */
export function hueOf(name) {
  return 67 * namesOf(about(name).kind).indexOf(name);
}

function jester() {
  return svg(
    "svg",
    { viewBox: "0 0 24 24" },
    svg("path", { fill: "#fde8d0", d: "M6 12h12v5a6 6 0 0 1-12 0z" }),
    svg("path", { fill: "currentColor", d: "M6 14Q5 8 1 10q2-7 8-2 0-5 3-7 3 2 3 7 6-5 8 2-4-2-5 4z" }),
    svg("path", { fill: "#802", d: "M8.5 18.5h7q-3.5 5-7 0M9 15h1.5v2H9m4.5-2H15v2h-1.5" }),
  );
}

/** @param {import("./view.js").Thing} thing */
export function artOf({ kind, name }) {
  if (kind === "planet") return h("i.bal-planet");
  const emblem = name === "?" ? name : (EMBLEMS.find(([word]) => name.includes(word))?.[1] ?? KIND_EMBLEMS[kind]);
  return h("i.bal-art", { "aria-hidden": true }, emblem ?? jester());
}

/**
 * A blind's or a stake's chip, or a deck's back.
 * @param {string} name
 */
export function tokenOf(name) {
  const { kind } = about(name);
  const word = name.split(" ")[0];
  const named = { Small: "#27c", Big: "#d92", Red: "#c33", Blue: "#27c", Yellow: "#db2", Black: "#333" }[word];
  const colour = named ?? (namesOf("stake").includes(name.replace("Deck", "Stake")) ? word : `hsl(${hueOf(name)} 55% 45%)`);
  return h(kind === "deck" ? "i.bal-back" : "i.bal-chip", { style: `--tint:${colour}` });
}
