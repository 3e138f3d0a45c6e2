/** A card for each of the runs that the book prints. Pressing one puts that run on the map. */

import { h } from "../../js/dom.js";
import { fixed } from "./format.js";
import { icon, keyed, marker } from "./marks.js";

/**
 * @param {import("./case-file.js").CaseFile} file
 * @param {(run: number | null) => void} onOpen
 */
export function caseCards({ cases, clusters, runs, ari }, onOpen) {
  const scores = ari.slice(0, cases.length);
  const [worst, best] = [Math.min(...scores), Math.max(...scores)].map((score) => scores.indexOf(score));
  /** @type {number | null} */
  let open = null;

  const cards = cases.map((composition, run) => {
    const end = run === worst ? "worst" : run === best && "best";
    const drawn = clusters.map((cluster, label) =>
      h(
        "span",
        null,
        icon(marker(cluster)),
        h("span", { class: "sim-unseen" }, ` ${cluster.name} `),
        keyed(fixed(composition[label]), end && `halves.${end}.${cluster.key}`),
      ),
    );
    return h(
      "button",
      { type: "button", class: `sim-case ${end || ""}`, onclick: () => onOpen(open === run ? null : run) },
      h("span", null, keyed(fixed(run + 1), end && `halves.${end}.run`), "회차 "),
      h(
        "strong",
        null,
        h("small", null, "ARI "),
        keyed(fixed(scores[run], 3), end && `halves.ari.${run === worst ? "min" : "max"}`),
      ),
      h("span", null, " 바뀐 역 ", keyed(fixed(runs[run].moved.length), end && `halves.${end}.moved`), "곳"),
      h("span", { class: "sim-drawn" }, drawn),
    );
  });

  /** @param {import("./case-file.js").Scene} scene */
  function show({ run }) {
    open = run;
    cards.forEach((card, position) => card.setAttribute("aria-pressed", String(position === run)));
  }

  return { element: h("div", { class: "sim-cases", role: "group", "aria-label": "사건 카드" }, cards), show, worst };
}
