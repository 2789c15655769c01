// Keeps one stored game and the server's copy of it in step. That copy is only a cache.
import { puzzleOf } from "./draft.js";
import * as games from "./games.js";
import { busyWith, request, send } from "./server.js";

const RETRY_MILLISECONDS = 1500;
const [UNREACHED, GONE, BUSY] = [0, 410, 503];

function progressOf({ grid, origins, solved, trials }) {
  const letters = origins.join("");
  const open = letters.replaceAll("g", "").length;
  const settled = grid.join("").replaceAll(".", "").length - (letters.length - open);
  return { solved: solved && trials === 0, percent: Math.floor((100 * settled) / (open || 1)) };
}

export class Session {
  /** The server's copy: its `id`, and the `revision` of the record that it is known to match. */
  copy = null;
  queue = Promise.resolve();

  /** `listener` hears of each new `position`, of each `refusal` of a move, and of `outage`s. */
  constructor(record, listener) {
    Object.assign(this, { lastSeen: record, listener });
  }

  get record() {
    this.lastSeen = games.recordOf(this.lastSeen.id) ?? this.lastSeen;
    return this.lastSeen;
  }

  get waitingMoves() {
    return games.waitingMoves(this.record);
  }

  get isBehind() {
    return this.copy?.revision !== this.record.revision;
  }

  /** Run tasks in the order that they were asked for, as the server takes one at a time. */
  inTurn(task, { idle = false } = {}) {
    const result = this.queue.then(task);
    this.queue = result.catch(() => {});
    return idle ? result : busyWith(result);
  }

  /** Show the stored game if it has moved on, without making the moves that wait. */
  refresh() {
    return this.inTurn(() => this.reopen());
  }

  /** Store a move, and then send it. */
  move(action, fields, preview) {
    games.addMove(this.record, { action, fields, preview });
    this.sendMoves();
  }

  /** Send the moves that wait, and keep trying while the server cannot take them. */
  sendMoves() {
    clearTimeout(this.retry);
    return this.inTurn(() => this.catchUp()).then(() => null, (error) => error).then((error) => {
      this.listener.outage(error?.message ?? null);
      clearTimeout(this.retry);
      if (error && !this.closed) this.retry = setTimeout(() => this.sendMoves(), RETRY_MILLISECONDS);
    });
  }

  /** The answer to a question about the game as it stands after all its moves. Nobody waits for an `idle` one. */
  ask(action, fields = {}, options = {}) {
    const attempt = async () => {
      await this.catchUp();
      return request(`games/${this.copy.id}/${action}`, fields, options);
    };
    return this.inTurn(() => attempt().catch((error) => {
      if (error.status !== GONE) throw error;
      this.copy = null;
      return attempt();
    }), options);
  }

  /** Ask for something slow that needs only the puzzle, so that moves need not wait for it. */
  async askAside(action, fields, options) {
    await this.ask("options", {}, { quiet: true }); // Makes sure that the server has the game.
    return request(`games/${this.copy.id}/${action}`, fields, options);
  }

  close() {
    this.closed = true;
    clearTimeout(this.retry);
    this.inTurn(() => this.release());
  }

  release() {
    if (this.copy) send("DELETE", `games/${this.copy.id}`);
    this.copy = null;
  }

  async reopen() {
    while (this.isBehind) {
      const { saved, revision } = this.record;
      const state = await request("games", saved);
      this.release();
      this.copy = { id: state.id, revision };
      if (revision !== this.shown) this.show(state, revision);
    }
  }

  show(state, revision) {
    this.shown = revision;
    this.listener.position(state);
  }

  async catchUp() {
    for (;;) {
      await this.reopen();
      const [move] = this.waitingMoves;
      if (!move) return;
      await this.apply(this.record, move);
    }
  }

  async apply(record, move) {
    const { copy } = this;
    copy.revision = null; // If the answer is lost, there is no telling whether the move was made.
    try {
      if (move.action === "edit") return await this.edit(record, move);
      const state = await request(`games/${copy.id}/${move.action}`, move.fields);
      const next = games.commit(record, move, { saved: state.saved, ...progressOf(state) });
      if (!next) return null;
      copy.revision = next.revision;
      return this.show(state, next.revision);
    } catch (error) {
      if (error.status === GONE) return null;
      if ([UNREACHED, BUSY, undefined].includes(error.status)) throw error;
      games.dropMove(move);
      return this.listener.refusal(error.message);
    }
  }

  /**
   * Change the puzzle under the marks, and note the `change` so that it can be undone; with none,
   * this is the undoing. If some moves have no place in the new puzzle, the old game is kept too.
   */
  async edit(record, move) {
    const { puzzle, change } = move.fields;
    const { saved, lost, altered } = await request("editor/play", { puzzle, saved: record.saved });
    const earlier = record.edits ?? [];
    const keptAs = (lost > 0 || altered) && games.newId();
    const edits = change ? [...earlier, { change, original: puzzleOf(record.saved), keptAs }] : earlier.slice(0, -1);
    if (!games.commit(record, move, { saved, edits, solved: false }) || !keptAs) return;
    games.add(record.saved, { id: keptAs, percent: record.percent, edits: earlier });
    this.listener.refusal(`some ${lost ? "marks" : "moves"} have no place in the edited puzzle, so the old game is kept under Puzzles`);
  }
}
