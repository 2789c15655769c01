// Puzzles and games as cards to pick from.
import { button, byId, counted, fill, html, svg } from "./dom.js";
import { CELL, PIECES, piece, ruling } from "./marks.js";

/** A shelf with more cards than this can be searched. */
const FEW = 12;
const MOST_SHOWN = 60;

function thumbnail(saved) {
  const { grid, marks = [] } = saved;
  const [across, down] = [grid[0].length * CELL, grid.length * CELL];
  return svg("svg", { viewBox: `0 0 ${across} ${down}`, "aria-hidden": true },
    svg("rect", { width: across, height: down }), ruling(saved),
    [grid, marks].map((rows) => rows.map((row, r) => [...row].map((symbol, c) =>
      symbol in PIECES && piece(symbol, { x: c * CELL, y: r * CELL })))));
}

export const nameOf = (saved, otherwise = "Untitled") => saved.title ?? saved.id ?? otherwise;
const sizeOf = ({ rows, cols }) => `${rows.length}×${cols.length}`;

/** An entry is a `saved` game, a `remark`, what `choose`s it, and perhaps a `number` and a way to `remove` it. */
function card({ saved, number, remark = number ? `no. ${number}` : counted(saved.fleet.length, "ship"), choose, remove }) {
  return html("div", { class: "entry" },
    html("button", { type: "button", class: "puzzle", onclick: choose }, thumbnail(saved),
      html("span", {}, html("b", {}, nameOf(saved, number && `Puzzle ${number}`)),
        html("small", {}, `${sizeOf(saved)} · ${remark}`))),
    remove && button("×", remove, { class: "remove", title: "Delete", "aria-label": `Delete ${nameOf(saved)}` }));
}

function matches({ saved, number }, words) {
  const text = [nameOf(saved), saved.id, saved.author, sizeOf(saved).replace("×", "x")].join(" ").toLowerCase();
  return words.every((word) => word === String(number) || text.includes(word));
}

/** Fill the element `id` with a heading that counts the entries, a search if they are many, and their cards. */
export function drawShelf(id, heading, entries) {
  const [cards, count] = [html("div", { class: "shelf" }), html("small")];
  const search = html("input", {
    type: "search", placeholder: "Name, number or size", "aria-label": `Search ${heading}`,
    value: byId(id).querySelector("input")?.value, hidden: entries.length <= FEW && "", oninput: () => list(),
  });
  function list(most = MOST_SHOWN) {
    const words = search.hidden ? [] : search.value.toLowerCase().replaceAll("×", "x").split(/\s+/).filter(Boolean);
    const exact = ({ number }) => Number(words.includes(String(number)));
    const found = entries.filter((entry) => matches(entry, words)).sort((a, b) => exact(b) - exact(a));
    count.textContent = words.length > 0 ? `${found.length} of ${entries.length}` : String(entries.length);
    fill(cards, found.slice(0, most).map(card),
      found.length > most && button(`Show all ${found.length}`, () => list(Infinity)));
  }
  list();
  byId(id).hidden = entries.length === 0;
  fill(byId(id), html("div", { class: "heading" }, html("h3", {}, heading, " ", count), search), cards);
}
