/** What the build tells the page about its book, and files that are loaded only when needed. */

import { h } from "./dom.js";

/** @typedef {{id: string, kind: string, title: string, page: string}} Question */
/**
 * @typedef {object} Book
 * @property {string} title
 * @property {{fingerprint: string, period: string}} edition
 * @property {Question[]} questions every block that takes input, in the book's order
 * @property {string} language
 * @property {Record<string, string>} words of that language
 * @property {Record<string, {input: string}>} blocks the table of block kinds
 * @property {string} blank what stands for the word that is left out of code
 * @property {string} simulators the folder of the book's own modules
 * @property {string} assets the address of the folder that holds the theme's files
 * @property {Record<string, string>} files each file's name there, with a mark of its content
 * @property {Record<string, any>} data what `loadData` has loaded
 */

/** @type {Book} */
export const book = /** @type {any} */ (window).lessonbook;

/**
 * @param {string} key in the language's file
 * @param {Record<string, string | number>} [fields]
 */
export function say(key, fields = {}) {
  return book.words[key].replace(/\{(\w+)\}/g, (_, name) => String(fields[name]));
}

/**
 * The address of a file, given its path from the site's root.
 * @param {string} path
 */
export function siteUrl(path) {
  return new URL(path, new URL("../../", book.assets)).href;
}

/** @type {Map<string, Promise<any>>} */
const loading = new Map();

/**
 * Data comes as a script because a page opened from a folder may not `fetch`.
 * @param {"review" | "runner"} name
 */
export function loadData(name) {
  const loaded =
    loading.get(name) ??
    new Promise((resolve, reject) => {
      const onerror = () => {
        loading.delete(name);
        reject(new Error(`${name}.js could not be loaded`));
      };
      const src = book.assets + book.files[`${name}.js`];
      document.head.append(h("script", { src, onload: () => resolve(book.data[name]), onerror }));
    });
  loading.set(name, loaded);
  return loaded;
}
