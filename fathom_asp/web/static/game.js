// The one owner of what this tab shows of its game. Everything changes through `update`.
import { diagnose } from "./diagnosis.js";
import { berthName, cellName, counted } from "./dom.js";
import { puzzleOf } from "./draft.js";
import * as games from "./games.js";
import { tell } from "./notices.js";
import { LOOK, cellsBetween, meaningOf, previewOf } from "./pens.js";
import { Questions } from "./questions.js";
import { attempt, busyWith } from "./server.js";
import { Session } from "./session.js";
import { chosenLevel, tabGame, tabWalk } from "./storage.js";

export const LAST_RUNG = 3;
const TIME_TRAVEL = ["undo", "redo", "rewind"];

/** What a new position makes stale. */
const UNASKED = { options: null, hint: null, answer: null, pinned: null, hovered: null };

const names = (cells) => cells.map(cellName).join(" ");

/** Keep what was marked in the innermost supposition, which is so `deep`, or else rub it out. */
function endTrial({ grid, origins, depths }, deep, keep) {
  for (const [r, row] of depths.entries()) {
    for (const c of [...row.keys()].filter((n) => Number(row[n]) === deep)) {
      if (keep) [origins[r][c], row[c]] = [deep === 1 && origins[r][c] === "s" ? "m" : origins[r][c], deep - 1];
      else [grid[r][c], origins[r][c], row[c]] = [".", ".", 0];
    }
  }
}

export class Game {
  session = null;
  /** How many moves this tab has made, in any game. */
  moves = 0;
  view = {
    ...UNASKED,
    state: null, // The server's last word on the position.
    waiting: [], // The moves made since, which it has yet to answer.
    outage: null, diagnosis: null, mending: false, walk: null, review: null, asking: null, edits: [],
    cursor: undefined, looking: false, pen: "*", overlay: false,
  };

  /** `draw` is given the view whenever it changes. */
  constructor(draw) {
    this.draw = draw;
  }

  update(changes) {
    this.view = { ...this.view, ...changes };
    if (this.view.state) this.draw(this.view);
  }

  get pen() { return this.view.walk || this.view.review ? null : this.view.pen; }
  get cursor() { return this.view.cursor; }

  // -- Opening --

  async open(record) {
    // A game that has been left may still be answering.
    const heard = (listen) => (news) => this.session === session && listen(news);
    const session = new Session(record, {
      position: (state) => (session.started ? heard(() => this.show(state))() : this.turnTo(session, state)),
      refusal: heard((message) => { this.update({ waiting: session.waitingMoves }); tell(message); }),
      outage: heard((outage) => this.update({ outage })),
    });
    this.opening = session;
    await session.refresh();
  }

  turnTo(session, state) {
    if (this.opening !== session) return session.close();
    this.questions?.forget();
    this.session?.close();
    this.session = Object.assign(session, { started: true });
    this.questions = new Questions(session, (asking) => this.update({ asking }));
    const { id } = games.amend(session.record, { touched: Date.now() });
    tabGame.set(id);
    this.clues = null;
    this.show(state);
    session.sendMoves();
    return tabWalk.get()?.open && this.walkPlace() && this.walkThrough();
  }

  show(state) {
    const changes = { ...UNASKED, state, waiting: this.session.waitingMoves, edits: this.session.record.edits ?? [], mending: false };
    // A question that was asked after a move is about the position that the move leads to.
    if (!this.questions.asked || this.questions.asked === this.questions.foreseen) this.moveOn();
    if (this.clues !== games.cluesOf(state.saved)) {
      this.clues = games.cluesOf(state.saved);
      this.walkthrough = null;
      Object.assign(changes, { cursor: undefined, diagnosis: null, outage: null, walk: null, review: null });
      this.examine(puzzleOf(state.saved));
    }
    // Even a new title makes a new board, which their frames would not be drawn on.
    if (JSON.stringify(state.puzzle) !== JSON.stringify(this.view.state?.puzzle)) Object.assign(changes, { walk: null, review: null });
    this.update(changes);
    if ("rewound" in state) tell(`Went back ${counted(state.rewound, "turn")}. Redo goes forward again.`);
    if (this.view.overlay || this.cursor) this.loadOptions();
    if (!state.solved) this.questions.foresee();
  }

  moveOn() {
    if (this.questions.forget()) tell("The board has changed, so that question was dropped.");
  }

  examine(puzzle) {
    this.examination?.abort();
    this.examination = new AbortController();
    busyWith(diagnose(puzzle, this.examination.signal, (diagnosis) =>
      this.update({ diagnosis, mending: this.view.mending || !this.view.diagnosis })));
  }

  // -- Moves --

  move(action, fields = {}, preview = null) {
    // The board could not show it, and a player who pressed again would lose another turn unseen.
    if (this.view.outage && TIME_TRAVEL.includes(action)) return tell("Going back or forward must wait until the aide answers.");
    this.moves += 1;
    this.moveOn();
    this.session.move(action, fields, preview);
    return this.update({ waiting: this.session.waitingMoves, hint: null, answer: null, pinned: null });
  }

  mark(...marks) {
    const made = marks.filter(({ cells }) => cells.length > 0);
    const text = made.map(({ symbol, cells }) => `${names(cells)} ${symbol}`).join("; ");
    this.move("say", { text }, made.map(previewOf));
  }

  erase(cells) {
    this.mark({ symbol: ".", cells });
  }

  /** Change the puzzle. `change` says how, in words. */
  edit(puzzle, change) {
    this.move("edit", { puzzle, change });
  }

  /** An edit that lost marks is undone by going back to the game that still has them. */
  undoEdit() {
    const { original, keptAs } = this.view.edits.at(-1);
    const kept = keptAs && games.recordOf(keptAs);
    if (kept) attempt(() => this.open(kept).then(() => tell("The edited puzzle, with any later marks, is kept under Puzzles.")));
    else this.move("edit", { puzzle: original });
  }

  setLevel(level) {
    chosenLevel.set(level);
    this.move("level", { level });
  }

  /** The board as the player sees it, with the marks that are still on their way. */
  picture() {
    const { state, waiting } = this.view;
    const [grid, origins, depths] = [state.grid, state.origins, state.depths].map((rows) => rows.map((row) => [...row]));
    let { trials } = state;
    for (const { action, preview } of waiting) {
      const change = { try: 1, keep: -1, "rub-out": -1, opposite: -1 }[action] ?? 0;
      if (change < 0 && trials > 0) endTrial({ grid, origins, depths }, trials, action === "keep");
      trials = Math.max(0, trials + change);
      for (const { symbol, cells } of preview ?? []) {
        const origin = symbol === "." ? "." : trials > 0 ? "s" : "m";
        for (const [r, c] of cells.map(([row, col]) => [row - 1, col - 1])) {
          if (origins[r]?.[c] && origins[r][c] !== "g") [grid[r][c], origins[r][c], depths[r][c]] = [symbol, origin, trials];
        }
      }
    }
    return { grid, origins, depths, trials, statements: state.statements };
  }

  stroke(pen, cells) {
    const { marks, remark } = meaningOf(pen, cells, this.picture());
    if (marks) this.mark(marks);
    else if (remark) tell(remark);
    this.update({ looking: pen === LOOK && {} });
  }

  /** Fill the rest of a line with water, which can be right only once its number is met. */
  tally({ line }) {
    const [axis, number] = line.split(" ").map((word) => Number(word) || word);
    const { grid } = this.picture();
    const ends = axis === "row" ? [[number, 1], [number, grid[0].length]] : [[1, number], [grid.length, number]];
    const holding = (symbols) => cellsBetween(...ends).filter(([row, col]) => symbols.includes(grid[row - 1][col - 1]));
    const cells = holding(".");
    // The board on show may be a supposition's, so the count is taken from the player's own.
    const met = holding("*o<>^v#").length === this.view.state.puzzle[axis === "row" ? "rows" : "cols"][number - 1];
    if (cells.length === 0) tell(`${line} has no open cell.`);
    else if (met) this.move("say", { text: `${line} water` }, [{ symbol: "~", cells }]);
    else tell(`${line} is filled with water only once its number is met.`);
  }

  point(cursor) {
    this.update({ cursor });
    this.loadOptions();
  }

  // -- Questions --

  ask(action, fields, use) {
    return this.questions.ask(action, fields, use);
  }

  /** Show an answer beside the hint or the contradiction, which stays as it is. */
  answer(answer) {
    this.update({ answer, pinned: null, hovered: null });
  }

  /** Fetch what each cell could be, and hand it to `then` if somebody waits for it. */
  loadOptions(then) {
    const { options, state, waiting } = this.view;
    const loaded = (answer) => { this.update({ options: answer }); then?.(answer); };
    if (options) return then?.(options);
    if (then) return this.ask("options", {}, loaded);
    if (waiting.length > 0 || this.optionsAskedFor === state) return null;
    this.optionsAskedFor = state;
    return this.questions.ahead(() => this.session.ask("options", {}, { quiet: true }))
      .then((answer) => this.view.state === state && loaded(answer), () => {});
  }

  toggleOverlay() {
    this.update({ overlay: !this.view.overlay });
    if (this.view.overlay) this.loadOptions(() => {});
  }

  showHint(hint, rung = 0) {
    this.update({ hint: { ...hint, rung }, answer: null, pinned: null, hovered: null, mending: false });
  }

  closeHint() {
    this.update({ hint: null, pinned: null, hovered: null });
  }

  /** With `shown`, a mistake is pointed at without asking first. */
  hint(shown = false) {
    const { hint } = this.view;
    if (hint?.rung === LAST_RUNG) this.mark({ symbol: "*", cells: hint.ship }, { symbol: "~", cells: hint.water });
    else if (hint) this.showHint(hint, hint.rung + 1);
    else this.ask("hint", {}, (found) => (found.status === "hint" ? this.showHint(found) : this.answer({ verdict: found, shown })));
  }

  check() {
    this.ask("check", {}, (verdict) => this.answer({ verdict }));
  }

  why(cell = this.cursor?.to) {
    if (cell) this.ask("why", { cell: cellName(cell) }, (argument) => this.answer({ title: `Why ${cellName(cell)}?`, argument }));
  }

  whyNot(ends) {
    const berth = berthName(ends);
    this.ask("why-not", { berth }, (argument) => this.answer({ title: `Why not ${berth}?`, argument }));
  }

  listHints() {
    this.ask("hints", {}, ({ hints }) => this.answer(hints[0].status === "hint" ? { hints } : { verdict: hints[0] }));
  }

  showHomes(length) {
    if (this.view.answer?.homes === length) this.answer(null);
    else this.loadOptions(() => this.answer({ homes: length }));
  }

  // -- Stepping through --

  walkPlace() {
    const place = tabWalk.get();
    return place?.clues === this.clues && place.game === tabGame.get() ? place : null;
  }

  walkThrough() {
    const begin = (walkthrough) => {
      if (walkthrough.whole) this.walkthrough = walkthrough;
      this.walk({ title: "Walkthrough", frames: walkthrough.frames, start: this.walkPlace()?.index, kept: true });
    };
    return this.walkthrough ? begin(this.walkthrough) : this.ask("walkthrough", {}, begin);
  }

  /** Hand the board over to some frames; with none, take it back. */
  walk(walk) {
    if (!walk) tabWalk.set({ ...tabWalk.get(), open: false });
    this.update({ walk, hovered: null });
  }

  walkedTo(index) {
    if (this.view.walk.kept) tabWalk.set({ game: tabGame.get(), clues: this.clues, index, open: true });
  }
}
