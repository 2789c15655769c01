// Talks to the server, one request at a time, and keeps this tab's game across reloads.
import { byId } from "./dom.js";

const UNFINISHED_KEPT = 4;
/** Work that the player did not ask for shows no progress, unless it holds something up. */
const UNASKED = ["options", "warm-up"];

let queue = Promise.resolve();
let waiting = 0;
let running = null;

/** A value in the tab's or the browser's storage, either of which may be full or forbidden. */
function stored(area, key) {
  return {
    get() {
      try { return JSON.parse(window[area].getItem(key)); } catch { return null; }
    },
    set(value) {
      try { window[area].setItem(key, JSON.stringify(value)); } catch { /* Play on without it. */ }
    },
  };
}

export const tabGame = stored("sessionStorage", "fathom game");
export const tabOpening = stored("sessionStorage", "fathom opening");
export const unfinishedGames = stored("localStorage", "fathom unfinished");
export const chosenLevel = stored("localStorage", "fathom level");

/** Keep the last few games that were begun, so that turning to another puzzle loses nothing. */
function remember({ saved, solved }) {
  if (saved.turns.length === 0) return;
  const clues = ({ rows, cols, fleet, grid }) => JSON.stringify([rows, cols, fleet, grid]);
  const others = (unfinishedGames.get() ?? []).filter((other) => clues(other) !== clues(saved));
  unfinishedGames.set((solved ? others : [saved, ...others]).slice(0, UNFINISHED_KEPT));
}

export function stopWork() {
  if (running) fetch(`api/jobs/${running}`, { method: "DELETE", keepalive: true }).catch(() => {});
}

function showProgress({ progress }) {
  const bar = byId("busy").querySelector("progress");
  if (progress) [bar.max, bar.value] = [progress[1], progress[0]];
  else bar.removeAttribute("value");
  byId("stop").onclick = stopWork;
  // An open dialog makes everything outside it deaf.
  const host = document.querySelector("dialog[open]") ?? document.body;
  if (byId("busy").parentElement !== host) host.append(byId("busy"));
  byId("busy").togglePopover(true);
}

/** The answer to a request, waiting for its job if it has one. With a body, it is a POST. */
export async function request(path, body, quietly = false) {
  const raw = body instanceof Blob;
  const options = body && {
    method: "POST",
    headers: { "Content-Type": raw ? "application/octet-stream" : "application/json" },
    body: raw ? body : JSON.stringify(body),
  };
  const reach = (...call) => fetch(...call).catch(() => {
    throw new Error("the aide does not answer. Is `fathom-asp serve` still running? This tab keeps your game");
  });
  try {
    let response = await reach(`api/${path}`, options);
    while (response.status === 202) {
      const pending = await response.json();
      running = pending.job;
      if (!quietly || waiting > 1) showProgress(pending);
      response = await reach(`api/jobs/${pending.job}`);
    }
    const answer = await response.json();
    if (response.ok) return answer;
    throw Object.assign(new Error(answer.error), { status: response.status });
  } finally {
    running = null;
    byId("busy").togglePopover(false);
  }
}

/** Run tasks in the order that they were asked for. */
export function inTurn(task) {
  waiting += 1;
  document.body.dataset.busy = true;
  const result = queue.then(task).finally(() => {
    waiting -= 1;
    document.body.dataset.busy = waiting > 0;
  });
  queue = result.catch(() => {});
  return result;
}

/** This tab's game. The server's copy is only a cache: it is opened again whenever it has gone. */
export const game = {
  id: null,
  saved: null,

  async open(saved) {
    const state = await request("games", saved);
    this.close();
    this.id = state.id;
    return this.kept(state);
  },

  close() {
    if (this.id) fetch(`api/games/${this.id}`, { method: "DELETE", keepalive: true }).catch(() => {});
  },

  async ask(action, fields = {}) {
    const send = () => request(`games/${this.id}/${action}`, fields, UNASKED.includes(action));
    return this.kept(await send().catch(async (error) => {
      if (error.status !== 410) throw error;
      await this.open(this.saved);
      return send();
    }));
  },

  kept(answer) {
    if (answer.saved) {
      this.saved = answer.saved;
      tabGame.set(answer.saved);
      remember(answer);
    }
    return answer;
  },
};
