// What to do at a hop. The words and their order are the server's, and so the command's too.

import { span } from "./dom.js";

/** @type {(step: string) => string} */
const colourOf = (step) =>
  /^(scoop|load)/.test(step) ? "refuel" : /charge|injection|gate/.test(step) ? "boost" : "caution";

/**
 * @param {import("./api.js").Hop} hop
 * @returns {HTMLElement} It is empty if there is only the jump.
 */
export function stepsAt({ instructions, warning }) {
  const steps = [...instructions, ...warning ? ["this star is unconfirmed"] : []];
  return span("steps", ...steps.flatMap((step, index) =>
    [index > 0 && "; ", span(colourOf(step), step)]));
}
