/** The card game: put stations in order of wobble before seeing it, and earn stars by rank correlation. */

import { button, fill, h } from "../../js/dom.js";
import { fixed, percent, rounded } from "./format.js";
import { announcer, icon, marker, note } from "./marks.js";
import { ascending, rankCorrelation, ranks } from "./measures.js";

const STAR = "★";

/**
 * The pack, cut where its order says least about the wobble, so that no star comes free.
 * @param {import("./case-file.js").CaseFile} file
 */
function deal({ cards, wobble }) {
  const packs = cards.map((_, cut) => [...cards.slice(cut), ...cards.slice(0, cut)]);
  const telling = packs.map((pack) => Math.abs(scoreOf(pack, wobble)));
  return packs[ascending(telling)[0]];
}

/**
 * 1 when the stations stand from the most wobble to the least.
 * @param {number[]} order
 * @param {number[]} wobble
 */
function scoreOf(order, wobble) {
  const falling = order.map((station) => -wobble[station]);
  return rankCorrelation([...order.keys()], falling);
}

/**
 * @param {import("./case-file.js").CaseFile} file
 * @param {import("./progress.js").Progress} progress
 * @param {import("./case-file.js").Change} change
 * @param {() => void} onGrade
 */
export function ranking(file, progress, change, onGrade) {
  const { stations, wobble, margin, bars } = file;
  const challenge = progress.challenge(
    1,
    `역 카드 ${file.cards.length}장을 많이 흔들릴 것 같은 역부터 늘어놓아 별을 받으세요. 역 이름을 누르면 렌즈가 단서를 줍니다.`,
  );
  const order = deal(file);
  const inspected = new Set();
  let revealed = false;

  const spoken = announcer();
  const outcome = h("div", { class: "sim-outcome", role: "status" });
  const cards = new Map(order.map((station) => [station, card(station)]));
  const list = h(
    "ol",
    { class: "sim-cards" },
    [...cards.values()].map(({ element }) => element),
  );

  /** @param {number} station */
  function card(station) {
    const name = stations[station];
    const clue = h("small");
    const grip = h("span", { class: "sim-grip", "aria-hidden": true });
    grip.addEventListener("pointerdown", ({ pointerId }) => grip.setPointerCapture(pointerId));
    grip.addEventListener("pointermove", ({ pointerId, clientY }) => {
      if (!grip.hasPointerCapture(pointerId)) return;
      const { top, height } = list.getBoundingClientRect();
      move(station, Math.floor(((clientY - top) / height) * order.length));
    });
    function inspect() {
      inspected.add(station);
      change({ station });
      showClues();
    }
    /**
     * @param {string} way
     * @param {number} step
     */
    const nudge = (way, step) =>
      h("button", {
        type: "button",
        class: step < 0 ? "sim-nudge up" : "sim-nudge",
        "aria-label": `${name} ${way}`,
        onclick: () => move(station, order.indexOf(station) + step),
      });
    const face = h(
      "button",
      { type: "button", class: "sim-face", onclick: inspect },
      icon(marker(file.clusters[file.kmeans[station]])),
      h("span", null, name),
      " ",
      clue,
    );
    return { clue, element: h("li", null, grip, face, nudge("위로", -1), nudge("아래로", 1)) };
  }

  /**
   * The other cards go round this one, which never leaves the page and so keeps the focus and the pointer.
   * @param {number} station
   * @param {number} to
   */
  function move(station, to) {
    if (to < 0 || to >= order.length || order[to] === station) return;
    const from = order.indexOf(station);
    const rows = [...list.children];
    if (to < from) rows[from].after(...rows.slice(to, from));
    else rows[from].before(...rows.slice(from + 1, to + 1));
    order.splice(to, 0, ...order.splice(from, 1));
    spoken.textContent = `${stations[station]}, 위에서 ${to + 1}번째`;
  }

  function showClues() {
    for (const [station, { clue }] of cards) {
      const known = [
        (revealed || inspected.has(station)) && `여유 ${fixed(margin[station], 2)}`,
        revealed && `흔들림 ${percent(wobble[station])}`,
      ];
      clue.textContent = known.filter(Boolean).join(" · ");
    }
  }

  function grade() {
    const rightPlaces = ranks(order.map((station) => -wobble[station]));
    const rho = rounded(scoreOf(order, wobble), 2);
    const stars = STAR.repeat(bars.stars.filter((bar) => rho >= bar).length);
    const result = `순위 상관 ${fixed(rho, 2)} ${stars}`.trim();
    if (stars && !challenge.saved().includes(stars)) challenge.improve(result);
    revealed ||= stars.length === bars.stars.length;
    const farthest = ascending(rightPlaces.map((right, place) => -Math.abs(right - place)))[0];
    const advice = revealed
      ? `카드는 흔들림의 단계마다 여유가 전형적인 역으로 골랐습니다. 모든 역으로 재면 여유와 흔들림의 순위 상관은 ${fixed(rankCorrelation(margin, wobble), 2)}입니다.`
      : `귀띔: ${stations[order[farthest]]} 카드는 더 ${rightPlaces[farthest] < farthest ? "위" : "아래"}에 있어야 합니다.`;
    fill(outcome, h("strong", null, result), note(advice));
    showClues();
    onGrade();
  }

  const scale = bars.stars.map((bar, nth) => `${STAR.repeat(nth + 1)} ${bar}`).join(" · ");
  return {
    challenge,
    element: h(
      "div",
      { class: "sim-flow" },
      challenge.element,
      list,
      h("div", { class: "sim-row" }, button("채점하기", grade, "primary"), note(`순위 상관 ${scale} 이상`)),
      outcome,
      spoken,
    ),
  };
}
