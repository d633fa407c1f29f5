// Sheets of fields, and sheets of choices.
import { button, h } from "../dom.js";
import { recall, remember } from "../memory.js";
import { question } from "../sheets.js";

/** @typedef {import("../dom.js").Part} Part */
/** @typedef {Record<string, string>} Values by each field's label */
/**
 * One that starts as a list is a choice among it.
 * @typedef {(label: string, start: string | string[], kind?: "text" | "decimal" | "textarea") => HTMLElement} Field
 */

/**
 * A sheet of labelled fields. What is typed outlasts a refusal, a dismissal and a reload.
 * @param {string} title
 * @param {string} verb
 * @param {(field: Field) => Part} layout
 * @param {(values: Values) => Promise<unknown>} submit
 * @param {{last?: Values, onChange?: (values: Values, field: Field) => void}} options `last` replaces the starts
 */
export function form(title, verb, layout, submit, { last, onChange } = {}) {
  /** @type {Values} */
  const values = { ...last, ...recall(title) };
  /** @type {Field} */
  const field = (label, start, kind = "decimal") => {
    const isChoice = Array.isArray(start);
    const attributes = { "aria-label": label, inputmode: kind === "decimal" ? kind : null, autocapitalize: "words" };
    const input = /** @type {HTMLInputElement} */ (
      isChoice ? h("select", attributes, start.map((value) => h("option", { value }, value))) : h(kind === "textarea" ? kind : "input", attributes)
    );
    if (!isChoice) input.value = values[label] ?? start;
    else if (start.includes(values[label])) input.value = values[label];
    values[label] = input.value;
    input.oninput = () => {
      values[label] = input.value;
      remember(title, values);
      onChange?.(values, field);
    };
    return h("label.holdem-field", h("small.muted", label), input);
  };
  return question(title, (close) => {
    const fields = layout(field);
    onChange?.(values, field);
    return [fields, button(verb, () => submit(values).then(() => (remember(title), close(null))), "primary")];
  });
}

/**
 * A sheet of choices, which closes when one is made.
 * @param {string} title
 * @param {(false | undefined | [string, () => unknown])[]} choices
 * @param {Part} [footer]
 */
export async function menu(title, choices, footer) {
  /** @type {(() => unknown) | null} */
  const chosen = await question(title, (answer) => [choices.map((choice) => choice && button(choice[0], () => answer(choice[1]))), footer]);
  await chosen?.();
}
