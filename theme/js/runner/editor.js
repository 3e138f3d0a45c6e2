/** A plain text area over a coloured copy of its text, so that typing, undo and Hangul input are the browser's own. */

import { fill, h } from "../dom.js";
import { highlightedLines } from "../highlight.js";

const LONGEST_CODE = 20000;

/**
 * @param {string} label
 * @param {{edited: (code: string) => void, run: () => void}} on
 */
export function editor(label, on) {
  const coloured = h("code");
  const typing = { spellcheck: "false", autocapitalize: "off", autocomplete: "off", autocorrect: "off" };
  const input = h("textarea", { ...typing, "aria-label": label, wrap: "off", maxlength: LONGEST_CODE });
  const paint = () => {
    fill(coloured, highlightedLines(input.value));
    input.scrollTo(0, 0);
  };
  input.addEventListener("input", () => {
    paint();
    on.edited(input.value);
  });
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    if (event.ctrlKey || event.metaKey) return on.run();
    const line = input.value.slice(0, input.selectionStart).split("\n").at(-1) ?? "";
    const indent = line.slice(0, line.length - line.trimStart().length) + (line.trimEnd().endsWith(":") ? "    " : "");
    // The only way to insert text that undo can take back.
    document.execCommand("insertText", false, `\n${indent}`);
  });
  return {
    element: h("div", { class: "editor" }, h("div", null, h("pre", { "aria-hidden": true }, coloured), input)),
    read: () => input.value,
    /** @param {string} code */
    write(code) {
      input.value = code;
      paint();
    },
    /** @param {string} text */
    select(text) {
      const start = input.value.indexOf(text);
      input.focus();
      input.setSelectionRange(start, start + text.length);
    },
  };
}
