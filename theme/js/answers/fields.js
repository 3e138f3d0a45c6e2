/** The inputs of one block, and how what is in them reads as one answer. */

import { book, say } from "../book.js";
import { all, h, plainText } from "../dom.js";

const LONGEST_ANSWER = 5000;
const TYPED = { autocomplete: "off", maxlength: LONGEST_ANSWER };

/**
 * @typedef {object} Field
 * @property {() => string} read
 * @property {(value: string) => void} write
 * @property {(locked: boolean) => void} lock
 * @property {() => void} focus
 * @property {() => string} describe its part of the answer, for the teacher
 * @property {boolean} [scratch] working that is saved, but is no part of the answer
 */

/**
 * @param {HTMLInputElement | HTMLTextAreaElement} input
 * @param {(text: string) => string} [describe]
 * @returns {Field}
 */
function textField(input, describe = (text) => text) {
  return {
    read: () => input.value,
    write: (value) => (input.value = value),
    lock: (locked) => (input.readOnly = locked),
    focus: () => input.focus(),
    describe: () => input.value.trim() && describe(input.value.trim()),
  };
}

/**
 * @param {HTMLInputElement[]} inputs radio buttons, or one tick box
 * @returns {Field}
 */
function choiceField(inputs) {
  const read = () => inputs.find((input) => input.checked)?.value ?? "";
  return {
    read,
    write: (value) => inputs.forEach((input) => (input.checked = input.value === value)),
    lock: (locked) => inputs.forEach((input) => (input.disabled = locked)),
    focus: () => inputs[0].focus(),
    describe: read,
  };
}

/** @param {HTMLTableCellElement} cell */
const columnName = (cell) => plainText(cell.closest("table")?.tHead?.rows[0].cells[cell.cellIndex]);

/**
 * The row and column that a table's cell stands in. A table folded in two repeats its first column.
 * @param {HTMLTableCellElement} cell
 */
function cellName(cell) {
  const before = [.../** @type {HTMLTableRowElement} */ (cell.parentElement).cells].slice(0, cell.cellIndex);
  const row = before.findLast((other) => columnName(other) === columnName(before[0]));
  return [plainText(row?.querySelector("strong") ?? row), columnName(cell)].filter(Boolean).join(" · ");
}

/**
 * The words just before a blank, back to the blank before it.
 * @param {HTMLElement} blank
 */
function leadIn(blank) {
  const range = document.createRange();
  range.selectNodeContents(blank.closest("p, li, div") ?? blank);
  range.setEndBefore(blank);
  const before = h("span", null, range.cloneContents());
  all(before, ".blank").forEach((earlier) => earlier.replaceWith("\0"));
  return (plainText(before).split("\0").at(-1) ?? "").trim();
}

/**
 * @param {HTMLElement} blank
 * @param {number} index
 */
function blankField(blank, index) {
  const cell = blank.closest("td");
  const name = (cell ? cellName(cell) : leadIn(blank)) || say("answer.blank", { number: index + 1 });
  const attributes = { ...TYPED, "aria-label": name, style: `--size: ${Number(blank.dataset.size) || 8}` };
  const input = cell ? h("textarea", { ...attributes, rows: 1 }) : h("input", { ...attributes, type: "text" });
  blank.append(input);
  if (cell) cell.dataset.column = columnName(cell);
  return textField(input, (text) => say("answer.filled", { lead: name, text }));
}

/**
 * An empty cell of an exercise's table, to work in as on paper.
 * @param {HTMLTableCellElement} cell
 * @param {string[]} options the marks to pick from, which a keyboard may not have
 * @returns {Field}
 */
function scratchField(cell, options) {
  const attributes = { class: "scratch", autocomplete: "off", "aria-label": cellName(cell) };
  const input = options.length
    ? h("select", attributes, ["", ...options].map((option) => h("option", null, option)))
    : h("input", { ...attributes, type: "text", maxlength: 20 });
  cell.append(input);
  return {
    read: () => input.value,
    write: (value) => (input.value = value),
    lock: (locked) => (input.disabled = locked),
    focus: () => input.focus(),
    describe: () => "",
    scratch: true,
  };
}

/**
 * Put a block's inputs in it.
 * @param {HTMLElement} block
 * @param {string} kind
 * @param {string} title
 * @returns {Field[]}
 */
export function addFields(block, kind, title) {
  const { choices, lines } = block.dataset;
  if (book.blocks[kind].input === "tick") {
    const box = h("input", { type: "checkbox", value: say("answer.ticked"), autocomplete: "off" });
    block.append(h("label", { class: "choice" }, box, h("span", null, say("answer.tick"))));
    return [choiceField([box])];
  }
  if (choices) {
    const radio = { type: "radio", name: `choice-${block.id}`, autocomplete: "off" };
    const inputs = choices.split("|").map((choice) => h("input", { ...radio, value: choice.trim() }));
    const labels = inputs.map((input) => h("label", { class: "choice" }, input, h("span", null, input.value)));
    block.append(h("div", { class: "choices", role: "radiogroup", "aria-label": title }, labels));
    return [choiceField(inputs)];
  }
  const blanks = all(block, ".blank").filter((blank) => blank.closest(".block") === block);
  const fields = blanks.map(blankField);
  if (lines || !blanks.length) {
    const style = `--lines: ${Math.max(Number(lines) || 0, 2)}`;
    const ruled = h("textarea", { ...TYPED, class: "ruled", "aria-label": say("answer.mine", { title }), style });
    block.append(ruled);
    fields.push(textField(ruled));
  }
  if (kind === "exercise") {
    const options = all(block, ".option").map(plainText);
    const empty = [...block.querySelectorAll("td")].filter((cell) => !cell.children.length && !plainText(cell));
    fields.push(...empty.map((cell) => scratchField(cell, options)));
  }
  return fields;
}
