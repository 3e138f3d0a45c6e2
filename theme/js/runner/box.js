/** A code box that a student edits and runs. */

import { loadData, siteUrl } from "../book.js";
import { all, button, fill, h, plainText } from "../dom.js";
import { getAnswer, onChangeElsewhere, onReset, setAnswer } from "../store.js";
import { editor } from "./editor.js";
import { runPython, stopPython } from "./python.js";

/** @typedef {{code: string, blank: string, hint: string, needs: string[], files: string[], output: string}} Box */
/** @typedef {{python: string, boxes: Record<string, Box>, files: Record<string, string>}} RunnerData */

const BLANK = "____";
const ENDINGS = {
  unavailable: "파이썬을 불러오지 못했습니다. 인터넷 연결이나 학교의 설정을 확인하세요. 대신 책에 실린 결과를 보여 줍니다.",
  crashed: "파이썬이 멈췄습니다. 메모리를 너무 많이 쓰는 코드가 아닌지 보고 다시 실행하세요.",
  stopped: "실행을 멈췄습니다.",
};

/**
 * @param {RunnerData} data
 * @param {Box} box
 * @param {string} code
 * @returns {import("./python.js").Job}
 */
function jobFor(data, box, code) {
  const files = Object.fromEntries(box.files.map((file) => [file, data.files[file]]));
  return { address: siteUrl(data.python), earlier: box.needs.map((id) => data.boxes[id].code), code, files };
}

/**
 * The word may stand elsewhere in the code too, as in an import, so its appearances are counted.
 * @param {Box} box
 * @param {string} code
 */
function lacksTheWord({ blank, code: complete }, code) {
  const count = (/** @type {string} */ text) => text.split(blank).length;
  return Boolean(blank) && count(code) < count(complete);
}

/** @param {HTMLElement} block */
function mountBox(block) {
  const listing = block.querySelector("div.sourceCode");
  if (!listing) return;
  const original = listing.querySelector("code")?.textContent ?? "";
  const label = `${plainText(block.querySelector(".block-title"))}: 파이썬 코드`;
  const source = editor(label, { edited: save, run });
  const runner = button("실행", run, "primary");
  const stopper = button("멈춤", stopPython);
  const undoer = button("고친 코드 되살리기", undo, "quiet");
  const progress = h("progress", { "aria-label": "진행 중" });
  const amount = h("span", { class: "status" });
  const status = h("p", { class: "status", role: "status" });
  const hint = h("p", { class: "notice hint", role: "status" });
  const output = h("pre", { class: "output", tabindex: 0, role: "group", "aria-label": "실행 결과" });
  const built = h("details", { class: "built" }, h("summary", null, "책에 실린 결과"), all(block, ".cell-output"));
  const actions = h("div", { class: "actions" }, runner, stopper, button("처음 코드로", reset, "quiet"), undoer, progress, amount);
  listing.replaceWith(source.element, actions, status, output, hint, built);
  // Counts runs and resets, so that a run that has been overtaken reports nothing.
  let turn = 0;
  let discarded = "";

  /**
   * @param {string} state
   * @param {string} message
   */
  function show(state, message) {
    const busy = state === "loading" || state === "running";
    if (!busy && document.activeElement === stopper) runner.focus();
    block.dataset.state = state;
    stopper.hidden = progress.hidden = !busy;
    status.textContent = message;
    amount.textContent = "";
  }

  function clear() {
    turn += 1;
    if (!stopper.hidden && block.dataset.state) stopPython();
    fill(output);
    fill(hint);
    show("idle", "");
  }

  function restore() {
    clear();
    keepForUndo("");
    built.open = false;
    source.write(getAnswer(block.id) || original);
  }

  /** @param {string} code empty for the book's */
  function replaceCode(code) {
    setAnswer(block.id, code);
    restore();
  }

  /** Its button is beside 실행, so a slip of the finger must not cost the student's code. */
  function reset() {
    const edited = getAnswer(block.id) || discarded;
    replaceCode("");
    keepForUndo(edited);
  }

  function undo() {
    replaceCode(discarded);
    runner.focus();
  }

  /** @param {string} code */
  function keepForUndo(code) {
    discarded = code;
    undoer.hidden = !code;
  }

  /** @param {string} code */
  function save(code) {
    setAnswer(block.id, code === original ? "" : code);
    keepForUndo("");
  }

  /** @param {import("./python.js").Progress} progress */
  function report({ type, value }) {
    if (type === "printed") output.append(value);
    else if (type === "running") show("running", "실행하고 있습니다…");
    else amount.textContent = `${(value / 1e6).toFixed(0)} MB 받음`;
  }

  /** @param {keyof typeof ENDINGS} ending */
  function giveUp(ending) {
    show(ending, ENDINGS[ending]);
    built.open ||= ending === "unavailable";
  }

  async function run() {
    clear();
    const thisTurn = turn;
    const code = source.read();
    /** @type {RunnerData | null} */
    const data = await loadData("runner").catch(() => null);
    if (thisTurn !== turn) return;
    const box = data?.boxes[block.id];
    if (!data || !box) return giveUp("unavailable");
    const showHint = () => fill(hint, h("strong", null, "도움말 "), box.hint || "빈칸에 넣은 말을 다시 살펴보세요.");
    if (box.blank && code === original) {
      show("blank", `먼저 빈칸(${BLANK})을 채우세요.`);
      showHint();
      return source.select(BLANK);
    }
    show("loading", "파이썬을 준비하고 있습니다. 처음에는 시간이 걸립니다…");
    const { type, value: error } = await runPython(jobFor(data, box, code), report);
    if (thisTurn !== turn) return;
    if (type !== "finished") return giveUp(type);
    const same = !error && output.textContent?.trimEnd() === box.output.trimEnd();
    if (error) output.append(h("span", { class: "error" }, error));
    if (!same && lacksTheWord(box, code)) showHint();
    if (error) show("error", "오류가 났습니다. 아래 설명의 마지막 줄부터 읽어 보세요.");
    else if (same) show("same", "실행을 마쳤습니다. 책에 실린 결과와 같습니다.");
    else show("different", "실행을 마쳤습니다. 책에 실린 결과와 다릅니다.");
  }

  onReset(restore);
  onChangeElsewhere(() => source.write(getAnswer(block.id) || original));
  restore();
}

/** @param {HTMLElement} main */
export function mountRunnables(main) {
  all(main, ".block.runnable").forEach(mountBox);
}
