// The card that tells what one cell is, or could still be.
import { PIECES, originName, sample } from "./board.js";
import { button, byId, cellName, fill, html } from "./dom.js";
import { shipName } from "./fleet.js";

const fullName = (symbol) => PIECES[symbol] + ("<>^v".includes(symbol) ? " end" : "");

function choices(pieces) {
  if (pieces.length === 0) return html("p", {}, "Nothing fits here.");
  const lengths = [...new Set(pieces.map(([, length]) => length))];
  return html("div", { class: "choices" }, lengths.map((length) => {
    const symbols = pieces.filter(([, k]) => k === length).map(([symbol]) => symbol);
    const name = length === 0 ? "water" : shipName(length);
    const label = length > 1 ? `${name}: ${symbols.map(fullName).join(", ")}` : name;
    return html("span", { title: label, "aria-label": label }, symbols.map((s) => sample(s, "d")), name);
  }));
}

/** `pieces` may still be on its way. */
export function drawInspector(state, cell, pieces, why) {
  if (!cell) {
    return fill(byId("cell"), html("p", { class: "quiet" },
      "Look at a cell to see what it could still be. Pick a ship of the fleet to see where it can go."));
  }
  const [symbol, origin] = [state.grid, state.origins].map((rows) => rows[cell[0] - 1][cell[1] - 1]);
  const what = symbol === "." ? "open" : `${fullName(symbol)}, ${originName(origin)}`;
  fill(byId("cell"),
    html("div", { class: "heading" },
      html("h2", { "aria-live": "polite" }, cellName(cell), html("small", {}, ` ${what}`)),
      origin !== "g" && button(symbol === "." ? "Prove it" : "Why?", why, { class: "small" })),
    symbol !== "~" && !state.contradiction && pieces && choices(pieces));
}
