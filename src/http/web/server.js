// Keeps the state up with the server. Whatever fails is asked for again at the next turn.

import { edit, follow } from "./actions.js";
import { get, read } from "./api.js";
import { nonShipIn } from "./complaints.js";
import { NO_ANSWER, state, update, watch } from "./state.js";
import { BLANK, HERE } from "./trip.js";

const STATUS_MS = 3000, STATUS_PATIENCE_MS = 8000;
const PILOT_MS = 1000, NO_PILOT_MS = 60_000;
const SHORTEST_JUMP_MS = 30_000;
const NEWS_KEPT = 50_000, NEWS_PAGE = 5000;
const OUTAGES = ["unreachable", "garbled"];

/**
 * Runs a task for ever. It is woken early when the tab is shown.
 * @param {() => Promise<number>} task  Gives the ms to rest.
 */
async function repeat(task) {
  for (;;) {
    const rested = new AbortController();
    const woken = new Promise((wake) =>
      document.addEventListener("visibilitychange", wake, { signal: rested.signal }));
    const restMs = await task();

    await Promise.race([woken, new Promise((wake) => setTimeout(wake, restMs))]);
    rested.abort();
  }
}

/**
 * A task that is run again after its present run, if it is called meanwhile.
 * @param {() => Promise<void>} task
 */
function inTurn(task) {
  let isRunning = false, isDue = false;
  return async () => {
    isDue = true;
    if (isRunning) return;
    for (isRunning = true; isDue;) {
      isDue = false;
      await task();
    }
    isRunning = false;
  };
}

async function askStatus() {
  if (document.hidden) return STATUS_MS;

  const { error, ...status } = await get("v1/status", {}, STATUS_PATIENCE_MS);
  if (error) {
    update({ isReachable: false });
    return STATUS_MS;
  }

  const before = state.status, atMs = performance.now();
  const received = status.feed.received - before?.feed.received;
  const rate = 1000 * received / (atMs - before?.atMs); // NaN at first.
  const isOutageOver = !state.isReachable && OUTAGES.includes(state.answer.complaints[0]?.code);

  update({ status: { ...status, atMs, rate }, isReachable: true,
           ...isOutageOver && { answer: NO_ANSWER } });
  return STATUS_MS;
}

let pilotSeenMs = -Infinity;

/** It goes on in a hidden tab, since that is where the page is while the game is played. */
async function askPilot() {
  const { error, ...pilot } = await get("v1/here");
  const wasWatched = Date.now() - pilotSeenMs < SHORTEST_JUMP_MS;

  if (error?.code === "not_found") {
    update({ pilot: null });
    return NO_PILOT_MS;
  }
  if (error) return STATUS_MS;
  if (!state.pilot && !state.draft.from) {
    edit({ from: HERE, ...state.draft.vessel === BLANK.vessel && { vessel: "journal" } });
  }
  if (JSON.stringify(pilot) !== JSON.stringify(state.pilot)) update({ pilot });
  pilotSeenMs = Date.now();
  follow(wasWatched);
  return PILOT_MS;
}

async function askPresets() {
  if (!state.presets) update({ presets: (await get("v1/presets")).presets ?? null });
}

async function readPasted() {
  const { draft: { ship: text }, pasted } = state;
  const isRead = pasted?.text === text && (pasted.ship || pasted.error.code === "bad_request");

  if (!isRead && !nonShipIn(text)) update({ pasted: { text, ...await read("ship", text) } });
}

/** The cursor is kept while the tab is hidden, so that nothing is missed. */
async function askNews() {
  if (!state.status || state.cursor === state.status.cursor) return;
  if (!state.cursor) return update({ cursor: state.status.cursor });

  const { error, changes, cursor, more } =
    await get("v1/changes", { since: state.cursor, limit: NEWS_PAGE });
  if (error?.code === "cursor_expired") update({ cursor: error.cursor });
  if (error) return;

  const heardMs = performance.now();
  const news = changes.filter(({ system }) => system)
    .map(({ system: { id64, name, x, y, z } }) => ({ id64, name, x, y, z, heardMs }));
  update({ cursor, news: state.news.concat(news).slice(-NEWS_KEPT) });
  if (more) await askNews();
}

export function watchServer() {
  repeat(askStatus);
  repeat(askPilot);
  watch(["status"], inTurn(askPresets));
  watch(["status"], inTurn(askNews));
  watch(["status", "draft"], inTurn(readPasted));
}
