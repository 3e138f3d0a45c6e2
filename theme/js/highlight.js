/** Python in the colours that Quarto gives it, for code that Quarto never saw. */

import { book } from "./book.js";
import { h } from "./dom.js";

const KEYWORDS =
  "and as assert break class continue def del elif else except False finally for from if import in is " +
  "lambda None not or pass raise return True try while with yield";
const TOKEN = new RegExp(
  [
    /(?<co>#.*)/.source,
    /(?<st>"""[^]*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')/.source,
    `(?<gap>\\b${book.blank}\\b)`,
    /(?<dv>\b\d[\d_.]*)/.source,
    `(?<kw>\\b(?:${KEYWORDS.replaceAll(" ", "|")})\\b)`,
    /\w+|[^]/.source,
  ].join("|"),
  "g",
);

/**
 * @param {string} code
 * @returns {HTMLElement[]} one element a line
 */
export function highlightedLines(code) {
  const newLine = () => h("span", { class: "line" });
  const lines = [newLine()];
  for (const { 0: token, groups = {} } of code.matchAll(TOKEN)) {
    const kind = Object.keys(groups).find((name) => groups[name]);
    token.split("\n").forEach((text, index) => {
      if (index) lines.push(newLine());
      lines[lines.length - 1].append(kind ? h("span", { class: kind }, text) : text);
    });
  }
  lines.forEach((line) => line.normalize());
  return lines;
}
