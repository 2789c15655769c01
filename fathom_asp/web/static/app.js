// Ties the board, the pens and the cards to this tab's game.
import { Board, drawKey } from "./board.js";
import { Chooser, levelForNewGames } from "./chooser.js";
import { byId, byline, cellName, counted, fill, html } from "./dom.js";
import { drawFleet } from "./fleet.js";
import { drawInspector } from "./inspector.js";
import { Messages, statementList } from "./messages.js";
import { Hand, drawPens } from "./pens.js";
import { Player } from "./player.js";
import { chosenLevel, game as server, inTurn, request, stopWork, tabGame, tabOpening } from "./server.js";

const TOAST_MILLISECONDS = 6000;
const PAUSE_MILLISECONDS = 800;
let toastTimer;

function tell(text) {
  byId("toast").textContent = /^r\d/.test(text) ? text : text[0].toUpperCase() + text.slice(1);
  byId("toast").togglePopover(true);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => byId("toast").togglePopover(false), TOAST_MILLISECONDS);
}

const attempt = (task) => inTurn(task).catch(({ message }) => tell(message));

class Game {
  state = null;
  player = null;
  /** Marks that are drawn already, though the server has yet to answer. */
  pending = new Set();
  messages = new Messages(this);

  async open(saved) {
    const state = await server.open(saved);
    byId("game").hidden = byId("save").disabled = false;
    byId("title").textContent = state.puzzle.title;
    byId("byline").textContent = byline(state.puzzle);
    document.title = `${state.puzzle.title} · fathom`;
    this.board = new Board(byId("board"), state.puzzle, 250);
    this.hand = new Hand(this.board, this);
    this.walkthrough = null;
    this.show(state);
    this.warmUpAfter(0);
  }

  /** Have the aide work ahead once the player pauses, so that it does not hold up a run of marks. */
  warmUpAfter(milliseconds) {
    clearTimeout(this.pause);
    this.pause = setTimeout(() => inTurn(() => server.ask("warm-up")).catch(() => {}), milliseconds);
  }

  show(state) {
    Object.assign(this, { state, options: null, chosen: null });
    byId("undo").disabled = !state.canUndo;
    byId("redo").disabled = !state.canRedo;
    byId("level").value = state.saved.level;
    byId("count").textContent = state.statements.length;
    fill(byId("statements"), statementList(this, [...state.statements].reverse()));
    this.messages.position(state);
    this.walk(null);
    this.look(this.hand.to);
    this.warmUpAfter(PAUSE_MILLISECONDS);
  }

  /** The board as the player sees it; none while a walkthrough has taken it over. */
  picture() {
    if (this.player) return null;
    const [grid, origins] = [this.state.grid, this.state.origins].map((rows) => rows.map((row) => [...row]));
    for (const { cells, symbol } of this.pending) {
      for (const [row, col] of cells.filter(([r, c]) => origins[r - 1][c - 1] !== "g")) {
        [grid[row - 1][col - 1], origins[row - 1][col - 1]] = [symbol, "m"];
      }
    }
    return { grid, origins };
  }

  draw() {
    if (this.player) return;
    const { puzzle, found } = this.state;
    this.board.draw(this.picture());
    drawFleet(byId("fleet"), puzzle.fleet, found, (length) => this.showHomes(length), this.chosen);
  }

  light(lights) {
    this.lights = lights;
    this.board.light(lights);
  }

  /** Handlers that light the board while an element is pointed at or has the focus. */
  lighting(lights) {
    const [on, off] = [() => lights, () => this.lights].map((which) => () => {
      if (!this.player) this.board.light(which());
    });
    return { onpointerenter: on, onfocus: on, onpointerleave: off, onblur: off };
  }

  say(text, preview) {
    if (preview) this.pending.add(preview);
    this.draw();
    attempt(() => this.send(text, preview));
  }

  async send(text, preview) {
    try {
      this.show(await server.ask("say", { text }).finally(() => this.pending.delete(preview)));
    } finally {
      this.draw();
    }
  }

  /** Do what fills the message card, and bring the card into view on a narrow screen. */
  answer(task) {
    attempt(async () => {
      await task();
      byId("message").scrollIntoView({ block: "nearest" });
    });
  }

  change(action, fields) {
    return attempt(async () => this.show(await server.ask(action, fields)));
  }

  setLevel(level) {
    return this.change("level", { level });
  }

  rewind() {
    attempt(async () => {
      const state = await server.ask("rewind");
      this.show(state);
      tell(`Went back ${counted(state.rewound, "turn")}. Redo goes forward again.`);
    });
  }

  hint() {
    const { messages } = this;
    this.answer(async () => (messages.climb ? messages.climb() : messages.hint(await server.ask("hint"))));
  }

  why() {
    const cell = this.hand.to;
    if (cell) this.answer(async () => this.messages.why(cell, await server.ask("why", { cell: cellName(cell) })));
  }

  another() {
    attempt(async () => this.open(await server.ask("another", { rules: levelForNewGames() })));
  }

  async loadOptions() {
    this.options ??= await server.ask("options");
  }

  look(cell) {
    const draw = () => {
      const at = this.hand.to;
      const pieces = at && this.options?.pieces[(at[0] - 1) * this.board.width + at[1] - 1];
      drawInspector(this.state, at, pieces, () => this.why());
    };
    draw();
    if (!cell || this.options) return;
    attempt(async () => {
      if (this.pending.size === 0) await this.loadOptions();
      draw();
    });
  }

  showHomes(length) {
    attempt(async () => {
      this.chosen = length === this.chosen ? null : length;
      this.draw();
      if (!this.chosen) return this.messages.position(this.state);
      await this.loadOptions();
      const homes = this.options.homes.filter(([a, b]) => b[0] - a[0] + b[1] - a[1] + 1 === length);
      const count = (ships) => ships.filter((k) => k === length).length;
      this.messages.homes(length, homes, count(this.state.puzzle.fleet) - count(this.state.found));
    });
  }

  /** Hand the board over to these frames; with no title, take it back. */
  walk(title, frames) {
    byId("player").hidden = !title;
    document.body.classList.toggle("walking", Boolean(title));
    drawKey(byId("key"), title ? "gmdp" : "gmd");
    this.player = null;
    if (!title) {
      this.draw();
      this.board.light(this.lights);
      return;
    }
    this.hand.move(null, null);
    const show = (frame) => {
      this.board.draw(frame);
      this.board.light(frame);
      drawFleet(byId("fleet"), this.state.puzzle.fleet, frame.found);
    };
    this.player = new Player(byId("player"), title, frames, show, () => this.walk(null));
    this.player.next.focus({ preventScroll: true });
    window.scrollTo(0, 0);
  }

  walkThrough() {
    attempt(async () => {
      const { frames, whole } = this.walkthrough ?? await server.ask("walkthrough");
      if (whole) this.walkthrough = { frames, whole };
      this.walk("Walkthrough", frames);
    });
  }

  save() {
    const name = this.state.puzzle.title.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "");
    const href = URL.createObjectURL(new Blob([JSON.stringify(this.state.saved)], { type: "application/json" }));
    html("a", { href, download: `${name.slice(0, 60) || "game"}.json` }).click();
    setTimeout(() => URL.revokeObjectURL(href), TOAST_MILLISECONDS);
  }

  press(event) {
    if (!this.state || document.querySelector("dialog[open]") || event.target.closest("select")) return;
    if (this.player) return this.player.press(event);
    const key = event.key.toLowerCase();
    // AltGr, which some keyboards need for # and ^, reports itself as Ctrl and Alt together.
    const command = (event.ctrlKey && !event.altKey) || event.metaKey;
    if (key === "z" || key === "y") this.change(key === "y" || event.shiftKey ? "redo" : "undo");
    else if (command || (event.altKey && key.startsWith("arrow"))) return;
    else if (key === "h") this.hint();
    else if (key === "?") this.why();
    else if (!this.hand.press(event)) return;
    event.preventDefault();
  }
}

async function start(game) {
  const { opening, level, bundled } = await request("start");
  if (level) chosenLevel.set(level);
  const chooser = new Chooser(bundled, (saved) => game.open(saved), tell);
  byId("open").onclick = () => chooser.show();
  // A reload keeps the tab's game, unless the server has since been started on another puzzle.
  const isNew = opening && JSON.stringify(opening) !== JSON.stringify(tabOpening.get());
  const saved = isNew ? opening : tabGame.get() ?? opening;
  tabOpening.set(opening);
  try {
    if (saved) await game.open(saved);
  } finally {
    if (!game.state) chooser.show();
  }
}

const game = new Game();
const clicks = {
  undo: () => game.change("undo"),
  redo: () => game.change("redo"),
  hint: () => game.hint(),
  check: () => game.answer(async () => game.messages.verdict(await server.ask("check"))),
  walk: () => game.walkThrough(),
  save: () => game.save(),
  help: () => byId("manual").showModal(),
};
for (const [id, click] of Object.entries(clicks)) byId(id).onclick = click;
byId("level").onchange = ({ target }) => {
  chosenLevel.set(target.value);
  game.setLevel(target.value);
};
document.addEventListener("keydown", (event) => game.press(event));
window.addEventListener("pagehide", () => {
  stopWork();
  server.close();
});
drawPens();
attempt(() => start(game));
