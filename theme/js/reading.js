/** Aids to reading: a skip link, the current section, and things too wide for a phone. */

import { say } from "./book.js";
import { all, button, h } from "./dom.js";

function markCurrentSection() {
  const links = all(document, "#TOC a");
  const sections = links.map((link) => document.getElementById(link.getAttribute("href")?.slice(1) ?? ""));
  const mark = () => {
    const current = sections.findLastIndex((section) => section && section.getBoundingClientRect().top < innerHeight / 3);
    links.forEach((link, index) => link.classList.toggle("active", index === Math.max(current, 0)));
  };
  addEventListener("scroll", mark, { passive: true });
  mark();
}

/** What scrolls sideways must be in reach of the keyboard, and only while it does. */
const scrollers = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (target.scrollWidth > target.clientWidth + 1) target.setAttribute("tabindex", "0");
    else target.removeAttribute("tabindex");
  }
});

/** @param {Element} element */
function inScroller(element) {
  const scroller = h("div", { class: "scroller" });
  element.replaceWith(scroller);
  scroller.append(element);
  scrollers.observe(scroller);
  return scroller;
}

/** @param {HTMLElement} image */
function offerZoom(image) {
  const scroller = inScroller(image);
  const toggle = button(say("site.zoom"), () => {
    const zoomed = scroller.classList.toggle("zoomed");
    toggle.textContent = zoomed ? say("site.unzoom") : say("site.zoom");
  });
  toggle.classList.add("quiet", "zoom");
  scroller.after(toggle);
}

/**
 * Let the wide things in `part` scroll by themselves, so that the page never has to.
 * @param {ParentNode} part
 */
export function fitWideThings(part) {
  all(part, 'table, math[display="block"]').forEach(inScroller);
  all(part, "figure img").forEach(offerZoom);
  all(part, "div.sourceCode, pre:not(.sourceCode)").forEach((code) => scrollers.observe(code));
}

/** @param {HTMLElement} main */
export function mountReading(main) {
  document.body.prepend(h("a", { class: "skip-link", href: `#${main.id}` }, say("site.skip")));
  // The index cannot be read from a folder, so the search box is not offered there.
  document.documentElement.classList.toggle("no-search", location.protocol === "file:");
  markCurrentSection();
  fitWideThings(main);
}
