/** Finds the page's simulators and starts them, afresh for each student. */

import { all, fill, h } from "../dom.js";
import { onReset } from "../store.js";
import { cuts } from "./cuts.js";
import { inflation } from "./inflation.js";

/** @type {Record<string, (id: string, payload: any) => HTMLElement>} */
const KINDS = { inflation, cuts };

/** @param {Document} page */
export function mountSimulators(page) {
  for (const block of all(page, ".simulator[data-kind]")) {
    const embedded = block.querySelector("script.embedded");
    if (!embedded) continue;
    const payload = JSON.parse(embedded.textContent ?? "");
    const home = block.appendChild(h("div", { class: "sim" }));
    const start = () => fill(home, KINDS[block.dataset.kind ?? ""](block.id, payload));
    start();
    onReset(start);
  }
}
