/** The stations on the principal-component map, which unfolds into the band: commute direction against wobble. */

import { fill, h, svg } from "../../js/dom.js";
import { keys } from "./controls.js";
import { percent } from "./format.js";
import { gridLine, keyed, label, line, marker, pc } from "./marks.js";
import { ascending } from "./measures.js";

/** The radius in pixels of the halo of a station that moves in every run. Its area follows the wobble. */
const HALO = 22;

/**
 * @param {SVGElement} element
 * @param {number[]} at
 */
function place(element, [x, y]) {
  element.style.transform = `translate(${pc(x)}, ${pc(y)})`;
  return element;
}

/**
 * Gives a point of the map as shares of the picture's width and height.
 * @param {number[][]} points
 */
function fitted(points) {
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  const [left, right, bottom, top] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  return (/** @type {number[]} */ [x, y]) => [(x - left) / (right - left), (top - y) / (top - bottom)];
}

/**
 * The cuts with their reach, and the scale of wobble.
 * @param {import("./case-file.js").CaseFile} file
 * @param {(rank: number) => number} x
 * @param {(wobble: number) => number} y
 * @param {number} ceiling
 */
function bandGround({ cuts, reach, bars }, x, y, ceiling) {
  return svg(
    "g",
    { class: "sim-ground" },
    cuts.map((cut) => [
      svg("rect", { class: "sim-reach", x: pc(x(cut - reach)), width: pc(x(2 * reach)), height: "100%" }),
      line("sim-cut", [x(cut - 0.5), 0], [x(cut - 0.5), 1]),
      label("칼자리", [x(cut), 0], { dy: -5, "text-anchor": "middle" }),
    ]),
    [0, bars.shaky, ceiling].map((wobble) => gridLine(percent(wobble), y(wobble))),
  );
}

/**
 * @param {import("./case-file.js").CaseFile} file
 * @param {import("./case-file.js").Change} change
 */
export function stationMap(file, change) {
  const { stations, clusters, kmeans, rank, runs } = file;
  const onMap = fitted(file.map);
  const ceiling = Math.floor(10 * Math.max(...file.wobble, file.bars.shaky) + 1) / 10;
  const bandX = (/** @type {number} */ place) => place / (stations.length - 1);
  const bandY = (/** @type {number} */ wobble) => 1 - wobble / ceiling;
  let places = file.map.map(onMap);
  /** @type {number | null} */
  let chosen = null;

  const halos = stations.map(() => svg("circle", { class: "sim-halo" }));
  const markers = kmeans.map((cluster) => marker(clusters[cluster]));
  const dots = stations.map((_, station) =>
    svg(
      "g",
      { class: "sim-station", style: `--along:${bandX(rank[station]).toFixed(3)}` },
      svg("circle", { class: "sim-ring", r: 7 }),
      markers[station],
    ),
  );
  const centres = clusters.map((cluster, position) =>
    place(svg("g", { class: "sim-centre" }, svg("circle", { r: 11 }), marker(cluster)), onMap(file.centres[position])),
  );
  const [ropes, focus] = [svg("g", { class: "sim-folded" }), svg("g", { class: "sim-focus" })];
  halos.forEach((halo, station) => place(halo, places[station]));
  const picture = svg(
    "svg",
    { class: "sim-chart", "aria-hidden": true },
    bandGround(file, bandX, bandY, ceiling),
    svg("g", { class: "sim-folded" }, halos),
    dots,
    ropes,
    svg("g", { class: "sim-folded" }, centres),
    focus,
  );
  const axis = h("p", { class: "sim-axis" });

  /** @param {MouseEvent} event */
  function chooseNearest({ clientX, clientY }) {
    const { left, top, width, height } = picture.getBoundingClientRect();
    const distances = places.map(([x, y]) => Math.hypot(left + x * width - clientX, top + y * height - clientY));
    change({ station: ascending(distances)[0] });
  }

  /**
   * Go to the next station along an axis of the picture, or with an infinite step to the last.
   * @param {number} along
   * @param {number} step
   */
  const walk = (along, step) => () => {
    const order = ascending(places.map((point) => point[along]));
    const from = chosen === null ? order.length >> 1 : order.indexOf(chosen);
    change({ station: order[Math.max(0, Math.min(order.length - 1, from + step))] });
  };

  const element = h(
    "div",
    {
      class: "sim-map",
      role: "application",
      tabindex: 0,
      "aria-label":
        "역 지도. 화살표 키로 역을 고릅니다. Home과 End는 양 끝, Page Up과 Page Down은 맨 위와 맨 아래의 역입니다.",
      onclick: chooseNearest,
      onkeydown: keys({
        ArrowLeft: walk(0, -1),
        ArrowRight: walk(0, 1),
        Home: walk(0, -Infinity),
        End: walk(0, Infinity),
        ArrowUp: walk(1, -1),
        ArrowDown: walk(1, 1),
        PageUp: walk(1, -Infinity),
        PageDown: walk(1, Infinity),
      }),
    },
    picture,
    axis,
  );

  /**
   * @param {number} station
   * @param {boolean} unfolded
   */
  function showLens(station, unfolded) {
    const at = places[station];
    const anchor = at[0] < 0.2 ? "start" : at[0] > 0.8 ? "end" : "middle";
    fill(
      ropes,
      !unfolded &&
        file.pulling[station].map((cluster, nth) =>
          line(nth ? "sim-rope second" : "sim-rope", at, onMap(file.centres[cluster])),
        ),
    );
    fill(
      focus,
      svg("circle", { cx: pc(at[0]), cy: pc(at[1]), r: 11 }),
      label(stations[station], at, { dy: at[1] < 0.05 ? 28 : -17, "text-anchor": anchor }),
    );
  }

  /** @param {import("./case-file.js").Scene} scene */
  function show({ run, played, station, unfolded }) {
    // Out of all runs, not of those played, so that stations only ever rise, and end at their wobble.
    const risen = file.movesIn(played).map((times) => times / runs.length);
    const labels = run === null ? kmeans : file.labels[run];
    places = unfolded ? risen.map((wobble, each) => [bandX(rank[each]), bandY(wobble)]) : file.map.map(onMap);
    chosen = station;
    element.classList.toggle("replaying", unfolded && element.classList.contains("unfolded"));
    element.classList.toggle("unfolded", unfolded);
    dots.forEach((dot, each) => {
      place(dot, places[each]).classList.toggle(
        "ringed",
        run === null ? risen[each] >= file.bars.shaky : labels[each] !== kmeans[each],
      );
      marker(clusters[labels[each]], markers[each]);
      halos[each].setAttribute("r", (HALO * Math.sqrt(risen[each])).toFixed(1));
    });
    if (station !== null) showLens(station, unfolded);
    fill(
      axis,
      unfolded
        ? "가로: 출근 방향 순위 · 세로: 흔들림"
        : ["가로: 첫 주성분(흩어짐의 ", keyed(percent(file.mapShare, 1), "band.pc1_share"), ") · 세로: 둘째 주성분"],
    );
  }

  return { element, show };
}
