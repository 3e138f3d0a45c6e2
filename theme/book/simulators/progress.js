/** What a simulator saves: one locked prediction and its challenges, as text that the teacher can read. */

import { button, h } from "../../js/dom.js";
import { getAnswer, setAnswer } from "../../js/store.js";

/**
 * @param {string} id the block's
 * @param {string} name the simulator's, for the columns of the teacher's workbook
 */
export function progressOf(id, name) {
  return {
    /**
     * A question that can be answered once. It then shrinks to the answer.
     * @param {HTMLElement} question
     * @param {() => string} read the answer in `question`, or "" while there is none
     * @param {() => void} onLock
     */
    prediction(question, read, onLock) {
      const saved = () => getAnswer(`${id}-prediction`);
      const answer = h("strong");
      const locked = h("p", { class: "sim-locked", tabindex: -1 }, h("span", null, "잠근 예측"), answer);
      const lock = button(
        "예측 잠그기",
        () => {
          setAnswer(`${id}-prediction`, saved() || read(), `${name}: 예측`);
          show();
          onLock();
          locked.focus();
        },
        "primary",
      );
      const warning = h("span", { class: "sim-note" }, "잠그면 바꿀 수 없습니다. 빗나가도 괜찮아요.");
      const form = h(
        "div",
        { class: "sim-predict", oninput: show },
        question,
        h("div", { class: "sim-row" }, lock, warning),
      );
      function show() {
        lock.disabled = !read();
        answer.textContent = saved();
        form.hidden = Boolean(saved());
        locked.hidden = !saved();
      }
      show();
      return { element: h("div", null, form, locked), saved };
    },

    /**
     * @param {number} number
     * @param {string} task
     */
    challenge(number, task) {
      const key = `${id}-challenge-${number}`;
      const result = h("p", { class: "sim-result", role: "status" });
      const element = h(
        "div",
        { class: "sim-challenge", "data-challenge": number },
        h("p", null, h("strong", null, `도전 ${number}`), " ", task),
        result,
      );
      const saved = () => getAnswer(key);
      function show() {
        element.classList.toggle("met", Boolean(saved()));
        result.textContent = saved();
      }
      /** @param {string} how */
      function improve(how) {
        setAnswer(key, `성공! ${how}`, `${name}: 도전 ${number}`);
        show();
      }
      /** @param {string} how what the student found; only the first success is kept */
      function meet(how) {
        if (!saved()) improve(how);
      }
      show();
      return { element, saved, meet, improve };
    },
  };
}

/** @typedef {ReturnType<typeof progressOf>} Progress */
