/** The panel that shows where a value, a claim or a figure comes from. */

import { say, siteUrl } from "../book.js";
import { dialog } from "../dialog.js";
import { h } from "../dom.js";
import { highlightedLines } from "../highlight.js";

/**
 * The numbers in `code`, `data` and `uses` are positions in `ReviewData.shared`.
 * @typedef {{source: [string, number], code: number[], data: number[]}} Origin
 * @typedef {Origin & {kind: string, shown: string, value: string, meaning: string, uses: number[]}} Value
 * @typedef {{text: string, parts: Ground[]}} Ground
 * @typedef {Origin & {shown: string, predicate: string, holds: boolean, verdict: string, grounds: Ground, uses: number[]}} Claim
 * @typedef {object} ReviewData
 * @property {Record<string, Value>} values
 * @property {Record<string, Claim>} claims
 * @property {Record<string, Origin>} figures
 * @property {Record<string, string>} pages titles by path
 * @property {any[][]} shared
 */

const MISSING = say("review.missing");

/** @type {{box: HTMLDialogElement, opener: HTMLElement} | null} */
let current = null;

export function closePanel() {
  current?.opener.classList.remove("selected");
  current?.box.remove();
  current = null;
}

/**
 * Not modal, so that a reviewer can go from value to value with one click each.
 * @param {string} title
 * @param {HTMLElement} opener
 * @param {...import("../dom.js").Child} content
 */
function showPanel(title, opener, ...content) {
  closePanel();
  const box = dialog("review-panel", title, ...content);
  box.addEventListener("close", () => {
    closePanel();
    opener.focus();
  });
  opener.classList.add("selected");
  current = { box, opener };
  box.show();
  opener.scrollIntoView({ block: "nearest" });
  for (const line of box.querySelectorAll(".line.current")) {
    const code = /** @type {HTMLElement} */ (line.closest("pre"));
    code.scrollTop = /** @type {HTMLElement} */ (line).offsetTop - code.clientHeight / 2;
  }
}

addEventListener("keydown", ({ key }) => key === "Escape" && current?.box.close());

/** @param {[string, string | Node][]} rows */
const facts = (rows) => h("dl", null, rows.map(([name, fact]) => [h("dt", null, name), h("dd", null, fact)]));
const code = (/** @type {string} */ text) => h("code", null, text);

/**
 * @param {ReviewData} data
 * @param {Origin} origin
 */
function originParts({ shared }, { source, code: snippets, data: files }) {
  const listings = snippets.map((position, index) => {
    const [file, firstLine, text] = shared[position];
    const lines = highlightedLines(text);
    lines.forEach((line, offset) => (line.dataset.line = firstLine + offset));
    if (file === source[0]) lines[source[1] - firstLine]?.classList.add("current");
    const listing = h("pre", { class: "listing", tabindex: 0 }, h("code", null, lines));
    const name = text.match(/^\s*(?:def|class) (\w+)/m)?.[1];
    const summary = h("summary", null, code(`${file}:${firstLine}`), index > 0 && name && ` ${name}`);
    return h("details", { open: index === 0 }, summary, listing);
  });
  const checksums = files.map((position) => {
    const [file, sha256] = shared[position];
    return h("li", null, code(file), h("span", { class: "checksum" }, `SHA-256 ${sha256}`));
  });
  const [own, ...related] = listings;
  return [
    h("h3", null, say("review.code")),
    own ?? h("p", null, code(source.join(":"))),
    related.length > 0 && h("details", { class: "related" }, h("summary", null, say("review.related", { count: related.length })), related),
    h("h3", null, say("review.data")),
    checksums.length ? h("ul", null, checksums) : h("p", null, say("review.no-data")),
  ];
}

/**
 * @param {ReviewData} data
 * @param {number[]} uses each leads to a mark by its place, to a figure by its id, or is on no page
 */
function useParts({ shared, pages }, uses) {
  const items = uses.map((position) => {
    const [page, section, sentence, at] = shared[position];
    const href = at !== null && `${siteUrl(page)}#${typeof at === "number" ? "review=" : ""}${at}`;
    const title = pages[page] ?? page;
    const place = !section || title.endsWith(section) ? title : `${title} › ${section}`;
    return h("li", null, href ? h("a", { href }, place) : place, h("span", { class: "quoted" }, sentence));
  });
  return items.length ? [h("h3", null, say("review.uses", { count: items.length })), h("ul", null, items)] : [];
}

/** @param {HTMLElement} opener */
export function showFailure(opener) {
  showPanel(say("review.switch"), opener, h("p", null, MISSING));
}

/**
 * @param {ReviewData} data
 * @param {string[]} keys more than one for a formula
 * @param {HTMLElement} opener
 */
export function showValues(data, keys, opener) {
  const sections = [...new Set(keys)].map((key) => {
    const value = data.values[key];
    if (!value) return h("p", null, MISSING);
    const about = facts([
      [say("term.meaning"), value.meaning],
      [say("term.key"), code(key)],
      [say("term.full"), code(value.value)],
      [say("term.kind"), say(`review.${value.kind}`)],
      [say("review.place"), code(value.source.join(":"))],
    ]);
    const shown = h("p", { class: "shown" }, value.shown);
    return h("section", null, shown, about, originParts(data, value), useParts(data, value.uses));
  });
  showPanel(sections.length > 1 ? say("review.in-formula") : say("term.value"), opener, sections);
}

/**
 * @param {Ground} ground
 * @returns {HTMLElement}
 */
function groundItem({ text, parts }) {
  return h("li", null, text, parts.length > 0 && h("ul", null, parts.map(groundItem)));
}

/**
 * @param {ReviewData} data
 * @param {string} id
 * @param {HTMLElement} opener
 */
export function showClaim(data, id, opener) {
  const claim = data.claims[id];
  if (!claim) return showFailure(opener);
  const verdict = h("p", { class: "verdict" }, claim.holds ? claim.verdict : h("strong", { class: "failed" }, claim.verdict));
  const grounds = [h("h3", null, say("term.grounds")), h("ul", { class: "grounds" }, groundItem(claim.grounds))];
  const about = facts([
    [say("term.test"), code(claim.predicate)],
    [say("review.place"), code(claim.source.join(":"))],
  ]);
  const shown = h("p", { class: "shown" }, claim.shown);
  showPanel(say("term.claim"), opener, shown, verdict, grounds, about, originParts(data, claim), useParts(data, claim.uses));
}

/**
 * @param {ReviewData} data
 * @param {string} label
 * @param {string} caption
 * @param {HTMLElement} opener
 */
export function showFigure(data, label, caption, opener) {
  const figure = data.figures[label];
  if (!figure) return showFailure(opener);
  const about = facts([
    [say("review.label"), code(label)],
    [say("review.place"), code(figure.source.join(":"))],
  ]);
  showPanel(say("figure"), opener, caption && h("p", { class: "caption" }, caption), about, originParts(data, figure));
}
