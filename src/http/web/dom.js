// Building the page. Names come from anyone, so text only ever goes in as text.

/** @typedef {string | Node | false | null | undefined} Child  What is not there is left out. */

/** @type {(selector: string, within?: ParentNode) => any} */
export const $ = (selector, within = document) => within.querySelector(selector);

/** @type {(selector: string, within?: ParentNode) => any[]} */
export const all = (selector, within = document) => [...within.querySelectorAll(selector)];

/** @type {(parent: Element, ...children: Child[]) => void} */
export const fill = (parent, ...children) =>
  parent.replaceChildren(.../** @type {Node[]} */ (children.filter(Boolean)));

/**
 * @param {string} tag
 * @param {Record<string, unknown>} properties
 * @param {Child[]} children
 * @returns {any}
 */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  fill(made, ...children);
  return made;
}

/** @type {(className: string, ...children: Child[]) => HTMLElement} */
export const span = (className, ...children) => element("span", { className }, ...children);

/** @type {(text: string, onclick: () => unknown, className?: string) => HTMLButtonElement} */
export const button = (text, onclick, className = "") =>
  element("button", { type: "button", onclick, className }, text);

/**
 * Hides the element if there is no text. The same text is not set again, since a screen reader
 * would repeat it.
 * @param {HTMLElement} target
 * @param {string | false | null | undefined} text
 */
export function say(target, text) {
  target.hidden = !text;
  if (target.textContent !== (text || "")) target.textContent = text || "";
}

/**
 * Fills a <dl>.
 * @param {Element} list
 * @param {string[][]} pairs  Of term and value.
 */
export function define(list, pairs) {
  fill(list, ...pairs.map(([term, value]) =>
    element("div", {}, element("dt", {}, term), element("dd", {}, value))));
}

/** Whether the window is so small that the whole page scrolls. */
export const pageScrolls = () => getComputedStyle(document.body).overflowY !== "hidden";

/**
 * A server on the home network is plain HTTP, where browsers withhold navigator.clipboard.
 * @param {string} text
 */
export function copy(text, what = text) {
  const give = (/** @type {ClipboardEvent} */ event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", give);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", give);

  const toast = $("#toast");
  ($("dialog[open]") ?? document.body).append(toast);
  toast.textContent = copied ? `Copied ${what}` : "The browser did not allow copying";
  toast.animate({ opacity: [1, 1, 1, 0] }, 2000);
}
