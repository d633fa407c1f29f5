// Amounts as people write them. The board's are whole numbers, of hundredths where a table has decimals.
import { boardState } from "../board.js";

/** @typedef {{currency: string, decimals: number}} Units */

/** @type {Units} */
export const PLAIN = { currency: "", decimals: 0 };
const ZEROS = { "": 0, k: 3, m: 6 };
const SIGN = /\p{Sc}/u;
// One kind of mark between thousands, then any decimals after another.
const GROUPED = /^([1-9]\d{0,2}([.,' ])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d*))?$/;

/** @returns {Units} */
export function moneyUnits() {
  const { currency = "$", decimals = 0 } = boardState().view;
  return { currency, decimals };
}

/** A tournament's chips are not money. */
export const chipUnits = () => (boardState().view.entry ? PLAIN : moneyUnits());

/** @param {number} amount */
export function written(amount, { currency, decimals } = chipUnits()) {
  const digits = (Math.abs(amount) / 10 ** decimals).toLocaleString("en", { minimumFractionDigits: decimals });
  return `${amount < 0 ? "−" : ""}${currency}${/\p{L}$/u.test(currency) ? "\u00a0" : ""}${digits}`;
}

/** @param {number} amount */
export const signed = (amount, units = chipUnits()) => (amount > 0 ? "+" : "") + written(amount, units);

/** @param {number} amount */
export const unsigned = (amount) => written(amount, { ...chipUnits(), currency: "" });

/** @param {string} text */
export const signIn = (text) => text.match(SIGN)?.[0];

/**
 * The digits before and after the decimal mark, or nothing if they are no number.
 * @param {string} text
 */
function digitsOf(text) {
  const grouped = GROUPED.exec(text);
  if (grouped) return [grouped[1].replace(/\D/g, ""), grouped[3] ?? ""];
  return /\d/.test(text) ? /^(\d*)(?:[.,](\d*))?$/.exec(text)?.slice(1) : undefined;
}

/**
 * @param {string} typed such as 0,25 or €20 or 2.5k
 * @param {string} what names the amount in a refusal
 */
export function amountIn(typed, what = "The amount", { currency, decimals } = chipUnits()) {
  const text = typed.normalize("NFKC").trim();
  /** @param {string} reason */
  const refusal = (reason) => new Error(`${what}: “${text}” ${reason}`);
  if (!text) throw new Error(`${what} is missing`);
  const bare = text.toLowerCase().replace(currency.toLowerCase(), "");
  if (currency && signIn(bare) && !currency.includes(signIn(bare) ?? "")) throw refusal(`is not in ${currency}`);
  const [, number, suffix] = /^\s*(.*?)\s*([km]?)\s*$/.exec(bare.replace(SIGN, "").replace("’", "'")) ?? [];
  // A comma there means thousands to most people, but a point means them only to some.
  if ((suffix ? /^[1-9]\d{0,2}[.,]\d{3}$/ : /^[1-9]\d{0,2}\.\d{3}$/).test(number)) {
    throw refusal("could be read in two ways. Write it with no mark between thousands");
  }
  const [whole, fraction = ""] = digitsOf(number) ?? [];
  if (whole === undefined) throw refusal("is not an amount");
  const amount = Number(`0${whole}.${fraction}e${decimals + ZEROS[/** @type {keyof ZEROS} */ (suffix)]}`);
  if (!Number.isInteger(amount)) throw refusal(decimals ? "is finer than a hundredth" : "is not a whole number");
  return amount;
}
