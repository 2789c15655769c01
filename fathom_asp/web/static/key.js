// The key to the board.
import { html, svg } from "./dom.js";
import { ASIDE, berthMark, box, candidates, icon, sample } from "./marks.js";

const HERE = [1, 1];
const both = (origin) => [sample("o", origin), sample("~", origin)];
const berth = (kind) => icon(svg("g", { transform: "translate(0 25) scale(.5)" }, berthMark(kind, [HERE, [1, 2]])));
const tally = (state) => html("span", { class: "tally", "data-state": state }, html("b", {}, "2"));

/** What finds each on a board, its name, and its picture. What needs explaining most comes first. */
const ENTRIES = [
  [".blamed", "at fault", () => icon(box("blamed", HERE, HERE, 8, 20))],
  [".alarmed .evidence", "contradiction", () => icon(svg("g", { class: "alarmed" }, box("evidence", HERE)))],
  [":scope:not(.alarmed) .evidence", "evidence", () => icon(box("evidence", HERE))],
  [".struck", "ruled out", () => berth("struck")],
  [".berth", "place for a ship", () => berth("berth")],
  [".supposed", "supposed", () => both("s")],
  [".pencilled", "follows in pencil", () => both("p")],
  [".depth", "inner trial", () => sample("o", "p", 2)],
  [".aside", "not needed here", () => both(ASIDE)],
  [".new-ship", "new ship", () => icon(box("fresh new-ship", HERE, HERE, 8))],
  [".new-water", "new water", () => icon(box("fresh new-water", HERE, HERE, 8))],
  [".candidates", "could be", () => icon(candidates("o^<#>v~"))],
  ["[data-state=broken]", "broken", () => tally("broken")],
  [".given", "given", () => both("g")],
  [".marked", "yours", () => both("m")],
  [".derived", "filled in", () => both("d")],
  ["[href$='piece-ship'], [href$=taper]", "shape unknown", () => sample("*", "d")],
  ["[data-state=met]", "met", () => tally("met")],
];
const MOST_SHOWN = 5;

/** The few entries that a drawn board needs; with no board, all. */
export function keyEntries(sheet) {
  const wanted = sheet ? ENTRIES.filter(([selector]) => sheet.querySelector(selector)).slice(0, MOST_SHOWN) : ENTRIES;
  return wanted.map(([, name, picture]) => html("span", {}, picture(), name));
}
