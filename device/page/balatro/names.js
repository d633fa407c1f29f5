// What each joker, consumable, voucher, tag, boss, deck and stake is. The build puts the board's tables here.
const ROWS = ["rows of balatro/jokers.txt", "rows of balatro/items.txt"]
  .flatMap((table) => table.split("\n"))
  .map((row) => row.split("|"));

/**
 * A joker's kind is its rarity.
 * @param {string} name
 */
export function about(name) {
  const [, kind = "", text = ""] = ROWS.find((row) => row[0] === name) ?? [];
  return { kind, text };
}

/** @param {string} kind */
export function namesOf(kind) {
  return ROWS.filter((row) => row[1] === kind).map((row) => row[0]);
}
