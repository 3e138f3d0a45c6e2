/** The student's desk: whose work is open, saving and loading it as a file, and making room for the next student. */

import { book, say, siteUrl } from "../book.js";
import { dialog } from "../dialog.js";
import { all, button, fill, h } from "../dom.js";
import { device } from "../storage.js";
import * as store from "../store.js";
import { answersTo, called, handInFile, readHandIn, Unreadable } from "./hand-in.js";

/** @typedef {import("../store.js").Work} Work */

const WHEN = new Intl.DateTimeFormat(book.language, { month: "long", day: "numeric", hour: "numeric", minute: "numeric" });

/** @param {Work} work */
const answerCount = (work) => Object.values(work.answers).filter(({ text, first }) => text || first).length;

/**
 * Enough for its owner to know it, with the name masked from everyone else.
 * @param {Work} work
 */
function describe(work) {
  const masked = [...work.student.name].map((letter, index) => (index ? "○" : letter)).join("");
  const who = called({ ...work.student, name: masked }).join(" ") || say("who.nameless");
  return `${who} · ${WHEN.format(new Date(work.changed))} · ${say("desk.count", { count: answerCount(work) })}`;
}

const resumable = () => store.otherWork().filter(({ work }) => answerCount(work));

/** @param {() => void} then */
function resumeList(then) {
  const items = resumable().map(({ id, work }) => {
    const resume = button(say("desk.resume", { record: describe(work) }), () => {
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
    say("desk.whose"),
    h("p", null, say("desk.why-hidden")),
    h("p", null, say("desk.how-to-choose")),
    h("div", { class: "actions" }, button(say("desk.start"), close)),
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
  const units = { class: say("who.in-class", { number: "" }), number: say("who.numbered", { number: "" }), name: "" };
  return /** @type {const} */ (["class", "number", "name"]).map((key) => {
    // The unit is added wherever a class or number is shown, so one that was typed is dropped.
    const bare = () => input.value.replace(units[key].trim(), "").trim();
    const typed = () => (/\d$/.test(bare()) ? bare() : input.value.trim());
    const oninput = () => store.changeWork((work) => (work.student[key] = typed()));
    const input = h("input", { type: "text", value: student[key], maxlength: 40, required: true, autocomplete: "off", oninput });
    return h("label", null, say(`who.${key}`), input);
  });
}

function progress() {
  const { answers } = store.currentWork();
  const asked = book.questions.filter(({ kind }) => kind !== "runnable");
  const open = asked.filter((question) => !answersTo(question, answers).some(({ text }) => text));
  const summary = say("desk.progress", { all: asked.length, done: asked.length - open.length });
  if (!open.length) return h("p", null, summary);
  const links = open.map(({ id, title, page }) => h("li", null, h("a", { href: `${siteUrl(page)}#${id}` }, title)));
  return h("details", null, h("summary", null, `${summary} ${say("desk.remaining")}`), h("ul", { class: "remaining" }, links));
}

function editionNote() {
  const { edition } = store.currentWork();
  if (edition.fingerprint === book.edition.fingerprint) return null;
  const other = [edition.period && say("period", edition), say("edition", edition)].filter(Boolean).join(", ");
  return h("p", { class: "notice" }, say("desk.other-edition", { edition: other }));
}

function saveFile() {
  const work = store.currentWork();
  // The teacher's workbook takes a student's latest file, so an empty one would push a full one aside.
  if (!answerCount(work)) return say("desk.nothing-to-save");
  const file = handInFile(work);
  const href = URL.createObjectURL(file);
  h("a", { href, download: file.name }).click();
  return say("desk.saved", { file: file.name });
}

/** @param {File} file */
async function loadFile(file) {
  try {
    const kept = answerCount(store.currentWork()) ? ` ${say("desk.kept")}` : "";
    store.addWork(await readHandIn(file));
    return say("desk.loaded", { file: file.name }) + kept;
  } catch (error) {
    if (error instanceof Unreadable) return `${file.name}: ${error.message}`;
    throw error;
  }
}

function openDesk() {
  const content = h("div");
  const status = h("p", { class: "status", role: "status", tabindex: -1 });
  const box = dialog("desk", say("desk.title"), status, content);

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
      show(say("desk.started"));
    };
    const erase = () => {
      if (!confirm(say("desk.confirm-erase"))) return;
      store.eraseWork();
      show(say("desk.erased"));
    };
    fill(
      content,
      device.failing && h("p", { class: "notice" }, say("desk.cannot-save")),
      editionNote(),
      h(
        "form",
        { onsubmit },
        h("div", { class: "student" }, studentFields()),
        progress(),
        h(
          "div",
          { class: "actions" },
          h("button", { class: "button primary" }, say("desk.save")),
          button(say("desk.load"), () => picker.click()),
        ),
      ),
      picker,
      h("p", { class: "status" }, say("desk.private")),
      h("h3", null, say("desk.shared")),
      h("div", { class: "actions" }, button(say("desk.next-student"), startClean), button(say("desk.erase"), erase)),
      h("label", { class: "choice" }, own, h("span", null, say("desk.own-device"))),
      resumeList(() => show(say("desk.resumed"))),
    );
    status.textContent = message;
    if (message) status.focus();
  }

  show("");
  box.addEventListener("click", ({ target }) => target instanceof HTMLAnchorElement && box.close());
  box.showModal();
}

/**
 * “Submit” sounds as if the teacher had the answer, so a page's last question is followed by the way to hand in.
 * @param {() => void} open
 */
function remindToHandIn(open) {
  const reminder = say("desk.reminder");
  const actions = h("div", { class: "actions" }, button(say("desk.hand-in"), open));
  all(document, ".block.question").at(-1)?.after(h("div", { class: "notice hand-in" }, reminder, actions));
}

/** @param {HTMLElement} tools */
export function mountDesk(tools) {
  if (!book.questions.length) return;
  const takesAnswers = book.questions.some(({ id }) => document.getElementById(id));
  const open = () => askWhoseWork(openDesk);
  const opener = button(say("desk.title"), open);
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
