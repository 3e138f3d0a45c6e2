/** The lens: a station as the knot in a tug of war between its two nearest centres, and the search that finds one. */

import { fill, h } from "../../js/dom.js";
import { uniqueId } from "./controls.js";
import { fixed, percent } from "./format.js";
import { clusterName, note, pc } from "./marks.js";

/** @typedef {import("./case-file.js").CaseFile} CaseFile */

/**
 * @param {CaseFile} file
 * @param {number} station
 */
function rope({ clusters, pulling, distances }, station) {
  const [nearest, second] = distances[station];
  const [left, right] = pulling[station].map((cluster, nth) =>
    h("span", null, clusterName(clusters[cluster]), h("small", null, ` 거리 ${fixed(distances[station][nth], 3)} `)),
  );
  const knot = h("i", { style: `left:${pc(nearest / (nearest + second))}` });
  return h("div", { class: "sim-tug" }, left, h("span", { class: "sim-tug-rope" }, knot), right);
}

/** @param {CaseFile} file */
export function lens(file) {
  const element = h("div", { class: "sim-lens", role: "status" });

  /** @param {import("./case-file.js").Scene} scene */
  function show({ station, played, unfolded }) {
    if (station === null) {
      fill(
        element,
        h("strong", null, "줄다리기 렌즈"),
        note("지도에서 역을 누르거나 이름으로 찾아보세요. 가장 가까운 두 중심이 그 역을 어떻게 당기는지 보입니다."),
      );
      return;
    }
    const facts = [
      `여유 ${fixed(file.margin[station], 2)}`,
      `평일 ${fixed(file.size[station])}명`,
      unfolded && `칼자리에서 ${fixed(file.toCut[station])}칸`,
      played === file.runs.length && `흔들림 ${percent(file.wobble[station])}`,
    ];
    const known = facts.filter(Boolean).map((fact) => h("span", null, " ", fact));
    const head = h("p", null, h("strong", null, file.stations[station]), known);
    // A live region speaks whenever it is rebuilt, and a replay shows many scenes a second.
    if (element.firstElementChild?.textContent !== head.textContent) fill(element, head, rope(file, station));
  }

  return { element, show };
}

/** @param {string} name */
const plain = (name) => name.normalize().replace(/\s/g, "").toLowerCase();

/**
 * Takes a whole name as it is typed, and on Enter also a part of one, or one with 역 added.
 * @param {string[]} stations
 * @param {(station: number) => void} onFind
 */
export function stationSearch(stations, onFind) {
  const names = stations.map(plain);
  const listId = uniqueId();
  const failure = h("span", { class: "sim-note", role: "status" });
  const input = h("input", { type: "search", list: listId, autocomplete: "off", placeholder: "역 이름" });

  input.addEventListener("input", () => {
    failure.textContent = "";
    if (names.includes(plain(input.value))) onFind(names.indexOf(plain(input.value)));
  });

  /** @param {SubmitEvent} event */
  function search(event) {
    event.preventDefault();
    const typed = plain(input.value);
    if (!typed) return;
    const found = [
      names.indexOf(typed),
      names.indexOf(typed.replace(/역$/, "")),
      names.findIndex((name) => name.includes(typed)),
    ].find((station) => station >= 0);
    if (found === undefined) failure.textContent = "이 자료에는 그런 역이 없습니다.";
    else onFind(found);
  }

  const options = stations.map((name) => h("option", { value: name }));
  return h(
    "form",
    { class: "sim-search", onsubmit: search },
    h("label", null, "역 찾기", input),
    h("datalist", { id: listId }, options),
    failure,
  );
}
