// The complaints, each at its field.

import { accept } from "./actions.js";
import { $, all, button, element } from "./dom.js";
import { watch } from "./state.js";

let wasAwaited = false;

/**
 * @param {import("./complaints.js").Complaint} complaint
 * @param {number} number
 * @returns {HTMLElement} What the pilot will want to use next.
 */
function showComplaint(complaint, number) {
  const { field, index = 0, text, offers = [] } = complaint;
  const control = field && all(`#request [name=${field}]`)[index];
  const buttons = offers.map((offer) => button(offer.label, () => {
    $("#plot").focus({ preventScroll: true });
    accept(complaint, offer);
  }));
  const note = element("div", { className: "complaint", id: `complaint-${number}`, role: "alert" },
                       element("p", {}, text), ...buttons);

  if (!control || control.closest("[hidden]")) {
    $("#trouble").append(note);
    return buttons[0] ?? note;
  }
  control.closest(".field").append(note);
  control.closest("details")?.setAttribute("open", "");
  control.setAttribute("aria-invalid", "true");
  control.setAttribute("aria-describedby", note.id);
  return buttons[0] ?? control;
}

/** @param {import("./state.js").State} state */
function showAnswer({ answer }) {
  for (const note of all(".complaint")) note.remove();
  for (const control of all("[aria-invalid]")) {
    control.removeAttribute("aria-invalid");
    control.removeAttribute("aria-describedby");
  }

  const [next] = answer.complaints.map(showComplaint);
  if (next && wasAwaited) {
    next.focus({ preventScroll: true });
    $("#complaint-0").scrollIntoView({ block: "nearest" });
  }
  wasAwaited = answer.isAwaited;
}

export const startTrouble = () => watch(["answer"], showAnswer);
