/** A titled dialog that is in the page only while it is open. */

import { say } from "./book.js";
import { button, h } from "./dom.js";

/**
 * @param {string} name its class
 * @param {string} title
 * @param {...import("./dom.js").Child} content
 */
export function dialog(name, title, ...content) {
  const heading = h("h2", { id: `${name}-title`, tabindex: -1, autofocus: true }, title);
  const box = h("dialog", { class: name, "aria-labelledby": heading.id, onclose: () => box.remove() });
  const head = h("div", { class: "dialog-head" }, heading, button(say("site.close"), () => box.close(), "quiet"));
  box.append(head, h("div", { class: "dialog-body" }, ...content));
  document.body.append(box);
  return box;
}
