/** The three explanations of the wobble, each with its evidence and the rule by which it stays a suspect. */

import { h, svg } from "../../js/dom.js";
import { fixed, percent, rounded } from "./format.js";
import { clusterName, gridLine, keyed, label, pc, stackedBar, table } from "./marks.js";
import { rankCorrelation, ranks } from "./measures.js";

/** @typedef {import("./case-file.js").CaseFile} CaseFile */
/**
 * @typedef {object} Suspect
 * @property {string} name
 * @property {string} charge
 * @property {() => Element} exhibit
 * @property {import("../../js/dom.js").Child} finding
 * @property {string} rule
 * @property {boolean} stays decided on the numbers as printed
 */

/**
 * @param {CaseFile} file
 * @returns {Suspect}
 */
function composition({ clusters, composition: { explained, runs, low, high }, bars }) {
  const rows = () =>
    clusters.map((cluster, label) => [
      clusterName(cluster),
      keyed(fixed(low[label], 1), `resample.low.${cluster.key}`),
      keyed(fixed(high[label], 1), `resample.high.${cluster.key}`),
    ]);
  return {
    name: "반쪽 구성",
    charge: "어떤 무리의 역이 너무 적게 뽑혔다.",
    exhibit: () => table(["뽑힌 역 수(평균)", `ARI가 낮은 ${runs}회`, `높은 ${runs}회`], rows()),
    finding: ["구성이 ARI의 오르내림을 설명하는 몫 R² = ", keyed(fixed(explained, 3), "resample.composition_r2")],
    rule: `R² ${bars.explained} 이상`,
    stays: rounded(explained, 3) >= bars.explained,
  };
}

/**
 * @param {CaseFile} file
 * @returns {Suspect}
 */
function size({ size: passengers, wobble, bars }) {
  const rho = rankCorrelation(passengers, wobble);
  const top = Math.max(...wobble, bars.shaky);
  const exhibit = () =>
    svg(
      "svg",
      { class: "sim-chart sim-scatter", role: "img", "aria-label": "역마다 승객 수의 순위와 흔들림을 찍은 산점도" },
      [0, top].map((value) => gridLine(percent(value), 1 - value / top)),
      ranks(passengers).map((rank, station) =>
        svg("circle", { cx: pc(rank / (wobble.length - 1)), cy: pc(1 - wobble[station] / top), r: 2.2 }),
      ),
      label("작은 역", [0, 1], { dy: 19 }),
      label("큰 역", [1, 1], { dy: 19, "text-anchor": "end" }),
    );
  return {
    name: "역의 크기",
    charge: "승객이 적은 역, 아니면 많은 역이 흔들린다.",
    exhibit,
    finding: ["승객 수와 흔들림의 순위 상관 ρ = ", keyed(fixed(rho, 2), "wobble.size_correlation")],
    rule: `ρ의 절댓값 ${bars.correlation} 이상`,
    stays: Math.abs(rounded(rho, 2)) >= bars.correlation,
  };
}

/**
 * @param {CaseFile} file
 * @returns {Suspect}
 */
function cut({ stations, nearCut, nearCutShare, reach, bars }) {
  const stationShare = nearCut.length / stations.length;
  const times = nearCutShare / stationShare;
  const bar = (/** @type {number} */ share) => stackedBar([share, 1 - share], ["var(--accent)", "var(--line)"]);
  const exhibit = () =>
    h(
      "div",
      { class: "sim-shares" },
      h("p", null, `칼자리에서 ${reach}칸 안의 역 `, keyed(fixed(nearCut.length), "wobble.near_cut.stations"), "곳"),
      h("p", null, `모든 역의 ${percent(stationShare)}`, bar(stationShare)),
      h("p", null, "모든 흔들림의 ", keyed(percent(nearCutShare), "wobble.near_cut.share"), bar(nearCutShare)),
    );
  return {
    name: "칼자리",
    charge: "무리를 가르는 경계 곁의 역이 오락가락한다.",
    exhibit,
    finding: `칼자리 곁의 역이 떠안은 흔들림은 제 몫의 ${fixed(times, 1)}배`,
    rule: `제 몫의 ${bars.concentrated}배 이상`,
    stays: rounded(times, 1) >= bars.concentrated,
  };
}

/** @param {CaseFile} file */
export const suspectsIn = (file) => [composition, size, cut].map((suspect) => suspect(file));
