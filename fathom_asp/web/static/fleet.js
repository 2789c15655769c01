// The fleet, with the ships that are found ticked off.
import { fill, html, svg } from "./dom.js";
import { CELL, SHIP_NAMES } from "./marks.js";

const MOST_PICTURED = 5;
const MOST_CELLS_PICTURED = 25;
const PITCH = 88;
const BEAM = 78;

export const shipName = (length) => SHIP_NAMES[length] ?? `${length}-ship`;

/** A ship longer than `most` is drawn that long, with its length written on it. */
export function shipPicture(length, found, most = Object.keys(SHIP_NAMES).length) {
  const drawn = Math.min(length, most);
  const width = (drawn - 1) * PITCH + CELL;
  const picture = svg("svg", { class: found ? "found" : "missing", viewBox: `0 0 ${width} ${CELL}` },
    svg("rect", { x: 11, y: 11, width: width - 22, height: BEAM, rx: BEAM / 2 }),
    svg("path", { class: "bulkheads", d: Array.from({ length: drawn - 1 }, (_, n) => `M${(n + 1) * PITCH + 6} 11v${BEAM}`).join("") }),
    !found && length > most && svg("text", { x: width / 2, y: 76 }, String(length)),
    found && svg("path", { class: "tick", d: `M${width / 2 - 24} 52l17 18l32 -40` }));
  picture.style.width = `${width / CELL}em`;
  return picture;
}

/** With `choose`, each length is a button, and the length `chosen` is pressed. */
export function drawFleet(element, fleet, found, choose, chosen) {
  const numerous = fleet.reduce((cells, length) => cells + length) > MOST_CELLS_PICTURED;
  element.classList.toggle("numerous", numerous);
  fill(element, [...new Set(fleet)].map((length) => {
    const [all, done] = [fleet, found].map((ships) => ships.filter((k) => k === length).length);
    const counts = all > MOST_PICTURED || done > all || numerous;
    const content = counts
      ? [shipPicture(length, done === all, numerous ? 3 : undefined), html("span", { "data-count": `${done}/${all}` })]
      : Array.from({ length: all }, (_, n) => shipPicture(length, n < done));
    const label = `${shipName(length)}: ${done} of ${all} found, length ${length}`;
    const shared = { class: done > all ? "ships surplus" : "ships", title: label, "aria-label": label };
    return choose
      ? html("button", { ...shared, "aria-pressed": String(length === chosen), onclick: () => choose(length) }, content)
      : html("span", { ...shared, role: "img" }, content);
  }));
}
