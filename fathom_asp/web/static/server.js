// Talks to the server, and follows its slow jobs.
import { showWork, tell } from "./notices.js";

/** The jobs that are running, by their IDs. */
const jobs = new Map();
let tasks = 0;

export const send = (method, path) => fetch(`api/${path}`, { method, keepalive: true }).catch(() => {});

const stop = (ids) => ids.forEach((id) => send("DELETE", `jobs/${id}`));
export const stopAllWork = () => stop([...jobs.keys()]);

function showJobs() {
  const shown = [...jobs.keys()].filter((id) => !jobs.get(id).quiet);
  showWork(jobs.get(shown[0]), () => stop(shown));
}

/** Keep `data-busy` on the body true until the promise is settled. */
export function busyWith(promise) {
  const count = (change) => {
    tasks += change;
    document.body.dataset.busy = tasks > 0;
  };
  count(1);
  return promise.finally(() => count(-1));
}

/** Run a task, and tell the player if it fails. */
export const attempt = (task) => busyWith(task().catch(({ message }) => tell(message)));

async function reach(path, options) {
  try {
    const response = await fetch(`api/${path}`, options);
    return [response.status, await response.json()];
  } catch {
    throw Object.assign(new Error("the aide does not answer. Is it still running?"), { status: 0 });
  }
}

/**
 * The answer to a request, which with a body is a POST. A failure has the HTTP `status`, or 0.
 * A `quiet` one shows no progress. One whose `signal` is aborted has its job stopped, and fails.
 */
export async function request(path, body, { quiet = false, signal } = {}) {
  const raw = body instanceof Blob;
  let [status, answer] = await reach(path, body && {
    method: "POST",
    headers: { "Content-Type": raw ? "application/octet-stream" : "application/json" },
    body: raw ? body : JSON.stringify(body),
  });
  const { job } = answer;
  try {
    while (status === 202) {
      jobs.set(job, { progress: answer.progress, quiet });
      showJobs();
      if (signal?.aborted) stop([job]);
      [status, answer] = await reach(`jobs/${job}`);
    }
  } finally {
    if (jobs.delete(job)) showJobs();
  }
  signal?.throwIfAborted();
  if (status !== 200) throw Object.assign(new Error(answer.error), { status, line: answer.line });
  return answer;
}
