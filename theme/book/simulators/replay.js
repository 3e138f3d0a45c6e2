/** Plays back the recorded half samples, and unfolds the map to find where the wobble gathers. */

import { button, fill, h } from "../../js/dom.js";
import { slider, toggle } from "./controls.js";
import { fixed, percent } from "./format.js";
import { announcer, keyed, note, readout } from "./marks.js";
import { mean } from "./measures.js";

const DURATION_MS = 9000;

/**
 * @param {import("./case-file.js").CaseFile} file
 * @param {import("./progress.js").Progress} progress
 * @param {import("./case-file.js").Change} change
 * @param {Element} map brought into view when it is about to move
 */
export function replay(file, progress, change, map) {
  const total = file.runs.length;
  const challenge = progress.challenge(
    2,
    `${fixed(total)}회를 끝까지 재생하고 지도를 띠로 펼치세요. 가장 많이 흔들린 역을 찾아 렌즈에 올리면 성공입니다.`,
  );
  let played = 0;
  let frame = 0; // of the animation; 0 while it rests

  /** @param {number} count */
  const seek = (count) => change({ played: count, run: count > 0 && count < total ? count - 1 : null });

  function pause() {
    cancelAnimationFrame(frame);
    frame = 0;
    playButton.textContent = "재생";
  }

  /** @param {number} count */
  function jump(count) {
    pause();
    seek(count);
  }

  /** @param {boolean} unfolded */
  function unfold(unfolded) {
    map.scrollIntoView({ block: "nearest" });
    change({ unfolded });
  }

  function play() {
    map.scrollIntoView({ block: "nearest" });
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return jump(total);
    // Runs go by the square of time: the first can be followed one by one, the last pour in.
    const start = performance.now() - DURATION_MS * Math.sqrt((played % total) / total);
    function advance() {
      if (!element.isConnected) return; // the next student has taken over
      const count = Math.ceil(total * ((performance.now() - start) / DURATION_MS) ** 2);
      if (count >= total) return jump(total);
      if (count !== played) seek(count);
      frame = requestAnimationFrame(advance);
    }
    playButton.textContent = "멈춤";
    frame = requestAnimationFrame(advance);
  }

  const playButton = button("재생", () => (frame ? pause() : play()), "primary");
  const scrubber = slider("재생한 횟수", total, (count) => `${fixed(count)} / ${fixed(total)}회`, jump);
  const tally = h("div", { class: "sim-scores" });
  const spoken = announcer();
  const element = h(
    "div",
    { class: "sim-flow" },
    h(
      "div",
      { class: "sim-row" },
      playButton,
      button("끝으로", () => jump(total)),
      toggle("띠로 펼치기", unfold),
    ),
    scrubber.element,
    challenge.element,
    tally,
    note(
      `흔들림은 ${fixed(total)}회 가운데 그 역이 원래 무리를 떠난 비율입니다. 띠는 역을 출근 방향 순으로 세운 줄이고, 칼자리는 그 줄을 무리 크기대로 끊은 곳입니다.`,
    ),
    spoken,
  );

  /** @param {import("./case-file.js").Scene} scene */
  function show(scene) {
    played = scene.played;
    const done = played === total;
    const moves = file.movesIn(played);
    const shaky = moves.filter((times) => times / total >= file.bars.shaky).length;
    const still = moves.filter((times) => !times).length;
    scrubber.set(played);
    fill(
      tally,
      readout("ARI 평균", played ? keyed(fixed(mean(file.ari.slice(0, played)), 3), done && "resample.ari.mean") : "?"),
      readout(
        `흔들림 ${percent(file.bars.shaky)} 이상`,
        played ? [keyed(fixed(shaky), done && "wobble.shaky"), "곳"] : "?",
      ),
      readout("꿈쩍 않은 역", played ? [keyed(fixed(still), done && "wobble.never"), "곳"] : "?"),
    );
    const ending = done ? `재생 끝. 흔들린 역 ${shaky}곳, 꿈쩍 않은 역 ${still}곳.` : "";
    if (spoken.textContent !== ending) spoken.textContent = ending;

    const { station } = scene;
    if (done && scene.unfolded && station !== null && file.wobble[station] === Math.max(...file.wobble)) {
      challenge.meet(
        `${file.stations[station]}: 흔들림 ${percent(file.wobble[station])}, 칼자리에서 ${fixed(file.toCut[station])}칸.`,
      );
    }
  }

  return { challenge, element, show, pause };
}
