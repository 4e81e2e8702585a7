// The form's list of stops.

import { addStops, edit } from "./actions.js";
import { $, all, button, element } from "./dom.js";
import { passedStops } from "./flight.js";
import { state, watch } from "./state.js";
import { STOPS_MAX } from "./trip.js";

/** @param {number} index */
function rowFor(index) {
  const input = element("input", { name: "via", ariaLabel: `Stop ${index + 1}` });
  const sells = element("input", { type: "checkbox" });
  const remove = button("×", () => {
    edit({ via: state.draft.via.toSpliced(index, 1) });
    $("#add-stop").focus();
  }, "quiet");

  input.setAttribute("list", "names");
  input.oninput = () => edit({ via: state.draft.via.with(index, input.value) });
  input.onpaste = (/** @type {ClipboardEvent} */ event) => {
    const text = event.clipboardData.getData("text");
    if (!text.trim().includes("\n")) return;
    event.preventDefault();
    addStops(text);
  };
  sells.onchange = () => {
    const others = state.draft.refuel_at.filter((stop) => stop !== input.value);
    edit({ refuel_at: sells.checked ? [...others, input.value] : others });
  };
  remove.ariaLabel = `Remove stop ${index + 1}`;
  return element("li", { className: "field" }, input, remove,
                 element("label", { className: "switch" }, sells, "Tritium is for sale here"));
}

/** @param {import("./state.js").State} _ */
function showStops({ draft: { via, vessel, refuel_at } }) {
  const rows = all("#stops li"), passed = passedStops(state);

  for (const row of rows.splice(via.length)) row.remove();
  via.forEach((stop, index) => {
    const row = rows[index] ?? $("#stops").appendChild(rowFor(index));
    const [input, sells] = all("input", row);

    if (input.value !== stop) input.value = stop;
    input.title = passed.includes(index) ? "You have made this stop" : "";
    row.classList.toggle("passed", passed.includes(index));
    sells.checked = refuel_at.includes(stop);
    sells.parentElement.hidden = vessel !== "carrier";
  });
  $("#add-stop").hidden = via.length >= STOPS_MAX;
  $("#clear-stops").hidden = via.length < 2;
}

/** @param {boolean} isOpen */
function showList(isOpen) {
  $("#list").hidden = !isOpen;
  $("#add-list").ariaExpanded = isOpen;
  $(isOpen ? "[name=list]" : "#add-list").focus();
  if (isOpen) $("#list").scrollIntoView({ block: "nearest" });
}

/** @param {string | Blob} list */
async function add(list) {
  if (!await addStops(list)) return false;
  $("[name=list]").value = "";
  showList(false);
  return true;
}

export const addPasted = () => add($("[name=list]").value);

export function startStops() {
  $("#add-stop").onclick = () => {
    edit({ via: [...state.draft.via, ""] });
    $("#stops li:last-child input").focus();
  };
  $("#clear-stops").onclick = () => edit({ via: [], end: "to" });
  $("#add-list").onclick = () => showList($("#list").hidden);
  $("#add-pasted").onclick = addPasted;
  $("#choose-file").onclick = () => $("#list-file").click();
  $("#list-file").onchange = ({ target }) => {
    if (target.files[0]) add(target.files[0]);
    target.value = ""; // So that the same file, once mended, counts as a change.
  };
  watch(["draft", "flight", "progress"], showStops);
}
