// Building the page. Names come from anyone, so text only ever goes in as text.

export const $ = (selector, within = document) => within.querySelector(selector);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const button = (text, onclick) => element("button", { type: "button", onclick }, text);

// Fills a <dl> from pairs of term and value.
export function define(list, pairs) {
  list.replaceChildren(...pairs.map(([term, value]) =>
    element("div", {}, element("dt", {}, term), element("dd", {}, value))));
}

const numberFormats = [0, 1, 2].map((digits) =>
  new Intl.NumberFormat("en", { minimumFractionDigits: digits, maximumFractionDigits: digits }));

export const number = (value, digits = 0) => numberFormats[digits].format(value);

export function duration(seconds) {
  const minutes = Math.round(seconds / 60);
  if (seconds < 90) return `${Math.round(seconds)} s`;
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

// A server on the home network is plain HTTP, where browsers withhold navigator.clipboard.
export function copy(text, what = text) {
  const give = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", give);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", give);

  $("#toast").textContent = copied ? `Copied ${what}` : "The browser did not allow copying";
  $("#toast").animate({ opacity: [1, 1, 1, 0] }, 2000);
}
