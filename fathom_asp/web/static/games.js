// The games that this browser keeps, which all its tabs share.
//
// A record is {id, revision, saved, ...}. A move is stored under a key of its own as soon as it is
// made, and leaves only once a record of the next revision holds it. So making a move rewrites
// nothing, and a copy that has fallen behind is never written over a newer one.
import { browser, tab, tabGame } from "./storage.js";

const [RECORD, MOVE, DRAFT] = ["fathom game ", "fathom move ", "fathom draft "];

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");
const moveKeys = (id) => browser.keys(`${MOVE}${id} `);
const write = (record) => browser.set(RECORD + record.id, record);

export const cluesOf = ({ rows, cols, fleet, grid }) => JSON.stringify([rows, cols, fleet, grid]);
const historyOf = (saved) => cluesOf(saved) + JSON.stringify([saved.turns, saved.undone]);

export const isKeyOf = (id, key) => key === RECORD + id;
export const recordOf = (id) => browser.get(RECORD + id);

/** The one touched last comes first. */
export const allRecords = () => browser.keys(RECORD).map(browser.get)
  .filter((record) => record?.saved?.turns).sort((a, b) => b.touched - a.touched);

export function add(saved, details = {}) {
  const record = { id: newId(), revision: 0, saved, touched: Date.now(), ...details };
  write(record);
  return record;
}

/** The game that a new puzzle or a saved game stands for. It is added if there is none. */
export function recordFor(saved, details) {
  const fresh = saved.turns.length === 0;
  const same = (other) => (fresh ? cluesOf(other) === cluesOf(saved) : historyOf(other) === historyOf(saved));
  const record = allRecords().find((other) => same(other.saved));
  if (!record) return add(saved, details);
  const renamed = saved.title && saved.title !== record.saved.title;
  return renamed ? amend(record, { saved: { ...record.saved, title: saved.title }, revision: record.revision + 1 }) : record;
}

/** The puzzles that were being entered or changed, and have not been played. */
export const allDrafts = () => browser.keys(DRAFT).map(browser.get).filter((draft) => draft?.puzzle);
export const keepDraft = (draft) => browser.set(DRAFT + draft.id, { ...draft, touched: Date.now() });

/** The game that began from the server's opening one, however far it has come since. */
export function recordFrom(opening) {
  const source = historyOf(opening);
  const record = allRecords().find((other) => other.source === source) ?? recordFor(opening);
  return amend(record, { source });
}

/** Note something about a game that is not a move. */
export function amend(record, details) {
  const amended = { ...recordOf(record.id) ?? record, ...details };
  write(amended);
  return amended;
}

/** Delete a game or a draft, and return the way to bring it back. */
export function remove(id) {
  const entries = [RECORD + id, DRAFT + id, ...moveKeys(id)].map((key) => [key, browser.get(key)]).filter(([, value]) => value);
  for (const [key] of entries) browser.remove(key);
  return () => entries.forEach(([key, value]) => browser.get(key) ?? browser.set(key, value));
}

/** The moves that the record does not hold yet, oldest first. */
export const waitingMoves = ({ id, applied }) => moveKeys(id).filter((key) => key !== applied)
  .map((key) => ({ key, ...browser.get(key) })).filter(({ action }) => action);

export function addMove(record, move) {
  if (!recordOf(record.id)) write(record); // It was deleted while this tab had it open.
  const number = Number(moveKeys(record.id).at(-1)?.split(" ").at(-2) ?? 0) + 1;
  browser.set(`${MOVE}${record.id} ${String(number).padStart(9, "0")} ${newId()}`, move);
}

export const dropMove = ({ key }) => browser.remove(key);

/** Store what a move made of a record, unless another tab has got there first. */
export function commit(record, move, details) {
  const stored = recordOf(record.id);
  if (stored?.revision !== record.revision) return null;
  const next = { ...stored, ...details, revision: record.revision + 1, applied: move.key, touched: Date.now() };
  if (stored.applied) browser.remove(stored.applied);
  write(next);
  dropMove(move);
  return next;
}

/** Take over the games that were kept without IDs: a list for the browser, and one for the tab. */
export function adoptOldGames() {
  const [listed, own] = [browser.get("fathom unfinished"), tab.get("fathom game")];
  const adopt = (saved, age = 0) => saved?.turns && recordFor(saved, { touched: Date.now() - age });
  if (Array.isArray(listed)) listed.forEach(adopt);
  if (adopt(own)) tabGame.set(adopt(own).id);
  if (browser.failing) return;
  browser.remove("fathom unfinished");
  tab.remove("fathom game");
}
