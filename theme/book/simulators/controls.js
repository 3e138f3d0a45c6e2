/** Inputs. All are the browser's own, so keyboards, touch and screen readers work with them as they are. */

import { h } from "../../js/dom.js";

let lastId = 0;

export const uniqueId = () => `sim-${++lastId}`;

/**
 * Radio buttons.
 * @param {string} legend
 * @param {import("../../js/dom.js").Child[]} labels
 * @param {(position: number) => void} [onChoose]
 */
export function choices(legend, labels, onChoose) {
  const name = uniqueId();
  const inputs = labels.map((_, position) => h("input", { type: "radio", name, onchange: () => onChoose?.(position) }));
  const options = inputs.map((input, position) => h("label", null, input, h("span", null, labels[position])));
  return {
    element: h("fieldset", { class: "sim-choices" }, h("legend", null, legend), h("div", null, options)),
    /** −1 while none is chosen. */
    chosen: () => inputs.findIndex((input) => input.checked),
    /** @param {number} position */
    choose: (position) => void (inputs[position].checked = true),
  };
}

/**
 * A slider from 0 to `max` that says its position in words.
 * @param {string} label
 * @param {number} max
 * @param {(position: number) => string} describe
 * @param {(position: number) => void} [onSlide]
 */
export function slider(label, max, describe, onSlide) {
  const id = uniqueId();
  const reading = h("strong", { "aria-hidden": true });
  const input = h("input", { type: "range", id, min: 0, max });
  /** @param {number} position */
  function set(position) {
    input.valueAsNumber = position;
    reading.textContent = describe(position);
    input.setAttribute("aria-valuetext", describe(position));
  }
  input.addEventListener("input", () => {
    set(input.valueAsNumber);
    onSlide?.(input.valueAsNumber);
  });
  set(0);
  return { element: h("div", { class: "sim-slider" }, h("label", { for: id }, label), reading, input), input, set };
}

/**
 * @param {string} label
 * @param {(on: boolean) => void} onSwitch
 */
export function toggle(label, onSwitch) {
  const input = h("input", { type: "checkbox", role: "switch", onchange: () => onSwitch(input.checked) });
  return h("label", { class: "sim-switch" }, input, label);
}

/**
 * A listener that gives each of these keys its action, and leaves the browser's shortcuts alone.
 * @param {Record<string, () => void>} actions
 */
export function keys(actions) {
  return (/** @type {KeyboardEvent} */ event) => {
    if (!Object.hasOwn(actions, event.key) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    actions[event.key]();
  };
}
