/** 일치율 부풀리기: splitting random groups moves the Rand index, and ARI shows what that is worth. */

import { fill, h } from "../../js/dom.js";
import { choices, slider, toggle } from "./controls.js";
import { fixed, percent, rounded } from "./format.js";
import { announcer, clusterName, keyed, note, readout, stackedBar, table } from "./marks.js";
import { agreement } from "./measures.js";
import { pairBoard } from "./pair-board.js";
import { progressOf } from "./progress.js";
import { trail } from "./trail.js";

/** The goal lies this far along the way from the first Rand index to the highest, so it can always be reached. */
const GOAL_SHARE = 0.85;
const PAIR_KEYS = ["together", "kmeans_only", "ward_only", "apart"];

/**
 * @param {number[]} kmeans
 * @param {number[]} labels
 * @param {string} name
 * @param {string} key under which the ledger has its measures
 */
const compared = (kmeans, labels, name, key) => ({
  name,
  key,
  labels,
  groups: new Set(labels).size,
  ...agreement(kmeans, labels),
});

/** @typedef {ReturnType<typeof compared>} Partition */

/**
 * @param {Partition} partition
 * @param {"rand" | "ari"} measure
 */
const score = (partition, measure) => keyed(fixed(partition[measure], 3), `${partition.key}.${measure}`);

/**
 * The four kinds of pair, which is also the key to the board's colours.
 * @param {Partition} partition
 * @param {string[]} colours
 */
function tally({ counts, key, name, total }, colours) {
  const kinds = ["둘 다 같이", "k-평균에서만 같이", `${name}에서만 같이`, "둘 다 따로"];
  const agreeingFirst = [0, 3, 1, 2];
  const rows = agreeingFirst.map((kind) => [
    [h("i", { class: "sim-swatch", style: `background:${colours[kind]}` }), kinds[kind]],
    keyed(fixed(counts[kind]), key === "agreement" && `pairs.${PAIR_KEYS[kind]}`),
  ]);
  return [
    stackedBar(
      agreeingFirst.map((kind) => counts[kind]),
      agreeingFirst.map((kind) => colours[kind]),
    ),
    table(["판정", "짝 수"], [...rows, ["모든 짝", keyed(fixed(total), "pairs.total")]]),
  ];
}

/**
 * @param {Partition} partition
 * @param {boolean} withAri
 */
function working({ counts, total, rand, expected, ari }, withAri) {
  const [shown, chance] = [fixed(rand, 3), fixed(expected, 3)];
  return [
    note(`일치율 = (${fixed(counts[0])} + ${fixed(counts[3])}) ÷ ${fixed(total)} = ${shown}`),
    withAri && note(`ARI = (${shown} − ${chance}) ÷ (1 − ${chance}) ≈ ${fixed(ari, 3)}`),
    withAri && note(`우연의 몫 ${chance}: 무리 크기는 그대로 두고 역만 마구 섞을 때 기대되는 일치율`),
  ];
}

/**
 * @param {string} id
 * @param {import("./payloads.js").Inflation} data
 */
export default function inflation(id, data) {
  const { kmeans, splits } = data;
  const last = splits.length - 1;
  const ward = compared(kmeans, data.ward, "Ward", "agreement");
  const steps = splits.map((labels, step) => {
    if (step === last) return compared(kmeans, labels, "역마다 한 무리", "singletons");
    return compared(kmeans, labels, "무작위", `random${step ? new Set(labels).size : ""}`);
  });
  const [random, singletons] = [steps[0], steps[last]];
  const offered = [ward, random, singletons];
  const highest = Math.max(...steps.map(({ rand }) => rand));
  const goal = Math.floor(100 * (random.rand + GOAL_SHARE * (highest - random.rand))) / 100;

  let withAri = false;
  let current = ward;
  let reached = 0;

  const progress = progressOf(id, "일치율 부풀리기");
  const guess = slider("내 예측", 100, (position) => `${position}%`);
  guess.set(50);
  const question = h(
    "div",
    null,
    h(
      "p",
      null,
      h("strong", null, "먼저 예측하세요. "),
      `역 ${fixed(kmeans.length)}곳을 제비뽑기로 무리 ${random.groups}개에 나눠 넣습니다. 이 무작위 나눔은 모든 짝의 몇 %에서 k-평균과 판정이 같을까요?`,
    ),
    guess.element,
  );
  const prediction = progress.prediction(question, () => `${guess.input.value}%`, show);
  const challenges = [
    "예측을 잠근 다음, ‘무작위’를 골라 실제 값과 맞춰 보세요.",
    `손잡이로 무작위 무리를 잘게 쪼개어 일치율을 ${fixed(goal, 2)} 이상으로 만드세요. 끝까지 돌리면 어디에 닿나요?`,
    "ARI를 켠 채 견줄 나눔을 하나씩 모두 골라 아래 표를 채우세요.",
  ].map((task, position) => progress.challenge(position + 1, task));

  const seenWithAri = new Set(challenges[2].saved() ? offered : []);

  const chooser = choices(
    "k-평균과 견줄 나눔",
    offered.map(({ name }) => name),
    (position) => select(offered[position]),
  );
  const knob = slider("쪼개는 손잡이", last, (step) => `무리 ${fixed(steps[step].groups)}개`, turn);
  const ariSwitch = toggle("ARI 켜기", (on) => {
    withAri = on;
    select(current);
  });
  const controls = h("fieldset", { class: "sim-controls" }, chooser.element, knob.element, ariSwitch);
  const board = pairBoard(data);
  const chart = trail(steps, goal);
  const [scores, counts, sums, record] = ["scores", "counts", "working", "record"].map((part) =>
    h("div", { class: `sim-${part}` }),
  );
  // The goal and the chart's scale would give the prediction away.
  const afterPrediction = h(
    "div",
    { class: "sim-flow" },
    challenges[1].element,
    chart.element,
    challenges[2].element,
    record,
  );
  const spoken = announcer();

  /** @param {number} step */
  function turn(step) {
    const { groups, rand } = steps[step];
    reached = Math.max(reached, step + 1);
    select(steps[step]);
    if (rounded(rand, 3) >= goal)
      challenges[1].meet(`제비뽑기로 만든 무리 ${fixed(groups)}개로 일치율 ${fixed(rand, 3)}.`);
  }

  /** @param {Partition} partition */
  function select(partition) {
    current = partition;
    if (current === random) {
      reached ||= 1;
      challenges[0].meet(`내 예측 ${prediction.saved()}, 실제 ${percent(random.rand, 1)}.`);
    }
    if (withAri) seenWithAri.add(current);
    if (offered.every((each) => seenWithAri.has(each))) {
      challenges[2].meet(`ARI는 ${offered.map(({ name, ari }) => `${name} ${fixed(ari, 3)}`).join(", ")}.`);
    }
    show();
    spoken.textContent = `${current.name}, 일치율 ${fixed(current.rand, 3)}${withAri ? `, ARI ${fixed(current.ari, 3)}` : ""}`;
  }

  function show() {
    const step = steps.indexOf(current);
    controls.disabled = afterPrediction.hidden = !prediction.saved();
    chooser.choose(offered.indexOf(offered.includes(current) ? current : random));
    knob.set(Math.max(step, 0));
    board.show(current.name, current.labels);
    chart.show(reached, step, withAri);
    fill(
      scores,
      readout("짝 판정 일치율", score(current, "rand")),
      readout("ARI", withAri ? score(current, "ari") : "?"),
    );
    fill(counts, tally(current, data.pairColours));
    fill(sums, working(current, withAri));
    const rows = offered.map((each) => [
      each.name,
      ...(seenWithAri.has(each)
        ? [
            score(each, "rand"),
            keyed(fixed(each.expected, 3), each !== singletons && `${each.key}.expected`),
            score(each, "ari"),
          ]
        : ["?", "?", "?"]),
    ]);
    fill(record, table(["나눔", "일치율", "우연의 몫", "ARI"], rows));
  }

  show();
  return h(
    "div",
    { class: "sim-flow" },
    prediction.element,
    challenges[0].element,
    controls,
    h(
      "div",
      { class: "sim-bench" },
      scores,
      h(
        "div",
        { class: "sim-board-home" },
        board.element,
        h("p", { class: "sim-legend" }, data.clusters.map(clusterName)),
      ),
      h("div", null, counts, sums),
    ),
    afterPrediction,
    spoken,
  );
}
