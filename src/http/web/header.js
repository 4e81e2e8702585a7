// The server's health, and what to do about one that has no galaxy yet.

import { $, define, element, fill, say } from "./dom.js";
import { watch } from "./state.js";
import { counted, duration, number } from "./words.js";

/** @typedef {import("./api.js").Status} Status */

const SILENT_S = 60; // The real feed is never quiet for more than a few seconds.
const FEW_SYSTEMS = 1e6; // The feed alone takes over a week to bring so many.
const STORING = ["feed", "compaction"];

const REPLICA_HEALTH = {
  following: ["good", "Live replica"],
  catching_up: ["poor", "Replica, catching up"],
  cut_off: ["bad", "Replica, cut off"],
};

/** @param {Status} status */
function healthOf({ feed, faults, replica, seeding, rate }) {
  const age = feed.last_message_age_s, gaps = feed.gaps.length;
  if (faults.some(({ part }) => STORING.includes(part))) return ["bad", "Cannot save new stars"];
  if (seeding) return ["poor", "Seeding"];
  if (replica) return REPLICA_HEALTH[replica];
  if (age === null) return ["none", "No messages"];
  if (age > SILENT_S) return ["bad", `Silent for ${duration(age)}`];
  if (feed.dropped > 0) return ["poor", `Live, ${number(feed.dropped)} dropped`];
  if (gaps > 0) return ["poor", `Live, ${counted(gaps, "gap")}`];
  return ["good", rate > 0 ? `Live, ${number(rate, rate < 10 ? 1 : 0)} a second` : "Live"];
}

/** @param {import("./state.js").State} state */
function showHealth({ status, isReachable }) {
  const [health, text] = !isReachable ? ["bad", "Server unreachable"]
    : status ? healthOf(status) : ["none", "Connecting"];
  $("#feed").dataset.health = health;
  say($("#feed-state"), text);
}

/** @param {Status} status */
function showCounts({ systems, neutron_stars, pending, feed }) {
  say($("#census"), `${counted(systems, "system")}, ${counted(neutron_stars, "neutron star")}`);
  define($("#feed-counts"), [
    ["Systems", systems],
    ["Messages received", feed.received],
    ["Accepted", feed.accepted],
    ["Ignored", feed.ignored],
    ...Object.entries(feed.rejected).map(([reason, count]) => [`Rejected: ${reason}`, count]),
    ["Dropped", feed.dropped],
    ["Reconnections", feed.reconnects],
    ["Gaps not yet filled", feed.gaps.length],
    ["Systems awaiting compaction", pending],
  ].map(([term, count]) => [term, number(count)]));
}

/** @type {(text: string) => HTMLElement} */
const command = (text) => element("code", {}, text);

/**
 * @param {Status} status
 * @returns {import("./dom.js").Child[]}
 */
function adviceOn({ systems, seeding, replica, complete_until, faults }) {
  if (seeding?.stage === "waiting") {
    const fault = faults.find(({ part }) => part === "dumps");
    return [`The server is waiting for a dump of the galaxy${fault ? `: ${fault.message}` : ""}.`];
  }
  if (seeding) {
    const { stage, percent, seconds_left } = seeding;
    return [element("progress", { max: 100, value: percent }),
            `The server is ${stage} the galaxy: ${number(percent)}%` +
            `${seconds_left ? `, ${duration(seconds_left)} left` : ""}. Routes will work then.`];
  }
  if (replica) return systems > 0 ? [] : ["This replica has yet to get its primary's stars."];
  if (complete_until || systems >= FEW_SYSTEMS) return [];
  return [`This server knows ${systems ? `only ${counted(systems, "system")}` : "no systems"}. ` +
          "To load the galaxy, start it with ", command("--dumps live"), ", or run ",
          command("jetcone import systems.json.gz"), " beside it."];
}

/** @param {Status} status */
function showAdvice(status) {
  const shown = $("#advice"), advice = element("p", {}, ...adviceOn(status));

  // Left alone, a command can be selected and copied.
  if (advice.textContent !== shown.textContent) fill(shown, ...advice.childNodes);
}

export function startHeader() {
  watch(["status", "isReachable"], showHealth);
  watch(["status"], ({ status }) => {
    if (!status) return;
    showCounts(status);
    showAdvice(status);
  });
}
