// Draws a board, sized to its element, and lights parts of it.
import { button, fill, html, svg } from "./dom.js";
import { keyEntries } from "./key.js";
import { ASIDE, CELL, berthMark, box, candidates, ghost, ground, isShip, joinOf, kindOf, outline, ruling, square } from "./marks.js";

const PIXELS = { least: 6, readable: 11, legible: 16, small: 26, zoomed: 36, most: 76 };
const MOST_BERTHS_TRACED = 12;
const MARGINS = 1.7; // In cells: the line numbers and the tallies together.

const plainTally = (value) => html("b", {}, String(value ?? "?"));

export class Board {
  /** `tally` makes what stands beside a line. The caller finds places for `zoom` and `key`. */
  constructor(element, puzzle, tally = plainTally) {
    Object.assign(this, { element, puzzle, zoomed: null, key: html("div", { class: "key" }) });
    [this.height, this.width] = [puzzle.rows.length, puzzle.cols.length];
    const [across, down] = [this.width * CELL, this.height * CELL];
    this.grounds = puzzle.rows.map((_, r) => puzzle.cols.map((_, c) => ground({ x: c * CELL, y: r * CELL })));
    this.squares = puzzle.rows.map((_, r) => puzzle.cols.map((_, c) =>
      svg("g", { transform: `translate(${c * CELL} ${r * CELL})`, "data-cell": `r${r + 1}c${c + 1}` })));
    [this.glow, this.lights, this.cursor] = [svg("g", { class: "glow" }), svg("g"), svg("g")];
    this.sea = svg("svg", { class: "sea", viewBox: `0 0 ${across} ${down}` },
      this.grounds, this.glow, ruling(puzzle), this.squares,
      svg("rect", { class: "frame", width: across, height: down }),
      this.lights, this.cursor);
    const band = (kind, items) => html("div", { class: `band ${kind}` }, items);
    const numbers = (values) => values.map((_, n) => html("span", {}, String(n + 1)));
    const tallies = (axis, values) => values.map((value, n) =>
      html("span", { class: "tally", "data-line": `${axis} ${n + 1}` }, tally(value, `${axis} ${n + 1}`)));
    this.numbers = { rows: numbers(puzzle.rows), cols: numbers(puzzle.cols) };
    this.tallies = { rows: tallies("row", puzzle.rows), cols: tallies("column", puzzle.cols) };
    this.sheet = html("div", { class: "sheet" }, this.sea,
      band("top", this.numbers.cols), band("left", this.numbers.rows),
      band("right", this.tallies.rows), band("bottom", this.tallies.cols),
      ["nw", "ne", "sw", "se"].map((corner) => band(corner)));
    this.zoom = button("", () => { this.zoomed = !this.scrolls; this.fit(); }, { class: "zoom small" });
    element.style.aspectRatio = `${this.width + MARGINS} / ${this.height + MARGINS}`;
    element.style.setProperty("--tallest", `${(this.height + MARGINS) * PIXELS.most}px`);
    fill(element, this.sheet);
    this.fit();
    const sizes = new ResizeObserver(() => (this.sheet.isConnected ? this.fit() : sizes.disconnect()));
    sizes.observe(element);
  }

  fit() {
    const { clientWidth, clientHeight } = this.element;
    const across = clientWidth / (this.width + MARGINS);
    const fitting = Math.floor(Math.min(across, (clientHeight + 1) / (this.height + MARGINS), PIXELS.most));
    const small = fitting < PIXELS.small;
    // A sentence may take some of the height, and the cells that it names must stay in view.
    this.scrolls = small && (this.zoomed ?? (fitting > 0 && (across < PIXELS.legible || fitting < PIXELS.readable)));
    const side = this.scrolls ? PIXELS.zoomed : Math.max(fitting, PIXELS.least);
    const sizes = { cell: `${side}px`, rows: this.height, cols: this.width };
    for (const [name, value] of Object.entries(sizes)) this.sheet.style.setProperty(`--${name}`, value);
    this.sheet.classList.toggle("scrolls", side > fitting);
    this.sheet.classList.toggle("tiny", side < PIXELS.legible);
    this.zoom.hidden = !small;
    this.zoom.textContent = this.scrolls ? "Fit" : "Zoom in";
  }

  /**
   * Show a picture: a `grid` of symbols, and for each cell a letter in `origins`, perhaps its
   * trial's digit in `depths`, and perhaps the symbols that it could be in `possible`. The
   * symbols of `aside` are drawn faintly where the grid has none.
   */
  draw({ grid, origins, depths, possible, aside }, clues = this.puzzle) {
    this.grid = grid;
    this.squares.forEach((row, r) => row.forEach((group, c) => {
      const faint = grid[r][c] === "." && (aside?.[r][c] ?? ".") !== ".";
      const [symbol, origin] = faint ? [aside[r][c], ASIDE] : [grid[r][c], origins[r][c]];
      const depth = Number(depths?.[r][c]) || 0;
      const could = (symbol === "." && possible?.[r * this.width + c]) || "";
      const join = joinOf(grid, r, c);
      const shown = [symbol, origin, depth, could, join].join();
      if (group.shown === shown) return;
      group.shown = shown;
      group.setAttribute("class", `square ${kindOf(symbol, origin)}`);
      this.grounds[r][c].setAttribute("class", `ground ${kindOf(symbol, origin)}`);
      fill(group, square(symbol, origin, depth, join), could && candidates(could));
    }));
    const lines = {
      rows: grid.map((row) => [...row]),
      cols: clues.cols.map((_, c) => grid.map((row) => row[c])),
    };
    for (const axis of ["rows", "cols"]) {
      this.tallies[axis].forEach((label, n) => {
        const [tally, line] = [clues[axis][n], lines[axis][n]];
        const ships = line.filter(isShip).length;
        const room = line.filter((symbol) => symbol !== "~").length;
        label.dataset.state = tally === null ? "hidden"
          : ships > tally || room < tally ? "broken" : ships === tally ? "met" : "open";
        label.title = `${label.dataset.line}: ${ships} of ${tally ?? "a hidden number"}`;
      });
    }
  }

  /** Light `evidence` and `tallies`, outline new `ship` and `water`, cross out `struck` berths, ring `blamed` cells and `doubts`. */
  light({ evidence = {}, tallies = evidence, ship = [], water = [], struck = [], blamed = [], doubts = {}, kind } = {}) {
    const { cells = [], rows = [], cols = [], berths = [] } = evidence;
    this.sheet.classList.toggle("alarmed", kind === "contradiction");
    fill(this.glow,
      rows.map((row) => box("evidence", [row, 1], [row, this.width])),
      cols.map((col) => box("evidence", [1, col], [this.height, col])),
      cells.map((cell) => box("evidence", cell)),
      berths.map((berth) => box("evidence", ...berth)));
    // A lone berth needs no line, and a crowd of lines would hide the board.
    const distinct = berths.length > 1 && berths.length <= MOST_BERTHS_TRACED;
    const crossed = new Set(struck.map(String));
    const open = ([row, col]) => this.grid[row - 1][col - 1] === ".";
    fill(this.lights,
      distinct && berths.filter((b) => !crossed.has(String(b))).map((b) => berthMark("berth", b)),
      struck.map((berth) => berthMark("struck", berth)),
      water.filter(open).map((cell) => ghost("~", cell)), ship.filter(open).map((cell) => ghost("*", cell)),
      outline("fresh new-water", water), outline("fresh new-ship", ship),
      blamed.map((cell) => box("blamed", cell, cell, 3, 20)),
      doubts.cells?.map((cell) => box("doubtful", cell, cell, 5, 20)));
    for (const axis of ["rows", "cols"]) {
      this.tallies[axis].forEach((label, n) => {
        label.classList.toggle("lit", tallies[axis]?.includes(n + 1) ?? false);
        label.classList.toggle("doubtful", doubts[axis]?.includes(n + 1) ?? false);
      });
    }
    fill(this.key, keyEntries(this.sheet));
    const [first] = [...blamed, ...ship, ...water, ...cells, ...berths.flat()];
    if (kind) this.reveal(first ?? [rows[0], cols[0]]);
  }

  /** Frame the range between two cells; with none, take the frame away. */
  select({ from, to } = {}) {
    fill(this.cursor, from && box("cursor", from, to, 3, 8));
    this.numbers.rows.forEach((label, n) => label.classList.toggle("here", to?.[0] === n + 1));
    this.numbers.cols.forEach((label, n) => label.classList.toggle("here", to?.[1] === n + 1));
  }

  /** Scroll a zoomed board until a cell, or a line, has `spare` cells in view on each side. */
  reveal([row, col], spare = 1) {
    const { sheet } = this;
    if (!sheet.classList.contains("scrolls")) return;
    const side = this.sea.getBoundingClientRect().width / this.width;
    const within = (now, place, span) =>
      place ? Math.max(Math.min(now, (place - 1 - spare) * side), (place + MARGINS + spare) * side - span) : now;
    sheet.scrollTo(within(sheet.scrollLeft, col, sheet.clientWidth), within(sheet.scrollTop, row, sheet.clientHeight));
  }

  /** The part of the screen in which cells show, which the numbers hem in on a zoomed board. */
  get window() {
    const edge = (side, other) => this.sheet.querySelector(`.band.${side}`).getBoundingClientRect()[other];
    return { left: edge("left", "right"), right: edge("right", "left"), top: edge("top", "bottom"), bottom: edge("bottom", "top") };
  }

  /** The cell in view that is nearest to a pointer. */
  cellAt({ clientX, clientY }) {
    const { left, top, width, height } = this.sea.getBoundingClientRect();
    const place = (share, count) => Math.min(count, Math.max(1, Math.floor(share * count) + 1));
    const view = this.window;
    const [x, y] = [Math.min(Math.max(clientX, view.left + 1), view.right - 1), Math.min(Math.max(clientY, view.top + 1), view.bottom - 1)];
    return [place((y - top) / height, this.height), place((x - left) / width, this.width)];
  }
}
