/** The file that a student saves, hands in, or loads on another computer. */

import { book, say } from "../book.js";

/** @typedef {import("../store.js").Work} Work */

const FORMAT = "lessonbook-hand-in";
const VERSION = 1;
const LARGEST_FILE = 2_000_000;

/** A file that cannot be loaded. Its message is for the student. */
export class Unreadable extends Error {}

/** @param {import("../store.js").Student} student */
export function called({ class: room, number, name }) {
  return [room && say("who.in-class", { number: room }), number && say("who.numbered", { number }), name].filter(Boolean);
}

/**
 * The answers to one question. A simulator saves several, under ids that start with its own.
 * @param {import("../book.js").Question} question
 * @param {Work["answers"]} answers
 */
export function answersTo({ id, kind, title }, answers) {
  if (kind !== "simulator") return [{ id, ...(answers[id] ?? { text: "" }), kind, title }];
  const parts = Object.keys(answers).filter((part) => part.startsWith(`${id}-`));
  return parts.map((part) => ({ id: part, ...answers[part], kind, title: answers[part].title ?? part }));
}

/**
 * Every question is listed, answered or not, so that the file makes sense without the book.
 * @param {Work} work
 */
export function handInFile({ student, edition, answers }) {
  const listed = book.questions.flatMap((question) => answersTo(question, answers));
  const others = Object.keys(answers).filter((id) => !listed.some((answer) => answer.id === id));
  const content = {
    format: FORMAT,
    version: VERSION,
    book: book.title,
    language: book.language,
    edition,
    student,
    saved: new Date().toISOString(),
    answers: [...listed, ...others.map((id) => ({ id, kind: "", title: id, ...answers[id] }))],
  };
  const name = [...called(student), say("desk.file-name")];
  return new File([JSON.stringify(content, null, 1)], `${name.join("_")}.json`, {
    type: "application/json",
  });
}

/** @param {unknown} value */
function text(value) {
  if (typeof value !== "string") throw new TypeError("expected text");
  return value;
}

/**
 * @param {any} answer
 * @returns {[string, import("../store.js").Answer]}
 */
function readAnswer(answer) {
  const first = answer.first ? { text: text(answer.first.text), at: text(answer.first.at) } : undefined;
  const about = { kind: text(answer.kind), title: text(answer.title) };
  return [text(answer.id), { ...about, text: text(answer.text), fields: answer.fields?.map(text), first }];
}

/**
 * @param {File} file
 * @returns {Promise<Work>}
 */
export async function readHandIn(file) {
  const damaged = say("desk.damaged");
  try {
    const content = file.size <= LARGEST_FILE && JSON.parse(await file.text());
    if (content.format !== FORMAT) throw new Unreadable(damaged);
    if (content.version !== VERSION) throw new Unreadable(say("desk.other-format"));
    if (content.book !== book.title) throw new Unreadable(say("desk.other-book", { title: content.book }));
    const { student, edition, answers } = content;
    return {
      student: { class: text(student.class), number: text(student.number), name: text(student.name) },
      edition: { fingerprint: text(edition.fingerprint), period: text(edition.period) },
      answers: Object.fromEntries(answers.map(readAnswer)),
      changed: new Date(text(content.saved)).toISOString(),
    };
  } catch (error) {
    throw error instanceof Unreadable ? error : new Unreadable(damaged, { cause: error });
  }
}
