// Talks to the server, and follows its slow jobs.
import { showWork, tell } from "./notices.js";

/** The jobs that are running, by their IDs. */
const jobs = new Map();
let tasks = 0;
const OUT_OF_TIME = 504;

export const send = (method, path) => fetch(`api/${path}`, { method, keepalive: true }).catch(() => {});

export const stopAllWork = () => jobs.forEach((job) => job.stop());

/** Whether a request failed only because it was stopped or aborted. That needs no telling. */
export const wasStopped = (error) => error.name === "AbortError";

function showJobs() {
  const shown = [...jobs.values()].filter(({ options }) => !options.quiet);
  showWork(shown[0], () => shown.forEach((job) => job.stop()));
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
export const attempt = (task) => busyWith(task().catch((error) => wasStopped(error) || tell(error.message)));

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
 * While `options` says `quiet`, it shows no progress. If its `signal` is aborted, its job is stopped.
 */
export async function request(path, body, options = {}) {
  const { signal } = options;
  signal?.throwIfAborted();
  const raw = body instanceof Blob;
  let [status, answer] = await reach(path, body && {
    method: "POST",
    headers: { "Content-Type": raw ? "application/octet-stream" : "application/json" },
    body: raw ? body : JSON.stringify(body),
  });
  const id = answer.job;
  const job = { options, stop: () => { job.stopped = true; send("DELETE", `jobs/${id}`); } };
  try {
    if (status === 202) signal?.addEventListener("abort", job.stop);
    if (status === 202 && signal?.aborted) job.stop();
    while (status === 202) {
      jobs.set(id, Object.assign(job, { progress: answer.progress }));
      showJobs();
      [status, answer] = await reach(`jobs/${id}`);
    }
  } finally {
    signal?.removeEventListener("abort", job.stop);
    if (jobs.delete(id)) showJobs();
  }
  signal?.throwIfAborted();
  if (job.stopped && status === OUT_OF_TIME) throw new DOMException("stopped", "AbortError");
  if (status !== 200) throw Object.assign(new Error(answer.error), { status, line: answer.line });
  return answer;
}
