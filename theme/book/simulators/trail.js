/** The chart that the knob draws: agreement by number of groups, as far as the knob has been turned. */

import { fill, svg } from "../../js/dom.js";
import { fixed } from "./format.js";
import { gridLine, label, line, pc } from "./marks.js";

/**
 * @param {{groups: number, rand: number, ari: number}[]} steps
 * @param {number} goal
 */
export function trail(steps, goal) {
  const element = svg("svg", { class: "sim-chart sim-trail", role: "img" });
  const [first, last] = [steps[0].groups, steps[steps.length - 1].groups];
  const x = (/** @type {number} */ groups) => Math.log(groups / first) / Math.log(last / first);
  const doublings = steps.map((_, times) => first * 2 ** times).filter((groups) => x(groups) < 0.9);

  /**
   * @param {number} reached how many steps to draw
   * @param {number} current
   * @param {boolean} withAri
   */
  function show(reached, current, withAri) {
    // Close up while there is one line, so that its rise shows; the whole scale once ARI joins it.
    const values = [goal, ...steps.map(({ rand }) => rand)];
    const [low, high] = withAri
      ? [0, 1]
      : [Math.floor(Math.min(...values) * 20) / 20, Math.ceil(Math.max(...values) * 20 + 0.1) / 20];
    const y = (/** @type {number} */ value) => (high - value) / (high - low);
    const drawn = steps.slice(0, reached);

    /**
     * @param {"rand" | "ari"} measure
     * @param {string} name
     */
    function series(measure, name) {
      const points = drawn.map((step) => [x(step.groups), y(step[measure])]);
      const end = points[points.length - 1];
      return svg(
        "g",
        { class: `sim-series ${measure}` },
        points.slice(1).map((point, before) => line("", points[before], point)),
        points.map(([cx, cy], step) => svg("circle", { cx: pc(cx), cy: pc(cy), r: step === current ? 6 : 2.5 })),
        end && label(name, end, { dy: -11, "text-anchor": end[0] > 0.5 ? "end" : "start" }),
      );
    }

    fill(
      element,
      [low, high].map((value) => gridLine(fixed(value, 2), y(value))),
      [...doublings, last].map((groups) => label(fixed(groups), [x(groups), 1], { dy: 21, "text-anchor": "middle" })),
      label("무작위 나눔의 무리 수", [0.5, 1], { dy: 39, "text-anchor": "middle" }),
      line("sim-goal", [0, y(goal)], [1, y(goal)]),
      label(`목표 ${fixed(goal, 2)}`, [0, y(goal)], { dy: -6 }),
      series("rand", "일치율"),
      withAri && series("ari", "ARI"),
    );
    const told = drawn.map(({ groups, rand }) => `무리 ${groups}개에서 ${fixed(rand, 3)}`).join(", ");
    element.setAttribute("aria-label", `손잡이를 돌린 데까지의 일치율. ${told}`);
  }

  return { element, show };
}
