/** Each mark's place on its page, by which a link from the panel finds it. */

import { say } from "../book.js";
import { all, h } from "../dom.js";

/** @type {Map<string | undefined, {block: Element, answer: DocumentFragment}>} */
const inAnswers = new Map();

/**
 * Count the marks as outputs/site/appearances.py does, before any script has moved or copied one.
 * @param {HTMLElement} main
 */
export function numberMarks(main) {
  let place = 0;
  /**
   * @param {ParentNode} parent
   * @param {{block: Element, answer: DocumentFragment}} [within]
   */
  function number(parent, within) {
    for (const found of all(parent, "span[data-key], span[data-claim], template")) {
      if (found instanceof HTMLTemplateElement) {
        number(found.content, { block: within?.block ?? found.parentElement ?? main, answer: found.content });
      } else {
        found.dataset.place = String(place++);
        if (within) inAnswers.set(found.dataset.place, within);
      }
    }
  }
  number(main);
}

/** @param {HTMLElement} main */
export function closeAnswers(main) {
  all(main, ".model-answer.for-review").forEach((answer) => answer.remove());
}

/**
 * A model answer that is not open is shown for the reviewer, and the student's own work stays as it is.
 * @param {HTMLElement} main
 * @param {string} place
 */
export function goTo(main, place) {
  const find = () => all(main, "[data-place]").find((mark) => mark.dataset.place === place);
  const hidden = !find() && inAnswers.get(place);
  if (hidden) {
    const label = h("p", { class: "label" }, say("answer.model"));
    hidden.block.append(h("div", { class: "model-answer for-review" }, label, document.importNode(hidden.answer, true)));
  }
  const mark = find();
  if (!mark) return;
  for (let outer = mark.parentElement; outer; outer = outer.parentElement) {
    if (outer instanceof HTMLDetailsElement) outer.open = true;
    if (outer.classList.contains("collapse")) outer.classList.add("show");
    if (outer.matches(".tab-pane:not(.active)")) document.getElementById(outer.getAttribute("aria-labelledby") ?? "")?.click();
  }
  mark.tabIndex = 0;
  mark.scrollIntoView({ block: "center", inline: "nearest" });
  mark.focus({ preventScroll: true });
}
