// The dialog that finds a puzzle: bundled, pasted, from a file, or newly made.
import { PIECES, piece } from "./board.js";
import { byId, counted, fill, html, svg } from "./dom.js";
import { chosenLevel, inTurn, request, unfinishedGames } from "./server.js";

const MAX_BYTES = 2 * 1024 * 1024;

export const levelForNewGames = () => chosenLevel.get() ?? "basic";

function thumbnail({ grid, marks = [] }) {
  const [across, down] = [grid[0].length * 100, grid.length * 100];
  const rules = [
    ...[...grid[0]].map((_, n) => `M${n * 100} 0V${down}`),
    ...grid.map((_, n) => `M0 ${n * 100}H${across}`),
  ];
  return svg("svg", { viewBox: `0 0 ${across} ${down}`, "aria-hidden": true },
    svg("rect", { width: across, height: down }), svg("path", { d: rules.join("") }),
    [grid, marks].map((rows) => rows.map((row, r) => [...row].map((symbol, c) =>
      symbol in PIECES && piece(symbol, { x: c * 100, y: r * 100 })))));
}

export class Chooser {
  /** `play` opens a saved game, and `tell` shows a note. */
  constructor(bundled, play, tell) {
    Object.assign(this, { bundled, play, tell, dialog: byId("chooser") });
    const submit = (id, action) => byId(id).addEventListener("submit", (event) => {
      event.preventDefault();
      action();
    });
    submit("paste", () => this.read(new Blob([byId("text").value]), "pasted text"));
    submit("generate", () => this.attempt(async () => {
      const side = Number(byId("new-size").value);
      const wish = { size: [side, side], level: byId("new-level").value, rules: levelForNewGames() };
      await this.choose(await request("generate", wish));
    }));
    byId("browse").onclick = () => byId("file").click();
    byId("file").onchange = ({ target }) => {
      const [file] = target.files;
      if (file) this.read(file, file.name).then(() => { target.value = ""; });
    };
    document.addEventListener("dragover", (event) => event.preventDefault());
    document.addEventListener("drop", (event) => {
      const [file] = event.dataTransfer.files;
      if (!file) return;
      event.preventDefault();
      this.show();
      this.read(file, file.name);
    });
  }

  show() {
    fill(byId("unfinished"), unfinishedGames.get()?.map((saved, n) => this.card(saved, n, "Continue")));
    fill(byId("shelf"),
      this.bundled.map((saved, n) => this.card({ ...saved, level: levelForNewGames() }, n)));
    byId("problem").hidden = true;
    if (!this.dialog.open) this.dialog.showModal();
  }

  card(saved, index, remark) {
    const size = `${saved.rows.length}×${saved.cols.length}`;
    return html("button", { class: "puzzle", onclick: () => this.attempt(() => this.choose(saved)) },
      thumbnail(saved),
      html("span", {}, html("b", {}, saved.title ?? saved.id ?? `Puzzle ${index + 1}`),
        html("small", {}, remark ?? `${size} · ${counted(saved.fleet.length, "ship")}`)));
  }

  async choose(saved) {
    await this.play(saved);
    this.dialog.close();
    byId("paste").reset();
    document.querySelector(".sheet").focus({ preventScroll: true });
  }

  read(blob, name) {
    return this.attempt(async () => {
      if (blob.size >= MAX_BYTES) throw new Error(`${name} is over the page's limit of 2 MB`);
      const query = new URLSearchParams({ name, fleet: byId("fleet-text").value, level: levelForNewGames() });
      const { games, notes } = await request(`read?${query}`, blob);
      fill(byId("collection"), games.length > 1 && games.map((saved, n) => this.card(saved, n)));
      if (games.length === 1) await this.choose(games[0]);
      else byId("collection").scrollIntoView({ block: "nearest" });
      if (notes.length > 0) this.tell(notes.join("\n"));
    });
  }

  attempt(task) {
    byId("problem").hidden = true;
    return inTurn(task).catch(({ message }) => {
      Object.assign(byId("problem"), { textContent: message, hidden: false });
      byId("problem").scrollIntoView({ block: "nearest" });
    });
  }
}
