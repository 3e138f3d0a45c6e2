/** Every pair of stations as one cell of a triangle, coloured by how two partitions judge it. */

import { fill, h } from "../../js/dom.js";
import { keys } from "./controls.js";
import { icon, marker, pc } from "./marks.js";

/** @param {import("./payloads.js").Inflation} data */
export function pairBoard({ stations, clusters, kmeans, ward, rank, pairColours }) {
  const count = stations.length;
  // Clusters stay together, so likeness shows as blocks and chance as sand.
  const order = [...stations.keys()].sort((a, b) => kmeans[a] - kmeans[b] || ward[a] - ward[b] || rank[a] - rank[b]);
  const inks = pairColours.map((hex) => [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16)).concat(255));
  let other = { name: "", labels: ward };
  /** @type {{row: number, column: number} | null} */
  let cell = null;

  const canvas = h("canvas", { width: count, height: count });
  const cursor = h("i", { class: "sim-cursor", hidden: true });
  const reading = h("p", { class: "sim-pair", role: "status" });
  const cells = h(
    "div",
    {
      class: "sim-cells",
      role: "application",
      tabindex: 0,
      "aria-label": "짝 판. 화살표 키로 칸을 옮기면 그 짝의 판정을 읽어 줍니다.",
      onpointermove: point,
      onpointerdown: point,
      onkeydown: keys({
        ArrowLeft: () => step(0, -1),
        ArrowRight: () => step(0, 1),
        ArrowUp: () => step(-1, 0),
        ArrowDown: () => step(1, 0),
      }),
    },
    canvas,
    cursor,
  );

  /** @param {string} side */
  function edge(side) {
    const parts = clusters.map((cluster, label) => {
      const size = kmeans.filter((each) => each === label).length;
      return h("span", { style: `flex-grow:${size};border-color:${cluster.colour}` }, icon(marker(cluster)));
    });
    return h("div", { class: `sim-edge ${side}` }, parts);
  }

  /** @param {PointerEvent} event */
  function point({ clientX, clientY }) {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    inspect(Math.floor(((clientY - top) / height) * count), Math.floor(((clientX - left) / width) * count));
  }

  /**
   * @param {number} down
   * @param {number} right
   */
  function step(down, right) {
    if (cell) inspect(cell.row + down, cell.column + right);
    else inspect(count >> 1, count >> 2);
  }

  /**
   * @param {number} row
   * @param {number} column
   */
  function inspect(row, column) {
    if (column < 0 || column >= row || row >= count) return;
    cell = { row, column };
    cursor.hidden = false;
    Object.assign(cursor.style, { top: pc((row + 0.5) / count), left: pc((column + 0.5) / count) });
    describe();
  }

  function describe() {
    if (!cell) return;
    const [a, b] = [order[cell.row], order[cell.column]];
    const [first, second] = [kmeans, other.labels].map((labels) => (labels[a] === labels[b] ? "같이" : "따로"));
    fill(
      reading,
      h("strong", null, `${stations[a]} · ${stations[b]}`),
      h("span", null, ` k-평균: ${first}`),
      h("span", null, ` ${other.name}: ${second}`),
      h("strong", null, first === second ? " 판정 일치" : " 엇갈림"),
    );
  }

  /**
   * @param {string} name
   * @param {number[]} labels
   */
  function show(name, labels) {
    other = { name, labels };
    const image = new ImageData(count, count);
    order.forEach((a, row) => {
      for (let column = 0; column < row; column++) {
        const b = order[column];
        const kind = (kmeans[a] === kmeans[b] ? 0 : 2) + (labels[a] === labels[b] ? 0 : 1);
        image.data.set(inks[kind], 4 * (row * count + column));
      }
    });
    canvas.getContext("2d")?.putImageData(image, 0, 0);
    describe();
  }

  fill(reading, "칸 하나가 역 한 짝입니다. 아무 칸이나 짚어 보세요.");
  return { element: h("div", { class: "sim-board" }, edge("left"), cells, edge("bottom"), reading), show };
}
