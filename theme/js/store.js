/**
 * Students' work. The browser keeps one record for each student, and a tab has at most one of them open.
 * A new tab, or one left alone, has none: so nothing is lost, and nothing is shown until it is asked for.
 */

import { book } from "./book.js";
import { device, tab } from "./storage.js";

/** A school break is this long, so the next class never finds the last one's answers open. */
const IDLE_MS = 10 * 60 * 1000;

/**
 * @typedef {object} Answer
 * @property {string} text what the teacher reads
 * @property {string[]} [fields] what is in each input, for blocks that have them
 * @property {string} [kind] for an answer that has no block of its own in this edition
 * @property {string} [title] likewise
 * @property {{text: string, at: string}} [first] as first submitted
 */
/** @typedef {{class: string, number: string, name: string}} Student */
/**
 * @typedef {object} Work
 * @property {Student} student
 * @property {{fingerprint: string, period: string}} edition the one in which it was begun
 * @property {Record<string, Answer>} answers
 * @property {string} changed
 */

const events = new EventTarget();
/** @type {string | null} */
let openId = rememberedId();

function rememberedId() {
  const seat = tab.get("seat");
  return device.get("owner") ?? (seat && Date.now() - seat.at < IDLE_MS ? seat.id : null);
}

/** @param {string | null} id */
function takeSeat(id) {
  openId = id;
  tab.set("seat", id && { id, at: Date.now() });
}

const newId = () => `work:${crypto.getRandomValues(new Uint32Array(2)).join("-")}`;
const announceReset = () => events.dispatchEvent(new Event("reset"));

/** @returns {Work} */
export function currentWork() {
  const empty = { student: { class: "", number: "", name: "" }, edition: book.edition, answers: {}, changed: "" };
  return (openId && device.get(openId)) || empty;
}

/**
 * Read, change and write in one step, so that two tabs do not undo each other.
 * @param {(work: Work) => unknown} change
 */
export function changeWork(change) {
  const work = currentWork();
  change(work);
  const id = openId ?? newId();
  device.set(id, { ...work, changed: new Date().toISOString() });
  takeSeat(id);
  events.dispatchEvent(new Event("change"));
}

/**
 * @param {string} id
 * @returns {Answer}
 */
export function answerTo(id) {
  const { answers } = currentWork();
  return Object.hasOwn(answers, id) ? answers[id] : { text: "" };
}

/**
 * @param {string} id
 * @param {Partial<Answer>} changes
 */
export function updateAnswer(id, changes) {
  changeWork((work) => (work.answers[id] = { ...answerTo(id), ...changes }));
}

/**
 * @param {string} id
 * @returns {string} empty when there is none
 */
export function getAnswer(id) {
  return answerTo(id).text;
}

/**
 * @param {string} id
 * @param {string} text
 * @param {string} [title] its column in the teacher's workbook, for an answer that has no block of its own
 */
export function setAnswer(id, text, title) {
  if (text !== getAnswer(id)) updateAnswer(id, { text, title });
}

/**
 * Called when all answers are replaced: by another student's, by a loaded file's, or by none.
 * @param {() => void} callback
 */
export function onReset(callback) {
  events.addEventListener("reset", callback);
}

/**
 * Called after any change, resets included.
 * @param {() => void} callback
 */
export function onChange(callback) {
  events.addEventListener("change", callback);
  onReset(callback);
}

/**
 * Called when another tab changes the work that this one has open.
 * @param {() => void} callback
 */
export function onChangeElsewhere(callback) {
  events.addEventListener("elsewhere", callback);
}

/** Whether this tab has been told who is using it. */
export function isSeated() {
  return openId !== null;
}

/** The records in this browser that are not open, the latest first. */
export function otherWork() {
  return device
    .keys()
    .filter((id) => id.startsWith("work:") && id !== openId)
    .map((id) => ({ id, work: /** @type {Work} */ (device.get(id)) }))
    .filter(({ work }) => work?.answers && work.student && work.changed)
    .sort((a, b) => b.work.changed.localeCompare(a.work.changed));
}

/**
 * Open a record, or with no `id` a clean one. The one that was open stays in the browser.
 * @param {string} [id]
 */
export function openWork(id = newId()) {
  device.set("owner", null);
  device.set("seated", id);
  takeSeat(id);
  announceReset();
}

/** @param {Work} work */
export function addWork(work) {
  const id = newId();
  device.set(id, work);
  openWork(id);
}

export function eraseWork() {
  if (openId) device.set(openId, null);
  openWork();
}

/** On a device of one's own, the open record opens in every tab without asking. */
export const ownDevice = {
  get: () => device.get("owner") !== null,
  /** @param {boolean} own */
  set(own) {
    if (!openId) openWork();
    device.set("owner", own ? openId : null);
  },
};

function closeWork() {
  takeSeat(null);
  announceReset();
}

/** Close the record when its student has gone: the tab was left alone, or another tab has a new student. */
export function watchSeat() {
  const closeIfIdle = () => openId && openId !== rememberedId() && closeWork();
  const stay = () => {
    closeIfIdle();
    takeSeat(openId);
  };
  stay();
  setInterval(closeIfIdle, 5000);
  for (const type of ["pointerdown", "keydown", "wheel"]) addEventListener(type, stay, { capture: true, passive: true });
  // The back button may bring back a page as it was, with the answers of the student before.
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    takeSeat(rememberedId());
    announceReset();
  });
  addEventListener("storage", ({ key, oldValue }) => {
    // A tab opened before the first answer must be asked too, or it would start a second record.
    if (!openId) return key?.includes(":work:") && oldValue === null && announceReset();
    if (key?.endsWith(":seated") && device.get("seated") !== openId) closeWork();
    else if (key?.endsWith(openId)) events.dispatchEvent(new Event("elsewhere"));
  });
}
