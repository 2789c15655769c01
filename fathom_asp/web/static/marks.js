// How each kind of mark is drawn. A cell is [row, column] from 1, and is CELL units wide.
import { byId, svg } from "./dom.js";

/** The page holds what rendering/look.py says: the outlines of the pieces, and these names. */
export const { cell: CELL, pieces: PIECES, origins: ORIGINS, ships: SHIP_NAMES } = JSON.parse(byId("look").dataset.look);
/** Where each possible piece sits in an open cell, in thirds. Together they sketch a cross of ships. */
const CORNERS = { o: [0, 0], "^": [1, 0], "<": [0, 1], "#": [1, 1], ">": [2, 1], v: [1, 2], "~": [2, 2] };

/** The origin of a cell of the player's board that the one on show does without. */
export const ASIDE = "a";

export const isShip = (symbol) => symbol !== "." && symbol !== "~";
export const pieceName = (symbol) => PIECES[symbol] + ("<>^v".includes(symbol) ? " end" : "");

export const piece = (symbol, attributes = {}) =>
  svg("use", { href: `#piece-${PIECES[symbol]}`, ...attributes });

/** Parts of a hull that points left. Each runs past its cell, which cuts it off with no outline there. */
const HULLS = {
  bow: "M120 11H50A39 39 0 0 0 50 89H120Z",
  waist: "M-20 11H120V89H-20Z",
  taper: "M120 11H50Q47 11 45 14L14 45Q10 50 14 55L45 86Q47 89 50 89H120Z",
};
byId("look").append(...Object.entries(HULLS).map(([name, d]) =>
  svg("symbol", { id: `hull-${name}`, viewBox: "-1 -1 102 102" }, svg("path", { d, fill: "currentColor" }))));

/** Which way the ship in a cell goes on, as the end that it would be; "#" across and "H" down; or "". */
export function joinOf(grid, r, c) {
  const symbol = grid[r][c];
  if (!"*#".includes(symbol)) return "<>^v".includes(symbol) ? symbol : "";
  const [left, right, above, below] = [[0, -1], [0, 1], [-1, 0], [1, 0]].map(([y, x]) => isShip(grid[r + y]?.[c + x] ?? "~"));
  if ((left || right) === (above || below)) return "";
  if (symbol === "#" || (left && right) || (above && below)) return left || right ? "#" : "H";
  return right ? "<" : left ? ">" : below ? "^" : "v";
}

function hull(symbol, join, attributes) {
  const part = "#H".includes(join) ? "waist" : symbol === "*" ? "taper" : "bow";
  const turn = { "^": 90, H: 90, ">": 180, v: 270 }[join] ?? 0;
  return svg("use", { href: `#hull-${part}`, x: -1, y: -1, width: 102, height: 102, transform: `rotate(${turn} 50 50)`, ...attributes });
}

/** One cell's content. Its origin shows in its shape as well as in its colour. */
export function square(symbol, origin, depth = 0, join = "") {
  if (symbol === ".") return [];
  const look = { class: kindOf(symbol, origin) };
  return [
    join ? hull(symbol, join, look) : piece(symbol, look),
    origin === "m" && svg("path", { class: "corner", d: "M0 0H20L0 20Z" }),
    origin === "s" && svg("text", { x: 50, y: 52 }, "?"),
    depth > 1 && svg("text", { class: "depth", x: 84, y: 20 }, String(depth)),
  ];
}

export const candidates = (symbols) => svg("g", { class: "candidates" }, [...symbols].map((symbol) =>
  piece(symbol, { transform: `translate(${CORNERS[symbol].map((third) => 3 + third * 31)}) scale(.32)` })));

/** The lines between the cells of a board. */
export const ruling = ({ rows, cols }) => svg("path", { class: "rules", d: [
  ...cols.map((_, n) => `M${n * CELL} 0V${rows.length * CELL}`),
  ...rows.map((_, n) => `M0 ${n * CELL}H${cols.length * CELL}`),
].join("") });

export const ground = (attributes) => svg("rect", { width: CELL, height: CELL, class: "ground", ...attributes });

export const kindOf = (symbol, origin) =>
  `${origin === ASIDE ? "aside" : ORIGINS[origin] ?? ""} ${symbol === "~" ? "water" : isShip(symbol) ? "ship" : ""}`;

export const icon = (...shapes) =>
  svg("svg", { class: "sample", viewBox: "0 0 100 100", "aria-hidden": true }, shapes);

export const sample = (symbol, origin, depth) => icon(
  ground({ class: `ground ${kindOf(symbol, origin)}` }),
  svg("g", { class: "square" }, square(symbol, origin, depth)));

export function box(kind, [top, left], [bottom, right] = [top, left], inset = 0, radius = 0) {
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
export function outline(kind, cells) {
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

/** What a hint would put in a cell that is still open. */
export const ghost = (symbol, [row, col]) =>
  piece(symbol, { class: `ghost ${PIECES[symbol]}`, x: (col - 1) * CELL, y: (row - 1) * CELL });

/** A line along a berth, with a dot at each end, so that overlapping berths can be told apart. */
export function berthMark(kind, [first, last]) {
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
