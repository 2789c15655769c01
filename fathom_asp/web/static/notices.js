// What floats over the page: a passing note, and the bar that shows slow work.
import { byId, sentence } from "./dom.js";

const TOAST_MILLISECONDS = 2500;
let toastTimer;

function raise(element) {
  // An open dialog makes everything outside it deaf.
  const host = document.querySelector("dialog[open]") ?? document.body;
  if (element.parentElement !== host) host.append(element);
  element.togglePopover(true);
}

const hush = () => byId("toast").togglePopover(false);
// A note has been read once its reader goes on.
for (const type of ["pointerdown", "keydown"]) window.addEventListener(type, hush, true);

export function tell(text) {
  byId("toast").textContent = sentence(text);
  raise(byId("toast"));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(hush, TOAST_MILLISECONDS + 35 * text.length);
}

/** Show that there is work going on, with its `progress` if it has any; with no work, stop showing. */
export function showWork(work, stop) {
  if (!work) return byId("busy").togglePopover(false);
  const bar = byId("busy").querySelector("progress");
  if (work.progress) [bar.max, bar.value] = [work.progress[1], work.progress[0]];
  else bar.removeAttribute("value");
  byId("stop").onclick = stop;
  return raise(byId("busy"));
}
