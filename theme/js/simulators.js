/** Starts the page's simulators, afresh for each student. Each kind is a module of the book's own. */

import { book } from "./book.js";
import { all, fill, h } from "./dom.js";
import { onReset } from "./store.js";

/** @param {HTMLElement} main */
export async function mountSimulators(main) {
  for (const block of all(main, ".simulator[data-kind]")) {
    const payload = JSON.parse(block.querySelector("script.embedded")?.textContent ?? "null");
    /** @type {{default: (id: string, payload: any) => HTMLElement}} */
    const kind = await import(`${book.simulators}/${block.dataset.kind}.js`);
    const home = block.appendChild(h("div", { class: "sim" }));
    const start = () => fill(home, kind.default(block.id, payload));
    start();
    onReset(start);
  }
}
