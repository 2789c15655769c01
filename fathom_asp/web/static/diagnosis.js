// Finds out whether a puzzle is sound, and shows what is wrong and how to mend it.
import { button, counted, html, paragraph, sentence } from "./dom.js";
import { request } from "./server.js";

export const VERDICTS = {
  unique: "Exactly one solution", none: "No solution", multiple: "Several solutions",
  timeout: "Too hard to count its solutions quickly",
};

export const isFaulty = (diagnosis) => ["none", "multiple"].includes(diagnosis?.status);

/** Report the count of solutions, and then, if that is `wanted` for it, the advice. */
export async function diagnose(puzzle, signal, report, wanted = isFaulty) {
  const ask = (action) => request(`editor/${action}`, { puzzle }, { quiet: true, signal });
  let count = { status: "timeout" };
  try {
    count = await ask("count");
    report({ ...count, searching: wanted(count) });
    if (wanted(count)) report({ ...await ask("mend"), status: count.status });
  } catch (error) {
    if (!signal.aborted) report({ ...count, error: error.message });
  }
}

/** The clashing clues, or the cells in which two solutions differ. */
export function faultLights({ clash, differences = [] }) {
  if (!clash) return { evidence: { cells: differences } };
  return { kind: "contradiction", tallies: clash, evidence: { cells: clash.givens }, blamed: clash.givens };
}

/** What is wrong, and a button for each repair, which hands its puzzle to `apply`, with its words. */
export function advice({ cause, clash, differences, repairs, searching, complete }, apply) {
  const fault = cause ? `${sentence(cause)}.`
    : clash?.text ? `These clues cannot all hold: ${clash.text}.`
      : differences?.length > 0 && `Two of them differ in the ${counted(differences.length, "lit cell")}.`;
  const none = complete ? "No single change mends it, so compare the clues with their source."
    : "No repair was found in time.";
  return [
    paragraph(fault),
    searching && paragraph("Looking for repairs…", { class: "quiet" }),
    repairs && paragraph(repairs.length > 0 ? "Each of these leaves exactly one solution:" : none, { class: "quiet" }),
    repairs?.length > 0 && html("div", { class: "offers" },
      repairs.map(({ text, puzzle }) => button(text, () => apply(puzzle, text)))),
  ];
}
