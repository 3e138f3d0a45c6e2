/** The student weighs each suspect's evidence against its rule, and hands down all the verdicts at once. */

import { button, h } from "../../js/dom.js";
import { choices } from "./controls.js";
import { note } from "./marks.js";

/**
 * @param {import("./suspects.js").Suspect[]} suspects
 * @param {import("./progress.js").Progress} progress
 * @param {() => string} accused the name of the suspect that was locked as a prediction
 * @param {() => void} onMeet
 */
export function verdict(suspects, progress, accused, onMeet) {
  const challenge = progress.challenge(3, "용의자마다 증거를 기준과 견주어, 풀어 줄지 남길지 판결하세요.");
  const rulings = suspects.map(({ name }) => choices(`판결: ${name}`, ["풀어 준다", "남긴다"]));
  const outcome = h("p", { class: "sim-outcome", role: "status" });

  function judge() {
    const chosen = rulings.map((ruling) => ruling.chosen());
    const wrong = suspects.filter(({ stays }, position) => chosen[position] !== Number(stays)).length;
    if (chosen.includes(-1)) outcome.textContent = "아직 판결하지 않은 용의자가 있습니다.";
    else if (wrong) outcome.textContent = `증거와 어긋난 판결이 ${wrong}건 있습니다. 숫자를 기준과 다시 견주어 보세요.`;
    else {
      const left = suspects.filter(({ stays }) => stays).map(({ name }) => name);
      const mine = left.includes(accused())
        ? "내가 지목한 용의자가 남았습니다."
        : "내가 지목한 용의자는 증거를 보고 풀어 주었습니다.";
      challenge.meet(`남은 용의자: ${left.join(", ") || "없음"}. ${mine}`);
      outcome.textContent =
        "판결이 모두 증거와 맞습니다. 다만 용의자로 남는다는 것은 증거와 어긋나지 않는다는 뜻이지, 원인이라고 증명되었다는 뜻은 아닙니다.";
      onMeet();
    }
  }

  const dossiers = suspects.map(({ name, charge, exhibit, finding, rule }, position) =>
    h(
      "div",
      { class: "sim-dossier" },
      h("p", null, h("strong", null, name), " ", charge),
      h("div", null, exhibit()),
      h(
        "div",
        null,
        h("p", { class: "sim-finding" }, finding),
        note(`남기는 기준: ${rule}`),
        rulings[position].element,
      ),
    ),
  );
  return {
    challenge,
    element: h(
      "div",
      { class: "sim-flow" },
      challenge.element,
      dossiers,
      h("div", { class: "sim-row" }, button("판결 내리기", judge, "primary")),
      outcome,
    ),
  };
}
