/** Blocks that take a student's answer: saving, submitting, and the model answer that then opens. */

import { book, siteUrl } from "../book.js";
import { all, button, fill, h } from "../dom.js";
import { fitWideThings } from "../reading.js";
import { device } from "../storage.js";
import { answerTo, getAnswer, onChange, onChangeElsewhere, onReset, updateAnswer } from "../store.js";
import { addFields } from "./fields.js";

const SELF_SAVING = ["runnable", "simulator"];

/**
 * A model answer stays in its template, out of reach of the page's search, until it is opened.
 * @param {HTMLElement} block
 */
function modelAnswer(block) {
  const template = block.querySelector(":scope > template.answer");
  if (!(template instanceof HTMLTemplateElement)) return null;
  const content = document.importNode(template.content, true);
  const model = h("div", { class: "model-answer" }, h("p", { class: "label" }, "모범 답안"), content);
  fitWideThings(model);
  return model;
}

/**
 * A model answer that opens on request, for where the student is to find the answer out first.
 * @param {HTMLElement | null} model
 */
function onRequest(model) {
  if (!model) return null;
  const opened = h("div");
  const summary = h("summary", null, "스스로 해 본 뒤 답 보기");
  const details = h("details", { class: "reveal", ontoggle: () => fill(opened, details.open && model) }, summary, opened);
  onReset(() => (details.open = false));
  return details;
}

/**
 * @param {HTMLElement} block
 * @param {import("../book.js").Question} question
 */
function mountQuestion(block, { id, kind, title }) {
  const fields = addFields(block, kind, title);
  const isPrediction = kind === "predict";
  const model = isPrediction ? onRequest(modelAnswer(block)) : modelAnswer(block);
  const status = h("span", { class: "status", role: "status", tabindex: -1 });
  const firstAnswer = h("div", { class: "first-answer" });
  const opened = h("div");
  const submitter = button(isPrediction ? "예측 확정" : "제출", submit, "primary");
  if (kind !== "checkpoint") block.append(h("div", { class: "actions" }, submitter, status), firstAnswer, opened);

  function describeState() {
    const { text, first } = answerTo(id);
    if (device.failing && text) return "이 브라우저에는 저장할 수 없습니다. 떠나기 전에 ‘내 답안’에서 파일로 저장하세요.";
    if (!first) return text ? "적는 대로 저장됩니다." : "";
    return isPrediction ? "예측을 확정했습니다." : "제출했습니다. 고쳐 써도 처음 제출한 답은 그대로 남습니다.";
  }

  function show() {
    const { text, first } = answerTo(id);
    submitter.hidden = Boolean(first);
    fields.forEach((field) => field.lock(isPrediction && Boolean(first)));
    if (status.textContent !== describeState()) status.textContent = describeState();
    const revised = first && first.text !== text;
    fill(firstAnswer, revised && [h("p", { class: "label" }, "처음 제출한 답"), h("p", { class: "written" }, first.text)]);
    if (!first) fill(opened);
    else if (!opened.firstChild) fill(opened, model);
  }

  function restore() {
    const { text, fields: values = [text] } = answerTo(id);
    fields.forEach((field, index) => field.write(values[index] ?? ""));
    show();
  }

  function submit() {
    const text = getAnswer(id);
    if (!text) {
      status.textContent = block.dataset.choices ? "먼저 하나를 고르세요." : "먼저 내 답을 적으세요.";
      fields[0].focus();
      return;
    }
    const empty = fields.filter((field) => !field.scratch && !field.describe());
    const warning = `빈칸이 ${empty.length}곳 남았습니다. 이대로 내려면 한 번 더 누르세요.`;
    if (empty.length && status.textContent !== warning) {
      status.textContent = warning;
      return;
    }
    updateAnswer(id, { first: answerTo(id).first ?? { text, at: new Date().toISOString() } });
    show();
    status.focus();
  }

  block.addEventListener("input", ({ target }) => {
    if (/** @type {Element} */ (target).closest(".block") !== block) return;
    const parts = fields.map((field) => field.describe()).filter(Boolean);
    const text = kind === "scorecard" ? parts.join("\n") : parts.join(" ").replaceAll("〕 ,", "〕,");
    updateAnswer(id, { text, fields: fields.map((field) => field.read()) });
    show();
  });
  onReset(restore);
  onChangeElsewhere(restore);
  restore();
}

/** @param {HTMLElement} block */
function mountRecall(block) {
  const id = block.dataset.of ?? "";
  const recalled = h("p", { class: "written" });
  const show = () => {
    const { text, first } = answerTo(id);
    const question = book.questions.find((question) => question.id === id);
    const link = question && h("a", { href: `${siteUrl(question.page)}#${id}` }, "예측하러 가기");
    fill(recalled, first?.text ?? (text || [h("span", { class: "status" }, "아직 적은 예측이 없습니다. "), link]));
  };
  block.append(recalled);
  onChange(show);
  onChangeElsewhere(show);
  show();
}

/** @param {HTMLElement} main */
export function mountAnswers(main) {
  for (const block of all(main, ".block")) {
    const question = book.questions.find(({ id, kind }) => id === block.id && !SELF_SAVING.includes(kind));
    if (question) mountQuestion(block, question);
    else block.append(onRequest(modelAnswer(block)) ?? "");
    if (block.classList.contains("recall")) mountRecall(block);
  }
}
