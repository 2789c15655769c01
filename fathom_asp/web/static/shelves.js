// Puzzles and games as cards to pick from.
import { button, byId, counted, fill, html, svg } from "./dom.js";
import { cluesOf } from "./games.js";
import { CELL, PIECES, piece, ruling } from "./marks.js";
import { request } from "./server.js";
import { knownLevels } from "./storage.js";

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

const sizeOf = ({ rows, cols }) => `${rows.length}×${cols.length}`;
export const nameOf = (saved, otherwise) => saved.title ?? saved.id ?? (otherwise || `${sizeOf(saved)} puzzle`);

function dateOf(time) {
  const date = new Date(time);
  return date.toDateString() === new Date().toDateString() ? date.toLocaleTimeString("en-GB", { timeStyle: "short" })
    : date.toLocaleDateString("en-GB", { dateStyle: "medium" });
}

/** The cards whose puzzles have yet to be rated. */
const unrated = new Map();

function levelOf(saved) {
  const level = knownLevels.get()?.[cluesOf(saved)];
  const label = html("span", { class: "level" }, level);
  if (level === undefined) unrated.set(label, saved);
  return label;
}

/** Rate the puzzles on the shelves one by one, until the signal is aborted. */
export async function rateCards(signal) {
  for (const [label, puzzle] of unrated) {
    const clues = cluesOf(puzzle);
    if (label.isConnected && knownLevels.get()?.[clues] === undefined) {
      const { level } = await request("rate", { puzzle }, { quiet: true, signal });
      knownLevels.set({ ...knownLevels.get(), [clues]: level });
    }
    label.textContent = knownLevels.get()?.[clues] ?? "";
    unrated.delete(label);
  }
}

/**
 * An entry is a `saved` game, a `remark` and what `choose`s it. It may have a `number`, the time when
 * it was `touched`, and a way to `remove` it. It shows its level if it is `rated`.
 */
function card({ saved, number, remark = number ? `no. ${number}` : counted(saved.fleet.length, "ship"), touched, rated, choose, remove }) {
  return html("div", { class: "entry" },
    html("button", { type: "button", class: "puzzle", onclick: choose }, thumbnail(saved),
      html("span", {}, html("b", {}, nameOf(saved, number && `Puzzle ${number}`)),
        html("small", {}, sizeOf(saved), rated && levelOf(saved)),
        html("small", {}, remark, touched && ` · ${dateOf(touched)}`))),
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
