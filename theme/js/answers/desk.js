/** "내 답안": whose work is open, saving and loading it as a file, and making room for the next student. */

import { book, siteUrl } from "../book.js";
import { dialog } from "../dialog.js";
import { button, fill, h } from "../dom.js";
import { device } from "../storage.js";
import * as store from "../store.js";
import { answersTo, handInFile, readHandIn, Unreadable } from "./hand-in.js";

/** @typedef {import("../store.js").Work} Work */

const WHEN = new Intl.DateTimeFormat("ko", { month: "long", day: "numeric", hour: "numeric", minute: "numeric" });

/** @param {Work} work */
const answerCount = (work) => Object.values(work.answers).filter(({ text }) => text).length;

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

/** Ask before showing anything that was saved, where there is something to show it in. */
function askWhoseWork() {
  const takesAnswers = book.questions.some(({ id }) => document.getElementById(id));
  if (store.isSeated() || !takesAnswers || !resumable().length || document.querySelector("dialog.welcome")) return;
  const close = () => box.close();
  const box = dialog(
    "welcome",
    "누구의 답안으로 시작할까요?",
    h("p", null, "이 브라우저에 저장된 답안이 있습니다. 내 것이 아니면 새로 시작하세요. 저장된 답안은 지워지지 않습니다."),
    h("div", { class: "actions" }, button("새로 시작", close, "primary")),
    resumeList(close),
  );
  box.addEventListener("close", () => store.isSeated() || store.openWork());
  box.showModal();
}

function studentFields() {
  const { student } = store.currentWork();
  const labels = /** @type {const} */ ([["class", "반"], ["number", "번호"], ["name", "이름"]]);
  return labels.map(([key, label]) => {
    const oninput = () => store.changeWork((work) => (work.student[key] = input.value.trim()));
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
  const file = handInFile(store.currentWork());
  const href = URL.createObjectURL(file);
  h("a", { href, download: file.name }).click();
  return `내려받기 폴더에서 ${file.name} 파일을 찾아 선생님께 내세요.`;
}

/** @param {File} file */
async function loadFile(file) {
  try {
    store.addWork(await readHandIn(file));
    return `${file.name} 파일의 답안을 불러왔습니다.`;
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

/** @param {HTMLElement} tools */
export function mountDesk(tools) {
  if (!book.questions.length) return;
  const opener = button("내 답안", openDesk);
  const owner = h("span", { class: "owner" });
  const showOwner = () => (owner.textContent = store.currentWork().student.name);
  opener.append(owner);
  tools.append(opener);
  store.onChange(showOwner);
  store.onReset(() => {
    if (!store.isSeated()) /** @type {HTMLDialogElement | null} */ (document.querySelector("dialog.desk"))?.close();
    askWhoseWork();
  });
  addEventListener("beforeunload", (event) => device.failing && answerCount(store.currentWork()) && event.preventDefault());
  showOwner();
  askWhoseWork();
}
