// The one owner of the puzzle that is being entered or edited.
import { diagnose, isFaulty } from "./diagnosis.js";
import { blankPuzzle, puzzleOf, withGivens } from "./draft.js";
import * as games from "./games.js";
import { PIECES } from "./marks.js";
import { tell } from "./notices.js";
import { ERASE } from "./pens.js";
import { attempt, busyWith, request } from "./server.js";
import { levelForNewGames, tabDraft } from "./storage.js";

const TYPING_MILLISECONDS = 250;

export const blankTallies = ({ rows, cols }) => [...rows, ...cols].filter((tally) => tally === null).length;

export class Editor {
  /**
   * Null while the editor is closed. `puzzle` is the draft, `saved` the game whose marks it will
   * carry, and `gameId` its record if it has one. The fleet follows the `usual` one until `ownFleet`.
   * A puzzle that was read from a picture has a `scan`: the picture, notes, and doubtful places.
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
    const { puzzle, saved, gameId, scan, ownFleet } = this.view ?? {};
    tabDraft.set(this.view && { puzzle, saved, gameId, scan, ownFleet });
    this.draw(this.view);
  }

  /** Edit the puzzle of a saved game, or with none enter a new one. */
  open(saved, { gameId, scan }) {
    this.resume({ puzzle: puzzleOf(saved ?? blankPuzzle()), saved, gameId, scan, ownFleet: Boolean(saved) });
  }

  resume(draft) {
    this.view = null;
    this.change(draft.puzzle, { pen: "o", ...draft, opened: {} });
  }

  close() {
    this.examination?.abort();
    this.update(null);
  }

  change(puzzle, more = {}) {
    this.update({ puzzle, diagnosis: null, copied: null, ...more });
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
    if (puzzle.fleet.length === 0 || (!this.view.saved && blanks === puzzle.rows.length + puzzle.cols.length)) return;
    // Half-typed tallies leave many solutions, and that needs no mending.
    const worthMending = (count) => isFaulty(count) && (blanks === 0 || count.status === "none" || Boolean(this.view.saved));
    await diagnose(puzzle, signal, (diagnosis) => this.update({ diagnosis }), worthMending);
  }

  stroke(pen, cells) {
    if (pen !== ERASE && !(pen in PIECES)) return;
    const { puzzle } = this.view;
    const again = cells.every(([row, col]) => puzzle.grid[row - 1][col - 1] === pen);
    this.change(withGivens(puzzle, cells, again ? ERASE : pen));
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

  play() {
    const { puzzle, saved, gameId } = this.view;
    return attempt(async () => {
      if (puzzle.fleet.length === 0) throw new Error("the fleet has no ships");
      if (gameId && gameId === this.game.session?.record.id) {
        this.game.move("edit", { puzzle });
      } else {
        const made = await request("editor/play", { puzzle, saved, level: levelForNewGames() });
        await this.game.open(games.recordFor(made.saved));
      }
      this.close();
    });
  }
}
