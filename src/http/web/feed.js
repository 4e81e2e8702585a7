// The feed's health, and the systems that it brings.

import { get, parse } from "./api.js";
import { $, define, duration, number } from "./dom.js";

const POLL_MS = 5000;
const SILENT_S = 60; // The real feed is never quiet for more than a few seconds.

const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

const REPLICA_HEALTH = {
  following: ["good", "Live replica"],
  catching_up: ["poor", "Replica, catching up"],
  cut_off: ["bad", "Replica, cut off"],
};

const STORING = ["feed", "compaction"];

function progress({ stage, percent, seconds_left }) {
  if (stage === "waiting") return "Seeding: waiting for a dump";
  return `Seeding: ${number(percent)}%${seconds_left ? `, ${duration(seconds_left)} left` : ""}`;
}

function health({ feed, faults, replica, seeding }, rate) {
  const age = feed.last_message_age_s, gaps = feed.gaps.length;
  if (faults.some(({ part }) => STORING.includes(part))) return ["bad", "Cannot save new stars"];
  if (seeding) return ["poor", progress(seeding)];
  if (replica) return REPLICA_HEALTH[replica];
  if (age === null) return ["none", "No messages"];
  if (age > SILENT_S) return ["bad", `Silent for ${duration(age)}`];
  if (feed.dropped > 0) return ["poor", `Live, ${number(feed.dropped)} dropped`];
  if (gaps > 0) return ["poor", `Live, ${counted(gaps, "gap")}`];
  return ["good", rate > 0 ? `Live, ${number(rate, rate < 10 ? 1 : 0)} a second` : "Live"];
}

function showHealth([state, text]) {
  $("#feed").dataset.health = state;
  $("#feed-state").textContent = text;
}

function showStatus(status, rate) {
  const { systems, neutron_stars, pending, feed, seeding } = status;
  $("#census").textContent = systems === 0 && !seeding ? "No systems yet: import a dump"
    : `${counted(systems, "system")}, ${counted(neutron_stars, "neutron star")}`;
  showHealth(health(status, rate));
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

// Calls onSystem for each system that changes, and onStatus at each poll, unless the tab is hidden.
export function watchFeed(onSystem, onStatus) {
  let changes = null, previous = null;

  function hangUp() {
    changes?.close();
    changes = null;
  }

  function listen(cursor) {
    changes = new EventSource(`v1/changes?since=${cursor}`);
    changes.onerror = hangUp; // The next poll starts again, from a cursor that is surely good.
    changes.onmessage = ({ data }) => {
      const { system } = parse(data);
      if (system) onSystem(system);
    };
  }

  async function poll() {
    if (document.hidden) return hangUp();
    const status = await get("v1/status").catch(() => null);
    if (!status) return showHealth(["bad", "Server unreachable"]);

    const now = { received: status.feed.received, s: performance.now() / 1000 };
    showStatus(status, previous && (now.received - previous.received) / (now.s - previous.s));
    previous = now;
    if (!changes) listen(status.cursor);
    onStatus(status);
  }

  document.addEventListener("visibilitychange", poll);
  setInterval(poll, POLL_MS);
  poll();
}
