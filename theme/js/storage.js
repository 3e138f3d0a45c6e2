/** JSON in the browser's storage. Where that is forbidden or full, values last as long as the page. */

import { book } from "./book.js";

const PREFIX = `lessonbook:1:${book.title}:`;

class Shelf {
  /** @type {Map<string, string>} */
  #unsaved = new Map();
  #area;

  /** @param {"localStorage" | "sessionStorage"} area */
  constructor(area) {
    this.#area = area;
  }

  /** Whether something could not be written. */
  get failing() {
    return this.#unsaved.size > 0;
  }

  /**
   * @param {string} key
   * @returns {any} null when absent or damaged
   */
  get(key) {
    try {
      return JSON.parse(this.#unsaved.get(key) ?? window[this.#area].getItem(PREFIX + key) ?? "null");
    } catch {
      return null;
    }
  }

  /**
   * @param {string} key
   * @param {unknown} value null removes it
   */
  set(key, value) {
    try {
      if (value === null) window[this.#area].removeItem(PREFIX + key);
      else window[this.#area].setItem(PREFIX + key, JSON.stringify(value));
      this.#unsaved.delete(key);
    } catch {
      this.#unsaved.set(key, JSON.stringify(value));
    }
  }

  keys() {
    try {
      const stored = Object.keys(window[this.#area]).filter((key) => key.startsWith(PREFIX));
      return [...new Set([...stored.map((key) => key.slice(PREFIX.length)), ...this.#unsaved.keys()])];
    } catch {
      return [...this.#unsaved.keys()];
    }
  }
}

/** Outlives the tab, and is shared by everyone who uses this browser. */
export const device = new Shelf("localStorage");
/** Outlives a reload, but not the tab. */
export const tab = new Shelf("sessionStorage");
