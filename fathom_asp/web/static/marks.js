// How each kind of mark is drawn. A cell is [row, column] from 1, and is CELL units wide.
import { byId, html, svg } from "./dom.js";

/** The page holds what rendering/look.py says: the outlines of the pieces, and these names. */
export const { cell: CELL, pieces: PIECES, origins: ORIGINS, ships: SHIP_NAMES } = JSON.parse(byId("look").dataset.look);
/** Where each possible piece sits in an open cell, in thirds. Together they sketch a cross of ships. */
const CORNERS = { o: [0, 0], "^": [1, 0], "<": [0, 1], "#": [1, 1], ">": [2, 1], v: [1, 2], "~": [2, 2] };

export const isShip = (symbol) => symbol !== "." && symbol !== "~";
export const pieceName = (symbol) => PIECES[symbol] + ("<>^v".includes(symbol) ? " end" : "");

export const piece = (symbol, attributes = {}) =>
  svg("use", { href: `#piece-${PIECES[symbol]}`, ...attributes });

/** One cell's content. Its origin shows in its shape as well as in its colour. */
export function square(symbol, origin, depth = 0) {
  if (symbol === ".") return [];
  return [
    piece(symbol, { class: kindOf(symbol, origin) }),
    origin === "m" && svg("path", { class: "corner", d: "M0 0H26L0 26Z" }),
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
  `${ORIGINS[origin] ?? ""} ${symbol === "~" ? "water" : isShip(symbol) ? "ship" : ""}`;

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

/** The key to the board. A walkthrough has no marks of a player's. */
export function keyEntries(playing) {
  const here = [1, 1];
  const both = (origin) => [sample("o", origin), sample("~", origin)];
  const berth = (kind) => icon(svg("g", { transform: "translate(0 25) scale(.5)" }, berthMark(kind, [here, [1, 2]])));
  const tally = (state) => html("span", { class: "tally", "data-state": state }, html("b", {}, "2"));
  const entries = [
    [both("g"), "given"],
    playing && [both("m"), "yours"],
    [both("d"), "derived"],
    [sample("*", "d"), "shape unknown"],
    [both("s"), playing ? "in pencil" : "supposed"],
    [both("p"), "follows from that"],
    playing && [sample("o", "p", 2), "inner trial"],
    playing && [icon(candidates("o^<#>v~")), "could be"],
    [icon(box("evidence", here)), "evidence"],
    [icon(box("fresh new-ship", here, here, 8)), "new ship"],
    [icon(box("fresh new-water", here, here, 8)), "new water"],
    [berth("berth"), "place for a ship"],
    [berth("struck"), "ruled out"],
    [icon(svg("g", { class: "alarmed" }, box("evidence", here))), "contradiction"],
    playing && [icon(box("blamed", here, here, 8, 20)), "at fault"],
    [tally("met"), "met"],
    [tally("broken"), "broken"],
  ];
  return entries.filter(Boolean).map(([picture, name]) => html("span", {}, picture, name));
}
