/** The review switch: marks every computed value and claim, and opens what stands behind it. */

import { loadData, say } from "../book.js";
import { all, button, h, plainText } from "../dom.js";
import { tab } from "../storage.js";
import { closePanel, showClaim, showFailure, showFigure, showValues } from "./panel.js";
import { closeAnswers, goTo } from "./places.js";

const MARKS = ".value[data-key], .claim[data-claim]";

/**
 * @param {HTMLElement} mark
 * @returns {string[]} the keys of a value or a formula, or the id of a claim
 */
const namesOf = (mark) => (mark.dataset.key ?? mark.dataset.claim ?? "").split(" ");

/**
 * @param {HTMLElement} opener
 * @param {(data: import("./panel.js").ReviewData) => void} show
 */
const withData = (opener, show) => loadData("review").then(show, () => showFailure(opener));

/** @param {HTMLElement} mark */
function open(mark) {
  const names = namesOf(mark);
  return withData(mark, (data) => (mark.dataset.key ? showValues(data, names, mark) : showClaim(data, names[0], mark)));
}

/**
 * @param {HTMLElement} main
 * @param {boolean} on
 */
function setMarks(main, on) {
  const attributes = { role: "button", tabindex: "0", "aria-haspopup": "dialog" };
  for (const mark of all(main, MARKS)) {
    if (mark.closest("a, button, summary") || mark.hasAttribute("role") === on) continue;
    for (const [name, value] of Object.entries(attributes)) {
      if (on) mark.setAttribute(name, value);
      else mark.removeAttribute(name);
    }
    // A formula gives a button no name.
    if (mark.querySelector("math")) mark.title = on ? namesOf(mark).join(", ") : "";
  }
}

/**
 * With its number. A panel of a larger figure has that figure's caption before its own.
 * @param {Element | null | undefined} inner
 * @returns {string}
 */
function captionOf(inner) {
  const figure = inner?.closest("figure");
  return figure ? `${captionOf(figure.parentElement)} ${plainText(figure.querySelector(":scope > figcaption"))}`.trim() : "";
}

/** @param {HTMLElement} main */
function addFigureLinks(main) {
  for (const image of all(main, 'img[src*="figures/"]')) {
    const source = image.getAttribute("src") ?? "";
    const label = decodeURIComponent(source.replace(/^.*\/|\.svg$/g, ""));
    const code = button(say("review.figure-code"), () => withData(code, (data) => showFigure(data, label, captionOf(image), code)), "quiet");
    const table = h("a", { class: "button quiet", href: source.replace(/\.svg$/, ".csv"), download: true }, say("review.figure-data"));
    image.closest("figure")?.after(h("div", { class: "figure-links" }, code, table));
  }
}

/**
 * @param {HTMLElement} main
 * @param {HTMLElement} tools
 * @returns {() => void} goes to the place that the address names, once the page has its full height
 */
export function mountReview(main, tools) {
  const isOn = () => document.documentElement.classList.contains("reviewing");
  const control = h("button", { type: "button", role: "switch", class: "switch", onclick: () => turn(!isOn()) }, say("review.switch"));
  // Model answers bring marks of their own when they open.
  const newMarks = new MutationObserver(() => setMarks(main, true));

  /** @param {boolean} on */
  function turn(on) {
    tab.set("review", on || null);
    control.setAttribute("aria-checked", String(on));
    document.documentElement.classList.toggle("reviewing", on);
    setMarks(main, on);
    if (on) {
      newMarks.observe(main, { childList: true, subtree: true });
    } else {
      newMarks.disconnect();
      closePanel();
      closeAnswers(main);
    }
  }

  function followLink() {
    const place = new URLSearchParams(location.hash.slice(1)).get("review");
    if (place === null) return;
    turn(true);
    closePanel();
    goTo(main, place);
  }

  /** @param {MouseEvent | KeyboardEvent} event */
  function activate(event) {
    const mark = /** @type {Element} */ (event.target).closest(`:is(${MARKS})[role]`);
    if (!mark || (event instanceof KeyboardEvent && event.key !== "Enter" && event.key !== " ")) return;
    event.preventDefault();
    open(/** @type {HTMLElement} */ (mark));
  }

  tools.append(control);
  addFigureLinks(main);
  main.addEventListener("click", activate);
  main.addEventListener("keydown", activate);
  addEventListener("hashchange", followLink);
  // A link to the place that the address names already changes nothing in it.
  addEventListener("click", ({ target }) => target instanceof HTMLAnchorElement && target.href === location.href && followLink());
  turn(tab.get("review") === true);
  return followLink;
}
