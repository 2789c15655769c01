// The one owner of the puzzle that is being entered or edited.
import { diagnose, isFaulty } from "./diagnosis.js";
import { blankPuzzle, cellOf, puzzleOf, withCells } from "./draft.js";
import * as games from "./games.js";
import { PIECES } from "./marks.js";
import { tell } from "./notices.js";
import { ERASE, SWAP } from "./pens.js";
import { attempt, busyWith, request } from "./server.js";
import { levelForNewGames, tabDraft } from "./storage.js";

const TYPING_MILLISECONDS = 250;
const MOST_UNDONE = 200;

export const blankTallies = ({ rows, cols }) => [...rows, ...cols].filter((tally) => tally === null).length;

export class Editor {
  /**
   * Null while the editor is closed. `puzzle` is the draft, `saved` the game whose marks it will
   * carry, and `gameId` its record if it has one. The fleet follows the `usual` one until `ownFleet`.
   * A puzzle that was read from a picture has a `scan`: the picture, notes, doubtful places and what
   * was `read`. Its marks are in the draft. `past` and `future` hold the versions to undo and redo.
   */
  view = null;

  constructor(game, draw) {
    Object.assign(this, { game, draw });
  }

  get isOpen() { return this.view !== null; }
  get pen() { return this.view.pen; }
  get cursor() { return this.view.cursor; }

  update(changes) {
    this.view = changes && { ...this.view, ...changes };
    if (!changes || "puzzle" in changes) this.keep();
    this.draw(this.view);
  }

  /** The tab keeps the draft for a reload. Once it is changed, the browser keeps it under Puzzles. */
  keep() {
    const { id, puzzle, saved, gameId, scan, ownFleet, past, future } = this.view ?? {};
    const draft = { id, puzzle, saved, gameId, scan, ownFleet };
    tabDraft.set(this.view && { ...draft, past, future });
    if (past?.length > 0 || future?.length > 0) games.keepDraft(draft);
  }

  /** Edit the puzzle of a saved game, or with none enter a new one. */
  open(saved, { gameId, scan }) {
    // A draft from before a repair would undo that repair.
    const isCurrent = (draft) => draft.gameId === gameId && games.cluesOf(draft.saved) === games.cluesOf(saved);
    const begun = gameId && games.allDrafts().find(isCurrent);
    if (begun) return this.resume({ ...begun, past: [{ puzzle: puzzleOf(saved), ownFleet: true }] });
    const puzzle = { ...puzzleOf(saved ?? blankPuzzle()), marks: scan && saved.marks };
    return this.resume({ puzzle, ownFleet: Boolean(saved), ...scan ? { scan: { ...scan, read: puzzle } } : { saved, gameId } });
  }

  resume(draft) {
    this.view = null;
    // A draft from an earlier version has its picture's puzzle as `saved`.
    const scan = draft.scan && { read: draft.saved, ...draft.scan };
    this.show({ id: games.newId(), pen: "o", past: [], future: [], ...draft, scan, opened: {} });
  }

  close() {
    this.examination?.abort();
    this.update(null);
  }

  /** Changes of one `run`, such as the letters of a title, are undone together. */
  change(puzzle, more = {}) {
    const { past, ownFleet, run } = this.view;
    const before = { puzzle: this.view.puzzle, ownFleet };
    const same = JSON.stringify(puzzle) === JSON.stringify(before.puzzle) || (run && run === more.run);
    this.show({ puzzle, run: null, ...more, ...!same && { past: [...past, before].slice(-MOST_UNDONE), future: [] } });
  }

  /** Undo from the "past" to the "future", or redo the other way. */
  travel(from, to) {
    const { puzzle, ownFleet, [from]: source, [to]: target } = this.view;
    if (source.length > 0) this.show({ ...source.at(-1), run: null, cursor: undefined, [from]: source.slice(0, -1), [to]: [...target, { puzzle, ownFleet }] });
  }

  repair({ rows, cols, fleet, grid }, repaired) {
    const { puzzle } = this.view;
    const marks = puzzle.marks?.map((row, r) => row.replace(/./g, (mark, c) => (grid[r][c] === "." ? mark : ".")));
    this.change({ ...puzzle, rows, cols, fleet, grid, marks }, { ownFleet: true, repaired });
  }

  show(changes) {
    this.update({ diagnosis: null, copied: null, repaired: null, wantsGivens: false, ...changes });
    this.examination?.abort();
    const { signal } = this.examination = new AbortController();
    const pause = new Promise((resolve) => { setTimeout(resolve, TYPING_MILLISECONDS); });
    busyWith(pause.then(() => signal.aborted || this.examine(signal))
      .catch(({ message }) => signal.aborted || this.update({ diagnosis: { error: message } })));
  }

  async examine(signal) {
    // A fleet with no ships is no puzzle, and the usual one depends only on the tallies.
    const { fleet: usual } = await request("editor/fleet", { puzzle: { ...this.view.puzzle, fleet: [1] } }, { signal });
    const puzzle = this.view.ownFleet ? this.view.puzzle : { ...this.view.puzzle, fleet: usual };
    this.update({ usual, puzzle });
    const blanks = blankTallies(puzzle);
    const { saved, scan, wantsGivens } = this.view;
    if (puzzle.fleet.length === 0 || (!saved && blanks === puzzle.rows.length + puzzle.cols.length)) return;
    // A puzzle that is half entered has many solutions, and that needs no mending.
    const worthMending = (count) => isFaulty(count) && (count.status === "none" || Boolean(saved || scan || wantsGivens));
    await diagnose(puzzle, signal, (diagnosis) => this.update({ diagnosis }), worthMending);
  }

  stroke(pen, cells) {
    const { puzzle } = this.view;
    if (pen === SWAP) {
      const marked = !cells.some((cell) => cellOf(puzzle, cell).marked);
      this.change(withCells(puzzle, cells, ({ symbol }) => ({ symbol, marked })));
    } else if (pen === ERASE || pen in PIECES) {
      const symbol = cells.every((cell) => cellOf(puzzle, cell).symbol === pen) ? ERASE : pen;
      this.change(withCells(puzzle, cells, ({ marked }) => ({ symbol, marked })));
    }
  }

  point(cursor) {
    this.update({ cursor });
  }

  copy(format) {
    return attempt(async () => {
      const { text } = await request("editor/write", { puzzle: this.view.puzzle, format });
      this.update({ copied: text.trimEnd() });
      await navigator.clipboard.writeText(text).then(() => tell("Copied."), () => tell("Copy it from the box."));
    });
  }

  /** With `hinting`, the game begins with a hint, or with its mistake pointed at. */
  play(hinting) {
    const { id, puzzle, saved, gameId, scan } = this.view;
    return attempt(async () => {
      if (puzzle.fleet.length === 0) throw new Error("the fleet has no ships");
      const record = gameId && games.recordOf(gameId);
      if (record) {
        if (gameId !== this.game.session?.record.id) await this.game.open(record);
        const changed = JSON.stringify(puzzleOf(puzzle)) !== JSON.stringify(puzzleOf(this.game.session.record.saved));
        if (changed) this.game.edit(puzzleOf(puzzle), "You edited it.");
      } else {
        const made = await request("editor/play", { puzzle, saved, level: levelForNewGames() });
        await this.game.open(games.recordFor(made.saved, { pictured: Boolean(scan) }));
      }
      games.remove(id);
      this.close();
      if (hinting) await this.game.hint(true);
    });
  }
}
