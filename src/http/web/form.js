// The form, which shows the draft and edits it.

import { edit, findFuel, reverse, submit } from "./actions.js";
import { get } from "./api.js";
import { nonShipIn, shipSentenceOf } from "./complaints.js";
import { $, all, element, fill, say } from "./dom.js";
import { placeOf, suppliesOf } from "./journal.js";
import { state, watch } from "./state.js";
import { addPasted } from "./stops.js";
import { BLANK, GRADES, HERE, fieldsOf, givenIn, isFromHere, kindOf } from "./trip.js";
import { number, shipDetails, vesselName } from "./words.js";

/** @typedef {import("./state.js").State} State */

const COMPLETIONS = 12;
const STOCKS = [[...GRADES], ["fuel_loaded", "tritium_stored"]];

const form = $("#request");

/** Those that hold one field of a trip each. The stops are another module's. */
const controls = all("[name]", form).filter(({ name }) => name in BLANK);
const placeholders = new Map(controls.map((control) => [control, control.placeholder]));

/** @type {(control: HTMLInputElement) => "checked" | "value"} */
const holder = ({ type }) => type === "checkbox" ? "checked" : "value";

/** @param {State} state */
function showVessels({ presets, pilot, draft }) {
  const own = pilot?.ship ? `Your ${vesselName(pilot.ship.figures)}` : "Your ship";
  const choices = new Map(pilot || draft.vessel === "journal" ? [["journal", own]] : []);

  for (const [key, { name, max_range }] of Object.entries(presets ?? {})) {
    choices.set(key, `${number(max_range)} ly: ${name}`);
  }

  // The presets may not have come yet, or a link may name one that there is not.
  if (kindOf(draft) === "preset" && !choices.has(draft.vessel)) {
    choices.set(draft.vessel, presets ? `Unknown: ${draft.vessel}` : draft.vessel);
  }

  // An open list would close if it were filled again.
  const list = $("#ships"), options = [...choices].map(([value, text]) => new Option(text, value));
  if (list.textContent !== options.map(({ text }) => text).join("")) fill(list, ...options);
}

/** @param {State} state */
function showValues({ draft, pilot }) {
  const fields = fieldsOf(draft), supplies = suppliesOf(draft, pilot), given = givenIn(draft);

  // Once some of a stock is given, the rest is none.
  const blankOf = (/** @type {HTMLInputElement} */ control) => STOCKS.some((stock) =>
    stock.includes(control.name) && stock.some((name) => name in given || name in supplies))
    ? "0" : placeholders.get(control);

  for (const control of controls) {
    const { name } = control, supply = supplies[name];

    if (control[holder(control)] !== draft[name]) control[holder(control)] = draft[name];
    control.closest("label").hidden = !fields.has(name);
    if (control.inputMode) {
      control.placeholder = supply ? Number(Number(supply).toFixed(2)) : blankOf(control);
      control.title = supply ? "From your journal, unless you type another" : "";
      control.classList.toggle("supplied", Boolean(supply));
    }
  }
  $("[name=supercharged] option").text = "supercharged" in supplies ? "By the journal" : "None";
  $("[name=end] [value=free]").text = draft.order === "best" ? "At any stop" : "At the last stop";
  $("#find-fuel").hidden = !fields.has("fuel");

  const changed = all("#more [name]").filter(({ name }) => name in given).length;
  say($("#more summary"), `More options${changed > 0 ? ` (${number(changed)} set)` : ""}`);
}

/** @param {State} state */
function showPlace({ draft, pilot }) {
  const place = placeOf(draft, pilot);
  const who = place === pilot?.system ? "You are" : "Your carrier is";

  say($("#place"), isFromHere(draft) && place && `${who} at ${place.name}`);
  $("#from-here").hidden = !place || isFromHere(draft);
}

/** @param {State} state */
function showUnderstood({ draft, pasted, answer }) {
  const isShown = kindOf(draft) === "loadout" && draft.ship.trim() !== "" &&
    !answer.complaints.some(({ field }) => field === "ship");
  const { ship, error } = pasted?.text === draft.ship ? pasted : /** @type {any} */ ({});
  const problem = nonShipIn(draft.ship) ?? (error && shipSentenceOf(error));

  $("#understood").classList.toggle("bad", Boolean(problem));
  say($("#understood"), isShown && (problem ?? (ship && `Understood: ${shipDetails(ship)}`)));
}

/** @param {HTMLInputElement} input */
async function complete(input) {
  const prefix = input.value.trimStart();
  if (!input.list || !prefix) return;

  const { systems } = await get("v1/systems", { prefix, limit: COMPLETIONS });
  if (!systems || prefix !== input.value.trimStart()) return;
  fill(input.list, ...[...new Set(systems.map(({ name }) => name))]
    .map((value) => element("option", { value })));
}

export function startForm() {
  for (const control of controls) {
    control.oninput = control.onchange = () => {
      const value = control[holder(control)];
      if (value !== state.draft[control.name]) edit({ [control.name]: value });
    };
  }
  form.oninput = ({ target }) => complete(target);
  form.onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();

    // A list that was pasted but not yet added is surely meant.
    if ($("#list").hidden || !$("[name=list]").value.trim() || await addPasted()) submit();
  };
  $("#reverse").onclick = reverse;
  $("#from-here").onclick = () => edit({ from: HERE });
  $("#find-fuel").onclick = () => findFuel(state.draft);

  watch(["draft", "pilot", "presets"], () => {
    showVessels(state);
    showValues(state);
    showPlace(state);
  });
  watch(["draft", "pasted", "answer"], showUnderstood);
  watch(["answer"], ({ answer }) => form.setAttribute("aria-busy", Boolean(answer.isAwaited)));
}
