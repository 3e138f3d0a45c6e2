/** 칼자리 수사: why do some half samples give other clusters? One scene, and the parts that show and change it. */

import { fill, h, svg } from "../../js/dom.js";
import { caseCards } from "./case-cards.js";
import { caseFile } from "./case-file.js";
import { choices } from "./controls.js";
import { fixed, percent } from "./format.js";
import { lens, stationSearch } from "./lens.js";
import { clusterName, icon, keyed, note } from "./marks.js";
import { sum } from "./measures.js";
import { progressOf } from "./progress.js";
import { ranking } from "./ranking.js";
import { replay } from "./replay.js";
import { stationMap } from "./station-map.js";
import { suspectsIn } from "./suspects.js";
import { verdict } from "./verdict.js";

/**
 * What the map shows now, and what its marks mean.
 * @param {import("./case-file.js").CaseFile} file
 * @param {import("./case-file.js").Scene} scene
 */
function captions({ stations, runs, ari, clusters, bars }, { run, played, unfolded }) {
  /**
   * @param {string} kind
   * @param {string} meaning
   */
  const key = (kind, meaning) => h("span", { class: "sim-name" }, icon(svg("circle", { class: kind, r: 6 })), meaning);
  const title =
    run === null
      ? [h("strong", null, "원래 나눔"), " 역 ", keyed(fixed(stations.length), "stations.count"), "곳"]
      : [
          h("strong", null, `${fixed(run + 1)}회차`),
          ` ARI ${fixed(ari[run], 3)} · 바뀐 역 ${fixed(runs[run].moved.length)}곳`,
        ];
  const legend = [
    ...clusters.map(clusterName),
    !unfolded && key("sim-centre", "원래 중심"),
    (run !== null || played > 0) && key("sim-ring", run === null ? `흔들림 ${percent(bars.shaky)} 이상` : "바뀐 역"),
    played > 0 && !unfolded && key("sim-halo", "쌓인 흔들림"),
  ];
  return { title, legend };
}

/**
 * @param {string} id
 * @param {import("./payloads.js").Cuts} data
 */
export default function cuts(id, data) {
  const file = caseFile(data);
  const suspects = suspectsIn(file);
  const progress = progressOf(id, "칼자리 수사");
  /** @type {import("./case-file.js").Scene} */
  const scene = { run: null, played: 0, station: null, unfolded: false };

  const cases = caseCards(file, (run) => {
    player.pause();
    change({ run });
  });
  const map = stationMap(file, change);
  const glass = lens(file);
  const [title, legend] = [h("p", { class: "sim-caption" }), h("p", { class: "sim-legend" })];

  const lineUp = choices(
    `먼저 예측하세요. ${cases.worst + 1}회차처럼 나눔이 흔들리는 것은 누구 탓일까요?`,
    suspects.map(({ name, charge }) => [h("strong", null, name), " ", h("small", null, charge)]),
  );
  lineUp.element.classList.add("sim-suspects");
  const prediction = progress.prediction(lineUp.element, () => suspects[lineUp.chosen()]?.name ?? "", show);

  const player = replay(file, progress, change, map.element);
  const stages = [ranking(file, progress, change, show), player, verdict(suspects, progress, prediction.saved, show)];
  const ticks = stages.map(() => h("span", { class: "sim-tick", role: "img", "aria-label": "성공" }));
  const tabs = choices(
    "수사 순서",
    ["카드", "재연", "판결"].map((name, position) => [`${position + 1}. ${name}`, ticks[position]]),
    show,
  );
  tabs.choose(0);
  const inquiry = h(
    "div",
    { class: "sim-flow sim-inquiry" },
    tabs.element,
    stages.map(({ element }) => element),
  );

  /** @type {import("./case-file.js").Change} */
  function change(changes) {
    Object.assign(scene, changes);
    show();
  }

  function show() {
    for (const part of [cases, map, glass, player]) part.show(scene);
    const texts = captions(file, scene);
    fill(title, texts.title);
    fill(legend, texts.legend);
    inquiry.hidden = !prediction.saved();
    stages.forEach(({ element, challenge }, position) => {
      element.hidden = position !== tabs.chosen();
      ticks[position].hidden = !challenge.saved();
    });
  }

  show();
  return h(
    "div",
    { class: "sim-flow" },
    h(
      "p",
      null,
      "역을 ",
      keyed(fixed(sum(file.cases[0])), "halves.size"),
      "곳만 뽑아 무리를 다시 나눈 기록입니다. 사건 카드를 누르면 무리가 바뀐 역이 지도에 나타납니다. 카드 끝의 작은 숫자는 무리마다 뽑힌 역의 수입니다.",
    ),
    cases.element,
    h(
      "div",
      { class: "sim-scene" },
      h(
        "div",
        { class: "sim-row" },
        title,
        stationSearch(file.stations, (station) => change({ station })),
      ),
      legend,
      map.element,
      glass.element,
    ),
    prediction.element,
    inquiry,
    note(
      "여유 = (둘째 중심까지의 거리 − 첫째 중심까지의 거리) ÷ 첫째 중심까지의 거리. 여유가 작을수록 매듭이 줄 가운데에 옵니다. 거리는 구성비 표의 모든 열로 재므로 지도에서 보이는 길이와 다를 수 있습니다.",
    ),
  );
}
