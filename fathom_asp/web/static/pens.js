// The pens, and what a stroke of one says about the board.
import { cellName, html, svg } from "./dom.js";
import { PIECES, icon, isShip, piece, pieceName } from "./marks.js";

export const [WHOLE, ERASE, LOOK, SWAP] = ["whole", ".", "look", "swap"];
export const SHAPES = [..."o<>^v#"];

const line = (d) => svg("path", { class: "stroke", d });
const NAMED = {
  "*": () => ["Ship", piece("*")],
  "~": () => ["Water", piece("~")],
  [WHOLE]: () => ["Whole ship", svg("g", { transform: "translate(0 24) scale(.53)" }, piece("<"), piece(">", { x: 88 }))],
  [ERASE]: () => ["Erase", line("M28 28L72 72M72 28L28 72")],
  [SWAP]: () => ["Given or yours", line("M20 36H78L62 20M80 64H22L38 80")],
  [LOOK]: () => ["Look", line("M62 62L82 82M68 44a24 24 0 1 1 -48 0a24 24 0 1 1 48 0")],
};

export function penButtons(pens, choose) {
  return html("div", { class: "segments" }, pens.map((pen) => {
    const [name, shape] = NAMED[pen]?.() ?? [pieceName(pen), piece(pen)];
    return html("button", { type: "button", "aria-label": name, title: name, value: pen, onclick: () => choose(pen) },
      icon(shape), pen in NAMED && html("span", {}, name));
  }));
}

export function cellsBetween([top, left], [bottom, right]) {
  const span = (a, b) => Array.from({ length: Math.abs(a - b) + 1 }, (_, n) => Math.min(a, b) + n);
  return span(top, bottom).flatMap((row) => span(left, right).map((col) => [row, col]));
}

/** What a stroke over these cells means: `marks` to make, a `remark` on why there are none, or neither. */
export function meaningOf(pen, cells, { grid, origins, depths, trials, statements }) {
  const at = (rows, [row, col]) => rows[row - 1][col - 1];
  const isShapedGiven = (cell) => at(origins, cell) === "g" && statements.some((said) => String(said.cells) === String(cell));
  // In a trial, only its own pencil marks can be changed.
  const own = (cell) => ("ms".includes(at(origins, cell)) || isShapedGiven(cell)) && (Number(at(depths, cell)) || 0) === trials;
  const marks = (symbol, chosen) => (chosen.length > 0 ? { marks: { symbol, cells: chosen } } : {});
  const [first] = cells;
  if (pen === LOOK) return {};
  if (pen === ERASE) {
    if (cells.some(own)) return marks(ERASE, cells.filter(own));
    const filled = cells.find((cell) => at(grid, cell) !== ".");
    const why = filled && ({ g: "is given. Edit changes the puzzle", m: "is in ink. End the trial to erase it",
      s: "belongs to an outer trial" }[at(origins, filled)]
      ?? "is no mark of yours: it follows from the others or from the clues. Why? tells from which");
    return filled ? { remark: `${cellName(filled)} ${why}.` } : {};
  }
  // The same mark again erases the player's own, and only asks about any other.
  const same = (cell) => at(grid, cell) === pen || (pen === "*" && isShip(at(grid, cell)));
  if (cells.every(same)) return marks(ERASE, cells.filter(own));
  if (cells.length > 1) {
    const open = "~*".includes(pen) ? cells.filter((cell) => at(grid, cell) === ".") : cells;
    return open.length > 0 ? marks(pen, open) : { remark: "Ship and Water mark only the open cells of a range, and this has none." };
  }
  return at(origins, first) === "g" && at(grid, first) !== "*" ? {} : marks(pen, cells);
}

/** How marks look until the server has answered. */
export const previewOf = ({ symbol, cells }) => ({ cells, symbol: symbol in PIECES || symbol === ERASE ? symbol : "*" });
