/** A code box that a student edits and runs. */

import { book, loadData, say, siteUrl } from "../book.js";
import { all, button, fill, h, plainText } from "../dom.js";
import { getAnswer, onChangeElsewhere, onReset, setAnswer } from "../store.js";
import { editor } from "./editor.js";
import { runPython, stopPython } from "./python.js";

/** @typedef {{code: string, blank: string, hint: string, needs: string[], files: string[], output: string}} Box */
/** @typedef {{python: string, boxes: Record<string, Box>, files: Record<string, string>}} RunnerData */


/**
 * @param {RunnerData} data
 * @param {Box} box
 * @param {string} code
 * @returns {import("./python.js").Job}
 */
function jobFor(data, box, code) {
  const files = Object.fromEntries(box.files.map((file) => [file, data.files[file]]));
  const words = { file: say("code.file"), cut: say("code.cut") };
  return { address: siteUrl(data.python), earlier: box.needs.map((id) => data.boxes[id].code), code, files, words };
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
  const label = say("code.label", { title: plainText(block.querySelector(".block-title")) });
  const source = editor(label, { edited: save, run });
  const runner = button(say("code.run"), run, "primary");
  const stopper = button(say("code.stop"), stopPython);
  const undoer = button(say("code.undo"), undo, "quiet");
  const progress = h("progress", { "aria-label": say("code.busy") });
  const amount = h("span", { class: "status" });
  const status = h("p", { class: "status", role: "status" });
  const hint = h("p", { class: "notice hint", role: "status" });
  const output = h("pre", { class: "output", tabindex: 0, role: "group", "aria-label": say("code.output") });
  const built = h("details", { class: "built" }, h("summary", null, say("code.built")), all(block, ".cell-output"));
  const actions = h("div", { class: "actions" }, runner, stopper, button(say("code.reset"), reset, "quiet"), undoer, progress, amount);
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

  /** Its button is beside the one that runs, so a slip of the finger must not cost the student's code. */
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
    else if (type === "running") show("running", say("code.running"));
    else amount.textContent = say("code.downloaded", { amount: (value / 1e6).toFixed(0) });
  }

  /** @param {"unavailable" | "crashed" | "stopped"} ending */
  function giveUp(ending) {
    show(ending, say(`code.${ending}`));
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
    const showHint = () => fill(hint, h("strong", null, say("code.hint"), " "), box.hint || say("code.default-hint"));
    if (box.blank && code === original) {
      show("blank", say("code.fill-first", { blank: book.blank }));
      showHint();
      return source.select(book.blank);
    }
    show("loading", say("code.loading"));
    const { type, value: error } = await runPython(jobFor(data, box, code), report);
    if (thisTurn !== turn) return;
    if (type !== "finished") return giveUp(type);
    const same = !error && output.textContent?.trimEnd() === box.output.trimEnd();
    if (error) output.append(h("span", { class: "error" }, error));
    if (!same && lacksTheWord(box, code)) showHint();
    if (error) show("error", say("code.error"));
    else if (same) show("same", say("code.same"));
    else show("different", say("code.different"));
  }

  onReset(restore);
  onChangeElsewhere(() => source.write(getAnswer(block.id) || original));
  restore();
}

/** @param {HTMLElement} main */
export function mountRunnables(main) {
  all(main, ".block.runnable").forEach(mountBox);
}
