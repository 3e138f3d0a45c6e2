/** One Python for the page, in a worker, started by the first run. */

import { workerMain } from "./worker.js";

/** @typedef {Record<string, string>} Texts */
/** @typedef {{address: string, earlier: string[], code: string, files: Texts, words: Texts}} Job */
/** @typedef {{type: "finished" | "unavailable" | "crashed" | "stopped", value: string}} Ending */
/** @typedef {{type: "downloaded" | "running" | "printed", value: any}} Progress */

/** @type {Worker | null} */
let worker = null;
/** @type {((ending: Ending) => void) | null} */
let endRun = null;

/** Python cannot be interrupted without headers that a plain server does not send, so the worker is ended. */
export function stopPython() {
  endRun?.({ type: "stopped", value: "" });
}

/**
 * Starting a run stops the one before it.
 * @param {Job} job
 * @param {(progress: Progress) => void} report
 * @returns {Promise<Ending>} when finished, `value` is the code's error or empty
 */
export function runPython(job, report) {
  stopPython();
  worker ??= new Worker(URL.createObjectURL(new Blob([`(${workerMain})()`], { type: "text/javascript" })));
  const running = worker;
  return new Promise((resolve) => {
    const end = (/** @type {Ending} */ ending) => {
      running.onmessage = running.onerror = endRun = null;
      if (ending.type !== "finished") {
        running.terminate();
        worker = null;
      }
      resolve(ending);
    };
    endRun = end;
    running.onmessage = ({ data }) => (["downloaded", "running", "printed"].includes(data.type) ? report : end)(data);
    running.onerror = (event) => {
      event.preventDefault();
      end({ type: "unavailable", value: event.message });
    };
    running.postMessage(job);
  });
}
