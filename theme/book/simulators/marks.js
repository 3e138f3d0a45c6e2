/**
 * Small things to draw with. Pictures are placed in percent and have no viewBox,
 * so that they fit any width while their text and markers keep their size.
 */

import { h, svg } from "../../js/dom.js";

/** @typedef {import("./payloads.js").Cluster} Cluster */
/** @typedef {import("../../js/dom.js").Child} Child */

/** Of about equal area. */
const SHAPES = {
  circle: "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
  square: "M-3.5-3.5h7v7h-7z",
  triangle: "M0-5 4.8 3.5h-9.6z",
  diamond: "M0-5 5 0 0 5-5 0z",
  wedge: "M0 5 4.8-3.5h-9.6z",
  cross: "M-1.7-5h3.4v3.3h3.3v3.4h-3.3v3.3h-3.4v-3.3h-3.3v-3.4h3.3z",
};

/** @param {number} share */
export const pc = (share) => `${(100 * share).toFixed(2)}%`;

/**
 * @param {Cluster} cluster
 * @param {SVGPathElement} [path] one to repaint
 */
export function marker(cluster, path = svg("path", { class: "sim-marker" })) {
  path.setAttribute("d", SHAPES[cluster.shape]);
  path.setAttribute("fill", cluster.colour);
  return path;
}

/**
 * A cluster's marker, or another mark, within a line of text.
 * @param {SVGElement} mark
 */
export const icon = (mark) => svg("svg", { class: "sim-icon", viewBox: "-7 -7 14 14", "aria-hidden": true }, mark);

/** @param {Cluster} cluster */
export const clusterName = (cluster) => h("span", { class: "sim-name" }, icon(marker(cluster)), cluster.name);

/**
 * @param {string} kind its class
 * @param {number[]} from shares of the width and of the height
 * @param {number[]} to
 */
export const line = (kind, [x1, y1], [x2, y2]) =>
  svg("line", { class: kind, x1: pc(x1), y1: pc(y1), x2: pc(x2), y2: pc(y2) });

/**
 * @param {string} text
 * @param {number[]} at shares of the width and of the height
 * @param {import("../../js/dom.js").Attributes} [attributes]
 */
export const label = (text, [x, y], attributes) => svg("text", { x: pc(x), y: pc(y), ...attributes }, text);

/**
 * A grid line across a picture, with its value on the left.
 * @param {string} text
 * @param {number} y
 */
export const gridLine = (text, y) => [
  line("sim-grid", [0, y], [1, y]),
  label(text, [0, y], { dx: -8, dy: 4, "text-anchor": "end" }),
];

/**
 * A bar of parts, each as wide as its amount.
 * @param {number[]} amounts
 * @param {string[]} colours
 */
export function stackedBar(amounts, colours) {
  const parts = amounts.map((amount, part) => h("i", { style: `flex-grow:${amount};background:${colours[part]}` }));
  return h("span", { class: "sim-bar", "aria-hidden": true }, parts);
}

/**
 * A number that the book computes too, with its key in the ledger, so that the two can be held together.
 * @param {string} text
 * @param {string | false} key
 */
export const keyed = (text, key) => h("span", { "data-ledger": key }, text);

/**
 * A large number under its name.
 * @param {string} name
 * @param {...Child} value
 */
export const readout = (name, ...value) =>
  h("p", { class: "sim-readout" }, h("span", null, name), " ", h("strong", null, ...value));

/** @param {...Child} text */
export const note = (...text) => h("p", { class: "sim-note" }, ...text);

/** Text for screen readers alone, spoken whenever it changes. */
export const announcer = () => h("p", { class: "sim-unseen", role: "status" });

/**
 * A table whose first column heads its rows.
 * @param {Child[]} heads
 * @param {Child[][]} rows
 */
export function table(heads, rows) {
  const headCells = heads.map((head) => h("th", { scope: "col" }, head));
  const bodyRows = rows.map(([head, ...cells]) => {
    const others = cells.map((cell) => h("td", null, cell));
    return h("tr", null, h("th", { scope: "row" }, head), others);
  });
  return h("table", { class: "sim-table" }, h("thead", null, h("tr", null, headCells)), h("tbody", null, bodyRows));
}
