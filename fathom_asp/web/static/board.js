// Draws a board. A cell is [row, column] from 1, and is CELL units wide.
import { button, fill, html, svg } from "./dom.js";

const CELL = 100;
const PIXELS = { least: 9, comfortable: 32, most: 76 };
const MOST_BERTHS_TRACED = 12;
const MARGINS = 1.6; // In cells: the line numbers and the tallies together.

export const PIECES = {
  "~": "water", "*": "ship", o: "submarine", "#": "middle",
  "<": "left", ">": "right", "^": "top", v: "bottom",
};
const ORIGINS = { g: "given", m: "marked", d: "derived", p: "pencilled", s: "supposed" };

export const isShip = (symbol) => symbol !== "." && symbol !== "~";
export const originName = (letter) => ORIGINS[letter];

export const piece = (symbol, attributes = {}) =>
  svg("use", { href: `#piece-${PIECES[symbol]}`, ...attributes });

/** One cell's content. Its origin shows in its shape as well as in its colour. */
function square(symbol, origin) {
  if (symbol === ".") return [];
  return [
    piece(symbol),
    origin === "m" && svg("path", { class: "corner", d: "M0 0H26L0 26Z" }),
    origin === "s" && svg("text", { x: 50, y: 52 }, "?"),
  ];
}

const ground = (attributes) => svg("rect", { width: CELL, height: CELL, class: "ground", ...attributes });

const kindOf = (symbol, origin) =>
  `${ORIGINS[origin] ?? ""} ${symbol === "~" ? "water" : isShip(symbol) ? "ship" : ""}`;

export const sample = (symbol, origin) =>
  svg("svg", { class: "sample", viewBox: "0 0 100 100", "aria-hidden": true },
    ground({ class: `ground ${kindOf(symbol, origin)}` }),
    svg("g", { class: `square ${kindOf(symbol, origin)}` }, square(symbol, origin)));

/** The key to these origins, and to the lights. */
export function drawKey(element, origins) {
  const names = { g: "given", m: "yours", d: "derived", p: "supposed" };
  const light = (kind) => svg("svg", { class: "sample", viewBox: "0 0 100 100" },
    box(kind, [1, 1], [1, 1], 5));
  fill(element,
    [...origins].map((o) => html("span", {}, sample("o", o), sample("~", o), names[o])),
    html("span", {}, light("evidence"), "evidence"),
    html("span", {}, light("fresh"), "new"));
}

function box(kind, [top, left], [bottom, right], inset = 0, radius = 0) {
  return svg("rect", {
    class: kind,
    x: (Math.min(left, right) - 1) * CELL + inset,
    y: (Math.min(top, bottom) - 1) * CELL + inset,
    width: (Math.abs(right - left) + 1) * CELL - 2 * inset,
    height: (Math.abs(bottom - top) + 1) * CELL - 2 * inset,
    rx: radius,
  });
}

/** The border round a set of cells. */
function outline(kind, cells) {
  const inside = new Set(cells.map(String));
  const edges = cells.flatMap(([row, col]) => {
    const [x, y] = [(col - 1) * CELL, (row - 1) * CELL];
    return [
      [[row - 1, col], `M${x} ${y}h${CELL}`], [[row + 1, col], `M${x} ${y + CELL}h${CELL}`],
      [[row, col - 1], `M${x} ${y}v${CELL}`], [[row, col + 1], `M${x + CELL} ${y}v${CELL}`],
    ].filter(([beside]) => !inside.has(String(beside))).map(([, edge]) => edge);
  });
  return cells.length > 0 && svg("path", { class: kind, d: edges.join("") });
}

/** A line along a berth, with a dot at each end, so that overlapping berths can be told apart. */
function berthMark(kind, [first, last]) {
  const down = first[0] !== last[0];
  const length = last[0] - first[0] + last[1] - first[1] + 1;
  const lanes = Math.min(length, 5);
  const shift = (((down ? first[0] : first[1]) % lanes) - (lanes - 1) / 2) * 15;
  const point = ([row, col]) =>
    [(col - 0.5) * CELL + (down ? shift : 0), (row - 0.5) * CELL + (down ? 0 : shift)];
  const [[x1, y1], [x2, y2]] = [point(first), point(last)];
  const dot = (cx, cy) => svg("circle", { cx, cy, r: length === 1 ? 15 : 8 });
  const cross = `M${(x1 + x2) / 2 - 20} ${(y1 + y2) / 2 - 20}l40 40m0 -40l-40 40`;
  return svg("g", { class: kind }, svg("line", { x1, y1, x2, y2 }), dot(x1, y1), dot(x2, y2),
    kind === "struck" && svg("path", { d: cross }));
}

export class Board {
  /** `reserved` is the height, in pixels, to leave for whatever else must stay in view. */
  constructor(element, puzzle, reserved) {
    Object.assign(this, { element, puzzle, reserved, zoomed: false });
    [this.height, this.width] = [puzzle.rows.length, puzzle.cols.length];
    const [across, down] = [this.width * CELL, this.height * CELL];
    const rules = [
      ...puzzle.cols.map((_, n) => `M${n * CELL} 0V${down}`),
      ...puzzle.rows.map((_, n) => `M0 ${n * CELL}H${across}`),
    ];
    this.grounds = puzzle.rows.map((_, r) => puzzle.cols.map((_, c) => ground({ x: c * CELL, y: r * CELL })));
    this.squares = puzzle.rows.map((_, r) => puzzle.cols.map((_, c) =>
      svg("g", { transform: `translate(${c * CELL} ${r * CELL})`, "data-cell": `r${r + 1}c${c + 1}` })));
    [this.glow, this.lights, this.cursor] = [svg("g", { class: "glow" }), svg("g"), svg("g")];
    this.sea = svg("svg", { class: "sea", viewBox: `0 0 ${across} ${down}` },
      this.grounds, this.glow,
      svg("path", { class: "rules", d: rules.join("") }),
      this.squares,
      svg("rect", { class: "frame", width: across, height: down }),
      this.lights, this.cursor);
    const band = (kind, items) => html("div", { class: `band ${kind}` }, items);
    const numbers = (tallies) => tallies.map((_, n) => html("span", {}, String(n + 1)));
    const tallies = (axis, values) => values.map((value, n) =>
      html("span", { "data-line": `${axis} ${n + 1}` }, html("b", {}, String(value ?? "?"))));
    this.numbers = { rows: numbers(puzzle.rows), cols: numbers(puzzle.cols) };
    this.tallies = { rows: tallies("row", puzzle.rows), cols: tallies("column", puzzle.cols) };
    this.sheet = html("div", { class: "sheet" }, this.sea,
      band("top", this.numbers.cols), band("left", this.numbers.rows),
      band("right", this.tallies.rows), band("bottom", this.tallies.cols),
      ["nw", "ne", "sw", "se"].map((corner) => band(corner)));
    this.zoom = button("", () => { this.zoomed = !this.zoomed; this.fit(); }, { class: "zoom small" });
    fill(element, this.sheet, this.zoom);
    this.fit();
    window.onresize = () => this.fit();
  }

  fit() {
    // A big board needs the height more than the fleet and the key need to be in view.
    const reserved = this.height > 15 ? this.reserved * 0.65 : this.reserved;
    const room = Math.max(window.innerHeight - reserved, 320);
    const fitting = Math.floor(Math.min(
      this.element.clientWidth / (this.width + MARGINS), room / (this.height + MARGINS), PIXELS.most));
    const small = fitting < PIXELS.comfortable - 6;
    const side = small && this.zoomed ? PIXELS.comfortable : Math.max(fitting, PIXELS.least);
    const sizes = { cell: `${side}px`, rows: this.height, cols: this.width, room: `${room}px` };
    for (const [name, value] of Object.entries(sizes)) this.sheet.style.setProperty(`--${name}`, value);
    this.sheet.classList.toggle("scrolls", side > fitting);
    this.sheet.classList.toggle("tiny", side < 16);
    this.zoom.hidden = !small;
    this.zoom.textContent = this.zoomed ? "Fit the board" : "Zoom in";
  }

  /** Show a picture: `grid` of symbols, and `origins` with a letter for each cell. */
  draw({ grid, origins }) {
    this.squares.forEach((row, r) => row.forEach((group, c) => {
      const [symbol, origin] = [grid[r][c], origins[r][c]];
      if (group.shown === symbol + origin) return;
      group.shown = symbol + origin;
      group.setAttribute("class", `square ${kindOf(symbol, origin)}`);
      this.grounds[r][c].setAttribute("class", `ground ${kindOf(symbol, origin)}`);
      fill(group, square(symbol, origin));
    }));
    const lines = {
      rows: grid.map((row) => [...row]),
      cols: this.puzzle.cols.map((_, c) => grid.map((row) => row[c])),
    };
    for (const axis of ["rows", "cols"]) {
      this.tallies[axis].forEach((label, n) => {
        const [tally, line] = [this.puzzle[axis][n], lines[axis][n]];
        const ships = line.filter(isShip).length;
        const room = line.filter((symbol) => symbol !== "~").length;
        const state = tally === null ? "hidden"
          : ships > tally || room < tally ? "broken" : ships === tally ? "met" : "open";
        label.dataset.state = state;
        label.title = `${label.dataset.line}: ${ships} of ${tally ?? "a hidden number"}`;
      });
    }
  }

  /** Light `evidence`, outline the `fresh` cells, cross out `struck` berths and ring `blamed` cells. */
  light({ evidence = {}, fresh = [], struck = [], blamed = [], kind } = {}) {
    const { cells = [], rows = [], cols = [], berths = [] } = evidence;
    this.sheet.classList.toggle("alarmed", kind === "contradiction");
    fill(this.glow,
      rows.map((row) => box("evidence", [row, 1], [row, this.width])),
      cols.map((col) => box("evidence", [1, col], [this.height, col])),
      cells.map((cell) => box("evidence", cell, cell)),
      berths.map((berth) => box("evidence", ...berth)));
    // A lone berth needs no line, and a crowd of lines would hide the board.
    const distinct = berths.length > 1 && berths.length <= MOST_BERTHS_TRACED;
    const crossed = new Set(struck.map(String));
    fill(this.lights,
      distinct && berths.filter((b) => !crossed.has(String(b))).map((b) => berthMark("berth", b)),
      struck.map((berth) => berthMark("struck", berth)),
      outline("fresh", fresh),
      blamed.map((cell) => box("blamed", cell, cell, 3, 20)));
    for (const [axis, lit] of Object.entries({ rows, cols })) {
      this.tallies[axis].forEach((label, n) => label.classList.toggle("lit", lit.includes(n + 1)));
    }
    const [first] = [...blamed, ...fresh, ...cells, ...berths.flat()];
    if (kind) this.reveal(first ?? [rows[0], cols[0]]);
  }

  /** Frame the range between two cells; with none, take the frame away. */
  select(from, to) {
    fill(this.cursor, from && box("cursor", from, to, 3, 8));
    this.numbers.rows.forEach((label, n) => label.classList.toggle("here", to?.[0] === n + 1));
    this.numbers.cols.forEach((label, n) => label.classList.toggle("here", to?.[1] === n + 1));
  }

  /** Scroll a zoomed board to a cell, or to a line if only one of the two is given. */
  reveal([row, col]) {
    const { sheet } = this;
    if (!sheet.classList.contains("scrolls")) return;
    const side = this.sea.clientWidth / this.width;
    const within = (now, place, span) =>
      place ? Math.max(Math.min(now, (place - 2) * side), (place + 3) * side - span) : now;
    sheet.scrollTo(within(sheet.scrollLeft, col, sheet.clientWidth), within(sheet.scrollTop, row, sheet.clientHeight));
  }

  /** The cell nearest to a pointer. */
  cellAt({ clientX, clientY }) {
    const { left, top, width, height } = this.sea.getBoundingClientRect();
    const place = (share, count) => Math.min(count, Math.max(1, Math.floor(share * count) + 1));
    return [place((clientY - top) / height, this.height), place((clientX - left) / width, this.width)];
  }
}
