// The dialog that finds a puzzle: kept, bundled, pasted, from a file, or newly made.
import { button, byId, fill, html, keepingFocus } from "./dom.js";
import * as games from "./games.js";
import { pieceName, sample } from "./marks.js";
import { tell } from "./notices.js";
import { busyWith, request, wasStopped } from "./server.js";
import { drawShelf, nameOf, rateCards } from "./shelves.js";
import { levelForNewGames } from "./storage.js";

const DOUBLE_CLICK = { milliseconds: 600, pixels: 12 };

const isBegun = (record) => record.saved.turns.length > 0 || games.waitingMoves(record).length > 0;

function progress(record) {
  if (record.solved) return "solved";
  if (!isBegun(record)) return "not begun";
  const marks = (record.saved.marks ?? []).join("").replaceAll(".", "").length;
  return `${record.percent ?? Math.floor((100 * marks) / record.saved.grid.join("").length)}% filled`;
}

/** A card's dialog closes at the first click of a double click. Let the second fall on nothing. */
function swallowSecondClicks(dialog) {
  let [first, swallowing] = [null, false];
  const listen = (event) => {
    if (event.type === "pointerdown") {
      const inside = dialog.contains(event.target);
      swallowing = !inside && first?.timeStamp > event.timeStamp - DOUBLE_CLICK.milliseconds
        && Math.hypot(event.x - first.x, event.y - first.y) < DOUBLE_CLICK.pixels;
      if (!swallowing) first = inside ? event : null;
    }
    if (swallowing && (event.type !== "click" || event.detail > 0)) event.stopPropagation();
  };
  for (const type of ["pointerdown", "click"]) window.addEventListener(type, listen, true);
}

export class Chooser {
  constructor(bundled, game, editor) {
    Object.assign(this, { bundled, game, editor, dialog: byId("chooser") });
    const submit = (id, action) => byId(id).addEventListener("submit", (event) => {
      event.preventDefault();
      action();
    });
    const pasted = async (use) => {
      if (await this.read(new Blob([byId("text").value]), "pasted text", use)) byId("text").value = "";
    };
    submit("paste", () => pasted());
    byId("paste-edit").onclick = () => pasted(({ saved }) => this.edit(saved));
    byId("enter").onclick = () => this.edit();
    submit("generate", () => this.attempt(() => this.make(async (rules, options) => {
      const side = Number(byId("new-size").value);
      const [level, crux, score, words] = ["level", "crux", "score", "words"].map((n) => byId(`new-${n}`).value.trim() || null);
      return request("generate", { size: [side, side], level, rules, crux, score, max_words: words && Number(words) }, options);
    })));
    const cruxes = [...byId("new-crux").options];
    byId("new-level").onchange = () => {
      const { value, selectedIndex } = byId("new-level");
      fill(byId("new-crux"), cruxes.filter(({ dataset }) => (dataset.level ?? value) === value));
      byId("new-crux").value = "";
      byId("new-score").placeholder = `${25 * selectedIndex}-${25 * selectedIndex + 25}`;
    };
    byId("new-level").onchange();
    byId("browse").onclick = () => byId("file").click();
    byId("file").onchange = ({ target }) => {
      const [file] = target.files;
      if (file) this.read(file, file.name).then(() => { target.value = ""; });
    };
    const receive = (event, { files: [file] }) => {
      if (!file) return;
      event.preventDefault();
      this.show();
      this.read(file, file.name);
    };
    document.addEventListener("dragover", (event) => event.preventDefault());
    document.addEventListener("drop", (event) => receive(event, event.dataTransfer));
    document.addEventListener("paste", (event) => {
      const text = event.clipboardData.getData("text");
      // A spreadsheet copies its cells as a picture too.
      if (!text.trim()) return receive(event, event.clipboardData);
      // A tally's box takes a run of numbers, but not a whole puzzle.
      const inTally = event.target.closest?.(".tally");
      if (inTally ? !/[a-z~]|\. ?\./i.test(text) : event.target.closest?.("input, textarea")) return null;
      this.show();
      byId("text").focus();
      byId("text").select();
      // The paste then replaces what the box holds, in a way that can be undone.
      return setTimeout(() => { byId("text").value ||= text; pasted(); });
    });
    this.dialog.addEventListener("close", () => this.rating?.abort());
    fill(byId("symbols"), html("span", {}, html("kbd", {}, "."), "unknown"),
      [..."~o<>^v#*"].map((symbol) => html("span", {}, html("kbd", {}, symbol), sample(symbol, "g"),
        symbol === "*" ? "any ship piece" : pieceName(symbol))),
      html("span", {}, html("kbd", {}, "?"), "hidden number"));
    swallowSecondClicks(this.dialog);
  }

  show() {
    byId("manual").close();
    this.drawGames();
    fill(byId("deleted"));
    byId("problem").hidden = true;
    if (!this.dialog.open) this.dialog.showModal();
    this.rating?.abort();
    this.rating = new AbortController();
    rateCards(this.rating.signal).catch(() => {});
  }

  drawGames() {
    const records = games.allRecords();
    const bundledClues = new Set(this.bundled.map(games.cluesOf));
    const own = records.filter((record) => isBegun(record) || !bundledClues.has(games.cluesOf(record.saved)));
    const drafts = games.allDrafts().map((draft) => ({
      saved: draft.puzzle, remark: "draft", touched: draft.touched,
      choose: () => { this.dialog.close(); this.editor.resume(draft); }, remove: () => this.remove(draft.id, draft.puzzle),
    }));
    drawShelf("unfinished", "Your games", [...drafts, ...own.map((record) => ({
      saved: record.saved, remark: progress(record), touched: record.touched, rated: true,
      choose: () => this.attempt(() => this.play(record)), remove: () => this.remove(record.id, record.saved),
    }))].sort((a, b) => b.touched - a.touched));
    drawShelf("shelf", "Bundled puzzles", this.bundled.map((saved) => {
      const latest = records.find((record) => games.cluesOf(record.saved) === games.cluesOf(saved));
      const remark = latest && isBegun(latest) ? progress(latest) : undefined;
      return { saved, remark, rated: true, choose: () => this.attempt(() => this.choose(this.anew(saved))) };
    }));
  }

  remove(id, saved) {
    const restore = games.remove(id);
    const undo = button("Undo", () => keepingFocus(() => {
      restore();
      this.show();
    }, () => byId("enter")), { class: "small" });
    this.drawGames();
    fill(byId("deleted"), html("span", {}, `Deleted ${nameOf(saved)}.`), undo);
    undo.focus();
  }

  anew(saved) {
    return { ...saved, level: levelForNewGames() };
  }

  async choose(saved) {
    const record = games.recordFor(saved);
    await this.play(record);
    const continued = isBegun(record) && saved.turns.length === 0;
    if (!continued && record.saved.level !== saved.level) this.game.move("level", { level: saved.level });
  }

  async play(record) {
    await this.game.open(record);
    this.editor.close();
    this.dialog.close();
    byId("board").firstChild.focus({ preventScroll: true });
  }

  edit(saved, scan) {
    this.dialog.close();
    this.editor.open(saved, { scan });
  }

  /** Have a puzzle made. It takes the board only if the player is still waiting for it. A new order replaces the last. */
  async make(generate) {
    this.making?.abort();
    const { signal } = this.making = new AbortController();
    const scene = () => [this.game.moves, this.game.session?.record.id, this.dialog.open, this.editor.isOpen].join();
    const before = scene();
    const saved = await generate(levelForNewGames(), { signal });
    const record = games.add(saved);
    if (scene() === before) await this.play(record);
    else tell(`${nameOf(saved)} is ready, under Puzzles.`);
  }

  /** Read a file or pasted text, and hand the puzzle that is picked from it to `use`. Says whether it could be read. */
  read(blob, name, use = ({ saved }) => this.choose(saved)) {
    const isPicture = /^image\/|pdf$/.test(blob.type);
    const [route, megabytes] = isPicture ? ["scan", 32] : ["read", 2];
    return this.attempt(async () => {
      if (blob.size >= megabytes * 2 ** 20) throw new Error(`${name} is over the page's limit of ${megabytes} MB`);
      const query = new URLSearchParams({ name, fleet: byId("fleet-text").value, level: levelForNewGames() });
      const answer = await request(`${route}?${query}`, blob);
      const found = answer.scans ?? answer.games.map((saved) => ({ saved }));
      // What is read from a picture is always looked over first.
      const pick = isPicture ? ({ saved, ...scan }) => this.edit(saved, scan) : use;
      fill(byId("collection"));
      drawShelf("collection", `Puzzles in ${name}`, found.length === 1 ? []
        : found.map((entry, n) => ({ saved: entry.saved, number: n + 1, choose: () => this.attempt(() => pick(entry)) })));
      if (found.length === 1) await pick(found[0]);
      else byId("collection").scrollIntoView({ block: "nearest" });
      if (answer.notes.length > 0) tell(answer.notes.join("\n"));
      return true;
    });
  }

  attempt(task) {
    byId("problem").hidden = true;
    return busyWith((async () => task())().catch((error) => {
      const { message } = error;
      if (wasStopped(error)) return;
      if (!this.dialog.open) tell(message);
      Object.assign(byId("problem"), { textContent: message, hidden: !this.dialog.open });
      byId("problem").scrollIntoView({ block: "nearest" });
    }));
  }
}
