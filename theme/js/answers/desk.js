/** "내 답안": whose work is open, saving and loading it as a file, and making room for the next student. */

import { book, siteUrl } from "../book.js";
import { dialog } from "../dialog.js";
import { all, button, fill, h } from "../dom.js";
import { device } from "../storage.js";
import * as store from "../store.js";
import { answersTo, handInFile, readHandIn, Unreadable } from "./hand-in.js";

/** @typedef {import("../store.js").Work} Work */

const WHEN = new Intl.DateTimeFormat("ko", { month: "long", day: "numeric", hour: "numeric", minute: "numeric" });

/** @param {Work} work */
const answerCount = (work) => Object.values(work.answers).filter(({ text, first }) => text || first).length;

/**
 * Enough for its owner to know it, with the name masked from everyone else.
 * @param {Work} work
 */
function describe(work) {
  const { class: room, number, name } = work.student;
  const masked = [...name].map((letter, index) => (index ? "○" : letter)).join("");
  const who = [room && `${room}반`, number && `${number}번`, masked].filter(Boolean).join(" ") || "이름 없음";
  return `${who} · ${WHEN.format(new Date(work.changed))} · 답 ${answerCount(work)}개`;
}

const resumable = () => store.otherWork().filter(({ work }) => answerCount(work));

/** @param {() => void} then */
function resumeList(then) {
  const items = resumable().map(({ id, work }) => {
    const resume = button(`이어서 하기: ${describe(work)}`, () => {
      store.openWork(id);
      then();
    });
    return h("li", null, resume);
  });
  return h("ul", { class: "resume" }, items);
}

/**
 * Ask before showing anything that was saved, and before starting a second record beside it.
 * @param {() => void} [then] called once it is known whose work is open
 */
function askWhoseWork(then) {
  if (store.isSeated() || !resumable().length) return then?.();
  if (document.querySelector("dialog.welcome")) return;
  const close = () => box.close();
  const box = dialog(
    "welcome",
    "누구의 답안으로 시작할까요?",
    h("p", null, "탭을 새로 열거나 한동안 쓰지 않으면 답안을 가려 둡니다. 지워진 것은 없습니다."),
    h("p", null, "쓰던 답안이 있으면 아래에서 골라 이어서 하세요. 맨 위가 가장 최근 것입니다. 내 것이 없으면 새로 시작하세요."),
    h("div", { class: "actions" }, button("새로 시작", close)),
    resumeList(close),
  );
  box.addEventListener("close", () => {
    if (!store.isSeated()) store.openWork();
    then?.();
  });
  box.showModal();
}

function studentFields() {
  const { student } = store.currentWork();
  const labels = /** @type {const} */ ([["class", "반"], ["number", "번호"], ["name", "이름"]]);
  return labels.map(([key, label]) => {
    // The unit is added wherever a class or number is shown, so a typed 2반 is kept as 2.
    const typed = () => input.value.trim().replace(new RegExp(`(?<=\\d)\\s*${label[0]}$`), "");
    const oninput = () => store.changeWork((work) => (work.student[key] = typed()));
    const input = h("input", { type: "text", value: student[key], maxlength: 40, required: true, autocomplete: "off", oninput });
    return h("label", null, label, input);
  });
}

function progress() {
  const { answers } = store.currentWork();
  const asked = book.questions.filter(({ kind }) => kind !== "runnable");
  const open = asked.filter((question) => !answersTo(question, answers).some(({ text }) => text));
  const summary = `${asked.length}곳 가운데 ${asked.length - open.length}곳에 답했습니다.`;
  if (!open.length) return h("p", null, summary);
  const links = open.map(({ id, title, page }) => h("li", null, h("a", { href: `${siteUrl(page)}#${id}` }, title)));
  return h("details", null, h("summary", null, `${summary} 남은 곳 보기`), h("ul", { class: "remaining" }, links));
}

function editionNote() {
  const { edition } = store.currentWork();
  if (edition.fingerprint === book.edition.fingerprint) return null;
  const other = `${edition.period} 자료, 판 번호 ${edition.fingerprint}`;
  return h("p", { class: "notice" }, `다른 판(${other})에서 시작한 답안입니다. 지금 보이는 숫자와 다를 수 있습니다.`);
}

function saveFile() {
  const work = store.currentWork();
  // The teacher's workbook takes a student's latest file, so an empty one would push a full one aside.
  if (!answerCount(work)) return "적은 답이 없어 파일을 만들지 않았습니다. 쓰던 답안이 있으면 먼저 열거나 불러오세요.";
  const file = handInFile(work);
  const href = URL.createObjectURL(file);
  h("a", { href, download: file.name }).click();
  return `내려받기 폴더에서 ${file.name} 파일을 찾아 선생님께 내세요.`;
}

/** @param {File} file */
async function loadFile(file) {
  try {
    const kept = answerCount(store.currentWork()) ? " 열려 있던 답안은 아래 목록에 남아 있습니다." : "";
    store.addWork(await readHandIn(file));
    return `${file.name} 파일의 답안을 불러왔습니다.${kept}`;
  } catch (error) {
    if (error instanceof Unreadable) return `${file.name}: ${error.message}`;
    throw error;
  }
}

function openDesk() {
  const content = h("div");
  const status = h("p", { class: "status", role: "status", tabindex: -1 });
  const box = dialog("desk", "내 답안", status, content);

  /** @param {string} message */
  function show(message) {
    const picker = h("input", { type: "file", accept: ".json", hidden: true });
    picker.addEventListener("change", async () => picker.files?.length && show(await loadFile(picker.files[0])));
    const own = h("input", { type: "checkbox", checked: store.ownDevice.get(), onchange: () => store.ownDevice.set(own.checked) });
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      status.textContent = saveFile();
    };
    const startClean = () => {
      store.openWork();
      show("새 답안으로 시작합니다. 앞의 답안은 아래 목록에 남아 있습니다.");
    };
    const erase = () => {
      if (!confirm("지금 열린 답안을 이 브라우저에서 지웁니다. 파일로 저장하지 않은 답은 되살릴 수 없습니다.")) return;
      store.eraseWork();
      show("답안을 지웠습니다.");
    };
    fill(
      content,
      device.failing && h("p", { class: "notice" }, "이 브라우저에는 저장할 수 없습니다. 이 쪽을 떠나기 전에 파일로 저장하세요."),
      editionNote(),
      h(
        "form",
        { onsubmit },
        h("div", { class: "student" }, studentFields()),
        progress(),
        h(
          "div",
          { class: "actions" },
          h("button", { class: "button primary" }, "답안 파일 저장"),
          button("답안 파일 불러오기", () => picker.click()),
        ),
      ),
      picker,
      h("p", { class: "status" }, "답은 이 브라우저에만 저장되며, 저절로 어디에도 보내지지 않습니다."),
      h("h3", null, "여럿이 쓰는 컴퓨터라면"),
      h("div", { class: "actions" }, button("새 학생으로 시작", startClean), button("내 답안 지우기", erase)),
      h("label", { class: "choice" }, own, h("span", null, "나만 쓰는 기기입니다 (누구인지 묻지 않기)")),
      resumeList(() => show("답안을 이어서 씁니다.")),
    );
    status.textContent = message;
    if (message) status.focus();
  }

  show("");
  box.addEventListener("click", ({ target }) => target instanceof HTMLAnchorElement && box.close());
  box.showModal();
}

/**
 * 제출 sounds as if the teacher had the answer, so a page's last question is followed by the way to hand in.
 * @param {() => void} open
 */
function remindToHandIn(open) {
  const reminder = "제출한 답도 아직 이 브라우저에만 있습니다. 선생님께 내려면 파일로 저장해 직접 전하세요.";
  const actions = h("div", { class: "actions" }, button("선생님께 낼 파일 만들기", open));
  all(document, ".block.question").at(-1)?.after(h("div", { class: "notice hand-in" }, reminder, actions));
}

/** @param {HTMLElement} tools */
export function mountDesk(tools) {
  if (!book.questions.length) return;
  const takesAnswers = book.questions.some(({ id }) => document.getElementById(id));
  const open = () => askWhoseWork(openDesk);
  const opener = button("내 답안", open);
  remindToHandIn(open);
  const owner = h("span", { class: "owner" });
  const showOwner = () => (owner.textContent = store.currentWork().student.name);
  opener.append(owner);
  tools.append(opener);
  store.onChange(showOwner);
  store.onReset(() => {
    if (!store.isSeated()) /** @type {HTMLDialogElement | null} */ (document.querySelector("dialog.desk"))?.close();
    if (takesAnswers) askWhoseWork();
  });
  addEventListener("beforeunload", (event) => device.failing && answerCount(store.currentWork()) && event.preventDefault());
  showOwner();
  if (takesAnswers) askWhoseWork();
}
