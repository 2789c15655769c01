// The one owner of what this tab shows of its game. Everything changes through `update`.
import { diagnose } from "./diagnosis.js";
import { berthName, cellName, counted } from "./dom.js";
import { puzzleOf } from "./draft.js";
import * as games from "./games.js";
import { tell } from "./notices.js";
import { LOOK, cellsBetween, meaningOf, previewOf } from "./pens.js";
import { busyWith } from "./server.js";
import { Session } from "./session.js";
import { chosenLevel, tabGame, tabWalk } from "./storage.js";

const PAUSE_MILLISECONDS = 800;
export const LAST_RUNG = 3;

/** What a new position makes stale. */
const UNASKED = { options: null, hint: null, answer: null, pinned: null, hovered: null };

const names = (cells) => cells.map(cellName).join(" ");

export class Game {
  session = null;
  /** How many moves this tab has made, in any game. */
  moves = 0;
  view = {
    ...UNASKED,
    state: null, // The server's last word on the position.
    waiting: [], // The moves made since, which it has yet to answer.
    outage: null, diagnosis: null, mending: false, walk: null, review: null,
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
    this.session?.close();
    this.session = Object.assign(session, { started: true });
    const { id } = games.amend(session.record, { touched: Date.now() });
    tabGame.set(id);
    this.clues = null;
    this.show(state);
    session.sendMoves();
    return tabWalk.get()?.open && this.walkPlace() && this.walkThrough();
  }

  show(state) {
    const changes = { ...UNASKED, state, waiting: this.session.waitingMoves, walk: null, review: null, mending: false };
    if (this.clues !== games.cluesOf(state.saved)) {
      this.clues = games.cluesOf(state.saved);
      this.walkthrough = null;
      Object.assign(changes, { cursor: undefined, diagnosis: null, outage: null });
      this.examine(puzzleOf(state.saved));
    }
    this.update(changes);
    if ("rewound" in state) tell(`Went back ${counted(state.rewound, "turn")}. Redo goes forward again.`);
    if (this.view.overlay || this.cursor) this.loadOptions();
    // The aide works ahead once the player pauses, so that it does not hold up a run of marks.
    const { session } = this;
    clearTimeout(this.pause);
    this.pause = setTimeout(() => {
      if (session.waitingMoves.length === 0) session.ask("warm-up", {}, { quiet: true }).catch(() => {});
    }, PAUSE_MILLISECONDS);
  }

  examine(puzzle) {
    this.examination?.abort();
    this.examination = new AbortController();
    busyWith(diagnose(puzzle, this.examination.signal, (diagnosis) =>
      this.update({ diagnosis, mending: this.view.mending || !this.view.diagnosis })));
  }

  // -- Moves --

  move(action, fields = {}, preview = null) {
    this.moves += 1;
    this.session.move(action, fields, preview);
    this.update({ waiting: this.session.waitingMoves, hint: null, pinned: null });
  }

  mark(...marks) {
    const made = marks.filter(({ cells }) => cells.length > 0);
    const text = made.map(({ symbol, cells }) => `${names(cells)} ${symbol}`).join("; ");
    this.move("say", { text }, made.map(previewOf));
  }

  erase(cells) {
    this.mark({ symbol: ".", cells });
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
      trials = Math.max(0, trials + ({ try: 1, keep: -1, "rub-out": -1, opposite: -1 }[action] ?? 0));
      for (const { symbol, cells } of preview ?? []) {
        const origin = symbol === "." ? "." : trials > 0 ? "s" : "m";
        for (const [r, c] of cells.map(([row, col]) => [row - 1, col - 1])) {
          if (origins[r]?.[c] && origins[r][c] !== "g") [grid[r][c], origins[r][c], depths[r][c]] = [symbol, origin, trials];
        }
      }
    }
    return { grid, origins, depths, trials };
  }

  stroke(pen, cells) {
    const { marks, remark } = meaningOf(pen, cells, this.picture());
    if (marks) this.mark(marks);
    else if (remark) tell(remark);
    this.update({ looking: pen === LOOK && {} });
  }

  /** Fill the rest of a line with water, which can be right only once its number is met. */
  tally({ line, state }) {
    const [axis, number] = line.split(" ").map((word) => Number(word) || word);
    const { grid } = this.picture();
    const ends = axis === "row" ? [[number, 1], [number, grid[0].length]] : [[1, number], [grid.length, number]];
    const cells = cellsBetween(...ends).filter(([row, col]) => grid[row - 1][col - 1] === ".");
    if (cells.length === 0) tell(`${line} has no open cell.`);
    else if (state === "met") this.move("say", { text: `${line} water` }, [{ symbol: "~", cells }]);
    else tell(`${line} is filled with water only once its number is met.`);
  }

  point(cursor) {
    this.update({ cursor });
    this.loadOptions();
  }

  // -- Questions --

  /** Ask, and hand the answer to `use` unless the game has moved on meanwhile. */
  ask(action, fields, use, options = {}) {
    const { session, moves } = this;
    return busyWith(session.ask(action, fields, options).then(
      (answer) => this.session === session && this.moves === moves && use(answer),
      ({ message }) => options.quiet || tell(message)));
  }

  /** Show an answer beside the hint or the contradiction, which stays as it is. */
  answer(answer) {
    this.update({ answer, pinned: null, hovered: null });
  }

  loadOptions(then = () => {}, quiet = true) {
    const { options, state, waiting } = this.view;
    if (options) return then(options);
    if (quiet && (waiting.length > 0 || this.optionsAskedFor === state)) return null;
    this.optionsAskedFor = state;
    return this.ask("options", {}, (loaded) => { this.update({ options: loaded }); then(loaded); }, { quiet });
  }

  toggleOverlay() {
    this.update({ overlay: !this.view.overlay });
    if (this.view.overlay) this.loadOptions(() => {}, false);
  }

  showHint(hint, rung = 0) {
    this.update({ hint: { ...hint, rung }, answer: null, pinned: null, hovered: null, mending: false });
  }

  hint() {
    const { hint } = this.view;
    if (hint?.rung === LAST_RUNG) this.mark({ symbol: "*", cells: hint.ship }, { symbol: "~", cells: hint.water });
    else if (hint) this.showHint(hint, hint.rung + 1);
    else this.ask("hint", {}, (found) => (found.status === "hint" ? this.showHint(found) : this.answer({ verdict: found })));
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
    else this.loadOptions(() => this.answer({ homes: length }), false);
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
