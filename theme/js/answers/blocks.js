/** Blocks that take a student's answer: saving, submitting, and the model answer that then opens. */

import { book, say, siteUrl } from "../book.js";
import { all, button, fill, h } from "../dom.js";
import { fitWideThings } from "../reading.js";
import { device } from "../storage.js";
import { answerTo, getAnswer, onChange, onChangeElsewhere, onReset, updateAnswer } from "../store.js";
import { addFields } from "./fields.js";

/**
 * A model answer stays in its template, out of reach of the page's search, until it is opened.
 * @param {HTMLElement} block
 */
function modelAnswer(block) {
  const template = block.querySelector(":scope > template.answer");
  if (!(template instanceof HTMLTemplateElement)) return null;
  const content = document.importNode(template.content, true);
  const model = h("div", { class: "model-answer" }, h("p", { class: "label" }, say("answer.model")), content);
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
  const summary = h("summary", null, say("answer.reveal"));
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
  const submits = book.blocks[kind].input === "submit";
  const model = isPrediction || !submits ? onRequest(modelAnswer(block)) : modelAnswer(block);
  const status = h("span", { class: "status", role: "status", tabindex: -1 });
  const firstAnswer = h("div", { class: "first-answer" });
  const opened = h("div");
  const submitter = button(isPrediction ? say("answer.lock") : say("answer.submit"), submit, "primary");
  if (submits) block.append(h("div", { class: "actions" }, submitter, status), firstAnswer, opened);
  else block.append(model ?? "");

  function describeState() {
    const { text, first } = answerTo(id);
    if (device.failing && text) return say("answer.cannot-save");
    if (!first) return text ? say("answer.saving") : "";
    return isPrediction ? say("answer.locked") : say("answer.submitted");
  }

  function show() {
    const { text, first } = answerTo(id);
    submitter.hidden = Boolean(first);
    fields.forEach((field) => field.lock(isPrediction && Boolean(first)));
    if (status.textContent !== describeState()) status.textContent = describeState();
    const revised = first && first.text !== text;
    fill(firstAnswer, revised && [h("p", { class: "label" }, say("answer.first")), h("p", { class: "written" }, first.text)]);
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
      status.textContent = block.dataset.choices ? say("answer.choose") : say("answer.write");
      fields[0].focus();
      return;
    }
    const empty = fields.filter((field) => !field.scratch && !field.describe());
    const warning = say("answer.blanks-left", { count: empty.length });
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
    const sentence = parts.map((part, index) => (index && !part.startsWith(",") ? ` ${part}` : part)).join("");
    const text = kind === "scorecard" ? parts.join("\n") : sentence;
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
    const link = question && h("a", { href: `${siteUrl(question.page)}#${id}` }, say("answer.go-predict"));
    fill(recalled, first?.text ?? (text || [h("span", { class: "status" }, say("answer.no-prediction"), " "), link]));
  };
  block.append(recalled);
  onChange(show);
  onChangeElsewhere(show);
  show();
}

/** @param {HTMLElement} main */
export function mountAnswers(main) {
  for (const block of all(main, ".block")) {
    const question = book.questions.find(({ id, kind }) => id === block.id && book.blocks[kind].input !== "own");
    if (question) mountQuestion(block, question);
    else block.append(onRequest(modelAnswer(block)) ?? "");
    if (block.classList.contains("recall")) mountRecall(block);
  }
}
