// The card in which the aide speaks. `game` is the one in app.js.
import { button, byId, cellName, counted, fill, html } from "./dom.js";
import { shipName } from "./fleet.js";
import { frameItem } from "./player.js";

const names = (cells) => cells.map(cellName).join(" ");
const paragraph = (text) => text && html("p", {}, text);
const actions = (...buttons) => html("div", { class: "row" }, buttons);

export function statementList(game, statements) {
  return html("ul", { class: "statements" }, statements.map(({ text, cells }) =>
    html("li", game.lighting({ blamed: cells }),
      html("span", {}, text),
      button("Retract", () => game.say(`${names(cells)} clear`), { class: "small", "aria-label": `Retract ${text}` }))));
}

export class Messages {
  constructor(game) {
    this.game = game;
    /** What the Hint button does next, while a hint is part of the way up its ladder. */
    this.climb = null;
  }

  card(kind, title, lights, ...content) {
    this.climb = null;
    byId("hint").textContent = "Hint";
    byId("message").dataset.kind = kind;
    fill(byId("message"), html("h2", {}, title), content);
    this.game.light(lights);
  }

  steps(frames) {
    return frames.length > 0 && html("ol", { class: "steps" }, frames.map((frame) =>
      frameItem(frame, { tabindex: 0, ...this.game.lighting(frame) })));
  }

  stepThrough(title, frames) {
    return frames.length > 1 && button("Step through", () => this.game.walk(title, frames));
  }

  /** What there is to say about a new position. */
  position(state) {
    const { game } = this;
    const { followed, fresh } = state;
    const reasons = [paragraph(followed.text), this.steps(followed.frames)];
    if (state.contradiction) {
      this.contradiction(state.contradiction);
    } else if (state.solved) {
      this.card("success", "✓ Solved", {}, paragraph("The whole fleet is found."),
        actions(button("New puzzle at this level", () => game.another(), { class: "primary" }),
          button("Choose a puzzle", () => byId("open").click())),
        reasons);
    } else if (state.interrupted) {
      this.card("plain", "Stopped early", {}, paragraph("The rules had not finished, so more may follow."),
        actions(button("Go on", () => game.setLevel(state.saved.level))));
    } else if (state.waiting) {
      this.card("plain", "The rules would spoil this one", {},
        paragraph(`The ${state.saved.level} rules can finish this puzzle by themselves, and will after your first mark.`),
        actions(button("Turn them off", () => game.setLevel("off"), { class: "primary" })));
    } else if (fresh.length > 0) {
      const opening = state.statements.length === 0;
      this.card("plain", `${counted(fresh.length, "cell")} followed${opening ? " from the clues" : ""}`,
        opening ? {} : { fresh }, reasons, actions(this.stepThrough("What followed", followed.frames)));
    } else {
      const full = state.grid.every((row) => !row.includes("."));
      const idle = state.statements.length === 0 ? "Click or drag to mark ships. Right-click, or take the water pen, for water."
        : state.saved.level === "off" ? "The rules are off, so the board shows only your marks."
          : "Nothing more follows.";
      this.card("plain", full ? "Not solved yet" : "Your move", {},
        paragraph(full ? "The board is full, but it does not meet all the clues." : idle));
    }
  }

  contradiction({ frames, statements }) {
    const lights = { ...frames.at(-1), blamed: statements.flatMap(({ cells }) => cells) };
    const blame = statements.length === 0 ? "The clues contradict each other: this puzzle has no solution."
      : statements.length === 1 ? "This statement cannot be right:" : "These statements cannot all be right:";
    this.card("alarm", "⚠ Contradiction", lights,
      paragraph(blame), statementList(this.game, statements), this.steps(frames),
      actions(this.game.state.canUndo && button("Undo", () => this.game.change("undo"), { class: "primary" }),
        this.stepThrough("The contradiction", frames)));
  }

  /** A hint, up to a rung from 0. */
  hint(hint, rung = 0) {
    if (hint.status !== "hint") return this.verdict(hint);
    const { frames, rungs, ship, water } = hint;
    const lights = rung < 2 ? { kind: "hint", evidence: hint.where }
      : { ...frames.findLast((frame) => frame.depth === 0 && frame.label), fresh: rung > 2 ? [...ship, ...water] : [] };
    const marks = Object.entries({ ship, water }).filter(([, cells]) => cells.length > 0);
    const take = () => this.game.send(marks.map(([kind, cells]) => `${names(cells)} ${kind}`).join("; "));
    this.card("hint", `Hint, ${rung + 1} of 4`, lights,
      paragraph(rungs[0]), rung > 0 && paragraph(rungs[1]), rung > 1 && this.steps(frames),
      rung > 2 && html("p", {}, html("b", {}, rungs[3])),
      rung > 1 && actions(this.stepThrough("The hint", frames)));
    byId("hint").textContent = ["Technique?", "Argument?", "Which cells?", "Mark them"][rung];
    this.climb = rung < 3 ? () => this.hint(hint, rung + 1) : take;
  }

  /** The answer to "am I right?", or the reason that there is no hint. */
  verdict(verdict, shown = false) {
    const { status, rungs, cells } = verdict;
    if (status !== "mistake") {
      const good = { right: "✓ No mistakes", solved: "✓ Solved" }[status];
      return this.card(good ? "success" : "plain", good ?? "No way on", {}, paragraph(rungs[0]));
    }
    this.card("alarm", "⚠ Something is wrong", shown ? { blamed: cells } : {},
      paragraph(rungs[0]), shown && paragraph(rungs[1]),
      actions(
        shown ? button("Erase them", () => this.game.say(`${names(cells)} clear`))
          : button("Show which", () => this.verdict(verdict, true)),
        button("Rewind to before the mistake", () => this.game.rewind())));
  }

  why(cell, { text, frames, statements }) {
    const title = `Why ${cellName(cell)}?`;
    this.card("plain", title, { ...frames.at(-1), fresh: [cell] }, paragraph(text), this.steps(frames),
      statements.length > 0 && [paragraph("It rests on:"), statementList(this.game, statements)],
      actions(this.stepThrough(title, frames)));
  }

  homes(length, berths, missing) {
    const name = shipName(length);
    const text = missing <= 0 ? `Every ${name} is found.`
      : `${missing} to find, and ${counted(berths.length, "place")} left.`;
    const place = ([first, last]) => cellName(first) + (length > 1 ? `-${cellName(last)}` : "");
    this.card("plain", `Where can a ${name} go?`, { evidence: { berths } }, paragraph(text),
      html("div", { class: "places" }, berths.map((berth) =>
        html("span", { tabindex: 0, ...this.game.lighting({ evidence: { berths: [berth] } }) }, place(berth)))));
  }
}
