// The form: as a request, as a link, and when the server objects to it.

import { get } from "./api.js";
import { $, button, element, number } from "./dom.js";

const COMPLETIONS = 12;
const OWN_VESSELS = ["loadout", "range", "carrier"];

export const form = $("#request");
const fields = form.elements;
const stops = () => [fields.from, ...$("#stops").querySelectorAll("input"), fields.to];
const options = () => [...fields].filter((field) =>
  field.name && field.name !== "vessel" && !stops().includes(field));

function showVessel() {
  const kind = OWN_VESSELS.includes(fields.vessel.value) ? fields.vessel.value : "preset";
  for (const part of form.querySelectorAll("[data-for]")) {
    part.hidden = !part.dataset.for.includes(kind);
    for (const field of part.querySelectorAll("[name]")) field.disabled = part.hidden;
  }
}

function addStop(value = "") {
  const input = element("input", { name: "via", required: true, value });
  const remove = button("\u00d7", () => {
    row.remove();
    $("#add-stop").focus();
  });
  const row = element("div", {}, element("label", {}, "Via", input), remove);
  input.setAttribute("list", "names");
  remove.setAttribute("aria-label", "Remove this stop");
  $("#stops").append(row);
  return input;
}

function reverse() {
  const values = stops().map((input) => input.value);
  for (const input of stops()) input.value = values.pop();
}

async function complete({ target }) {
  const prefix = target.value.trimStart();
  if (!target.list || !prefix) return;
  const reply = await get("v1/systems", { prefix, limit: COMPLETIONS }).catch(() => null);
  if (!reply || prefix !== target.value.trimStart()) return;
  target.list.replaceChildren(...[...new Set(reply.systems.map(({ name }) => name))]
    .map((value) => element("option", { value })));
}

// A name, an id64, "X, Y, Z", or "Name #id64", which is how a choice among namesakes is kept.
function system(text) {
  const parts = text.split(",");
  if (parts.length === 3 && parts.every((part) => part.trim() && isFinite(part))) {
    const [x, y, z] = parts.map(Number);
    return { x, y, z };
  }
  return / #(\d+)$/.exec(text)?.[1] ?? text;
}

const isUsual = (field) =>
  field.type === "checkbox" ? field.checked === field.defaultChecked
    : field.options ? field.selectedOptions[0] === ($("[selected]", field) ?? field.options[0])
      : field.value === "";

const givenOptions = () => options().filter((field) => !field.disabled && !isUsual(field));

function valueOf(field) {
  if (field.type === "checkbox") return field.value === "on" ? field.checked : field.value;
  return field.type === "number" ? field.valueAsNumber : field.value;
}

export function readRequest() {
  const [from, ...via] = stops().map((input) => system(input.value.trim()));
  const { capacity_used, ...given } =
    Object.fromEntries(givenOptions().map((field) => [field.name, valueOf(field)]));
  const vessel = fields.vessel.value;
  return {
    from, to: via.pop(), via, ...given,
    ...vessel === "carrier" && { carrier: { capacity_used } },
    ...!OWN_VESSELS.includes(vessel) && { ship: vessel },
  };
}

// A pasted Loadout is long, and names its owner's ship, so a link holds only its figures.
export function readLink() {
  const query = new URLSearchParams(stops().map((input) => [input.name, input.value.trim()]));
  query.set("vessel", fields.vessel.value);
  for (const field of givenOptions()) query.set(field.name, valueOf(field));
  return (figures) => {
    if (query.has("ship")) query.set("ship", JSON.stringify(figures));
    return new URL(`?${query}`, location).href;
  };
}

function followLink(query) {
  for (const stop of query.getAll("via")) addStop(stop);
  for (const field of [fields.from, fields.to, fields.vessel, ...options()]) {
    const value = query.get(field.name);
    if (value === null) continue;
    if (field.type === "checkbox") field.checked = value !== "false";
    else if (!field.options || [...field.options].some((option) => option.value === value)) {
      field.value = value;
    }
  }
}

const tellApart = ({ name, x, y, z, class: star }) =>
  `${name}${star ? `, class ${star}` : ""}, at ${[x, y, z].map((ly) => number(ly)).join(" / ")}`;

// Each is a label, and what choosing it does to the form.
function remedies(error, input) {
  const fill = (text) => () => { input.value = text; };
  const useRange = () => {
    fields.vessel.value = "range";
    fields.range.value = error.min_range_ly;
  };
  return [
    ...(input && error.suggestions || []).map((name) => [`Did you mean ${name}?`, fill(name)]),
    ...(input && error.candidates || []).map((one) =>
      [tellApart(one), fill(`${one.name} #${one.id64}`)]),
    error.min_range_ly && [`Plot with a range of ${number(error.min_range_ly, 2)} ly`, useRange],
    error.reason === "permits" && ["Enter permit-locked space", () => fields.permits.click()],
    error.code === "gave_up" && fields.effort.value !== "thorough" &&
      ["Search thoroughly", () => { fields.effort.value = "thorough"; }],
  ].filter(Boolean);
}

export function clearTrouble() {
  $("#trouble").replaceChildren();
  for (const field of fields) field.removeAttribute("aria-invalid");
}

// The server's messages begin with the field at fault, as in "via[1]: ...".
export function showTrouble(error) {
  const [, name, index] = /^(\w+)(?:\[(\d+)\])?[:.]/.exec(error.message) ?? [];
  const input = name === "via" ? stops()[1 + Number(index)] : fields.namedItem(name);
  const offers = remedies(error, input).map(([label, apply]) => button(label, () => {
    apply();
    showVessel();
    $("#plot").focus();
    form.requestSubmit();
  }));

  input?.setAttribute("aria-invalid", "true");
  $("#trouble").replaceChildren(
    element("p", {}, error.message.replace(/^./, (first) => first.toUpperCase())), ...offers);
  $("#trouble").scrollIntoView({ block: "nearest" });
  (offers[0] ?? input)?.focus();
}

export async function prepareForm() {
  form.addEventListener("input", complete);
  fields.vessel.onchange = showVessel;
  $("#add-stop").onclick = () => addStop().focus();
  $("#reverse").onclick = reverse;
  showVessel();

  const { presets } = await get("v1/presets");
  $("#presets").append(...Object.entries(presets).map(([value, { name, max_range }]) =>
    element("option", { value }, `${number(max_range)} ly: ${name}`)));
  fields.vessel.selectedIndex = 0;
  followLink(new URLSearchParams(location.search));
  showVessel();
}
