// The card that tells what one cell is, or could still be.
import { actions, berthName, button, cellName, html, paragraph } from "./dom.js";
import { shipName } from "./fleet.js";
import { ORIGINS, pieceName, sample } from "./marks.js";
import { cellsBetween } from "./pens.js";

const ORIGIN_WORDS = { ...ORIGINS, m: "yours", s: "in pencil", p: "follows in pencil" };

function choices(pieces) {
  if (pieces.length === 0) return paragraph("Nothing fits here.");
  const lengths = [...new Set(pieces.map(([, length]) => length))];
  return html("div", { class: "choices" }, lengths.map((length) => {
    const symbols = pieces.filter(([, k]) => k === length).map(([symbol]) => symbol);
    const name = length === 0 ? "water" : shipName(length);
    const label = length > 1 ? `${name}: ${symbols.map(pieceName).join(", ")}` : name;
    return html("span", { title: label, "aria-label": label }, symbols.map((s) => sample(s, "d")), name);
  }));
}

/** `options` may still be on their way. */
export function cellDetails(game, state, cursor, options) {
  if (!cursor) {
    return paragraph("Look at a cell to see what it could still be, or along several to ask why no ship lies there. "
      + "Pick a ship of the fleet to see where it can go.",
      { class: "quiet" });
  }
  const cell = cursor.to;
  const span = cellsBetween(cursor.from, cell);
  const isBerth = cursor.from.some((place, axis) => place === cell[axis]) && state.puzzle.fleet.includes(span.length);
  const whyNot = isBerth && actions(button(`Why not a ${shipName(span.length)} here?`,
    () => game.whyNot([span[0], span.at(-1)]), { class: "small" }));
  if (span.length > 1 && whyNot) return [html("h2", {}, berthName([span[0], span.at(-1)])), whyNot];
  const [row, col] = cell.map((place) => place - 1);
  const [symbol, origin] = [state.grid[row][col], state.origins[row][col]];
  const what = symbol === "." ? "open" : `${pieceName(symbol)}, ${ORIGIN_WORDS[origin]}`;
  const pieces = options?.pieces[row * state.grid[0].length + col];
  return [
    html("div", { class: "heading" },
      html("h2", { "aria-live": "polite" }, cellName(cell), html("small", {}, ` ${what}`)),
      origin !== "g" && button(symbol === "." ? "Prove it" : "Why?", () => game.why(cell), { class: "small" })),
    symbol !== "~" && !state.contradiction && pieces && choices(pieces),
    symbol === "." && whyNot,
  ];
}
