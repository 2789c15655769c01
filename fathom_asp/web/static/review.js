// Reviews the player's moves, or a typed argument. The board shows the statement that is chosen.
import { actions, button, byId, fill, html, keepingFocus, paragraph, sentence, showChoice } from "./dom.js";
import { drawFleet } from "./fleet.js";
import * as games from "./games.js";
import { busyWith, wasStopped } from "./server.js";
import { Transcript } from "./transcript.js";

const INDENT = "    ";
const NAMES = {
  argument: { follows: "follows", leap: "leap", wrong: "wrong", supposed: "supposed", unjudged: "no time" },
  solve: { follows: "deduced", leap: "a guess", wrong: "wrong", supposed: "pencil", unjudged: "no time" },
};

const isNotable = ({ verdict }) => verdict === "wrong" || verdict === "leap";

export class Reviewer {
  /** `mode` is "solve" or "argument". */
  constructor(game, board, mode) {
    Object.assign(this, { game, board, box: byId("argument") });
    for (const choice of byId("review-mode").children) choice.onclick = () => this.turnTo(choice.value);
    byId("review-close").onclick = () => game.update({ review: null });
    byId("review-ask").onclick = () => this.ask();
    byId("review-back").onclick = () => this.choose(this.index - 1);
    byId("review-next").onclick = () => this.choose(this.index + 1);
    Object.assign(this.box, {
      value: game.session.record.argument ?? "",
      oninput: () => this.edited(),
      onkeydown: (event) => this.typed(event),
      onkeyup: () => this.followCaret(),
      onclick: () => this.followCaret(),
      onscroll: () => { byId("gutter").scrollTop = this.box.scrollTop; },
    });
    this.turnTo(mode);
  }

  turnTo(mode) {
    this.mode = mode;
    byId("review").dataset.mode = mode;
    showChoice(byId("review-mode"), mode);
    this.show(null);
    if (mode === "solve" || this.box.value.trim()) this.ask();
  }

  ask() {
    const { mode, box: { value: argument } } = this;
    const asked = (this.asked = {});
    const current = () => this.asked === asked && this.game.view.review && this.mode === mode;
    this.game.questions.makeWay();
    return busyWith(this.game.session.ask("review", mode === "solve" ? {} : { argument }).then(
      (review) => current() && this.show(review),
      (failure) => current() && this.show(null, !wasStopped(failure) && failure)));
  }

  show(review, failure) {
    const statements = review?.statements ?? [];
    Object.assign(this, { review, failure, statements, index: -1 });
    fill(byId("review-summary"), failure ? html("pre", { role: "alert" }, sentence(failure.message))
      : review?.summary.map((text) => paragraph(text)));
    fill(byId("moves"), statements.map((own, n) => html("li", {},
      button([this.badge(own.verdict), html("span", {}, `${own.line}. ${"· ".repeat(own.depth)}${own.text}`)], () => this.choose(n)))));
    this.drawGutter();
    const notable = statements.findIndex(({ verdict }) => verdict === "wrong");
    this.choose(notable >= 0 ? notable : statements.findIndex(isNotable));
  }

  badge(verdict) {
    return html("span", { class: `verdict ${verdict}` }, NAMES[this.mode][verdict] ?? verdict);
  }

  // -- Typing --

  drawGutter() {
    const verdicts = new Map(this.statements.map(({ line, verdict }) => [line, verdict]));
    if (this.failure?.line) verdicts.set(this.failure.line, "error");
    fill(byId("gutter"), this.box.value.split("\n").map((_, n) => html("div", { onclick: () => this.chooseLine(n + 1) },
      html("small", {}, String(n + 1)), verdicts.has(n + 1) && this.badge(verdicts.get(n + 1)))));
    byId("gutter").scrollTop = this.box.scrollTop;
  }

  /** A verdict rests on the lines before it, so those above the change still stand. */
  edited() {
    const [before, after] = [this.game.session.record.argument ?? "", this.box.value].map((text) => text.split("\n"));
    const changed = after.findIndex((line, n) => line !== before[n]);
    games.amend(this.game.session.record, { argument: this.box.value });
    const statements = this.statements.filter(({ line }) => line <= (changed < 0 ? after.length : changed));
    this.asked = null;
    this.show({ statements, summary: [] });
    this.followCaret();
  }

  /** Enter keeps the indentation, and deepens it under a supposition. With Ctrl, it asks. */
  typed(event) {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    if (event.ctrlKey || event.metaKey) {
      this.ask();
      return;
    }
    const line = this.box.value.slice(0, this.box.selectionStart).split("\n").at(-1);
    const indent = line.match(/^\s*/)[0] + (/^\s*(suppose|assume)\b/i.test(line) ? INDENT : "");
    // Unlike a change of the value, this can be undone.
    document.execCommand("insertText", false, `\n${indent}`);
  }

  followCaret() {
    this.chooseLine(this.box.value.slice(0, this.box.selectionStart).split("\n").length);
  }

  chooseLine(number) {
    const index = this.statements.findLastIndex(({ line }) => line <= number);
    if (index !== this.index) this.choose(index);
  }

  editMoves() {
    const text = this.statements.map((own) => INDENT.repeat(own.depth) + own.text).join("\n");
    const kept = this.box.value.trim() && this.box.value.replace(/^/gm, "% ");
    this.box.value = [text, kept].filter(Boolean).join("\n\n");
    games.amend(this.game.session.record, { argument: this.box.value });
    this.turnTo("argument");
  }

  // -- One statement --

  choose(index) {
    this.index = index;
    const own = this.statements[index];
    keepingFocus(() => {
      byId("review-back").disabled = index <= 0;
      byId("review-next").disabled = index >= this.statements.length - 1;
      const rows = [byId("moves").children[index], byId("gutter").children[own?.line - 1]];
      for (const old of document.querySelectorAll(":is(#moves, #gutter) > [aria-current]")) old.removeAttribute("aria-current");
      for (const row of rows) row?.setAttribute("aria-current", "true");
      rows[0]?.scrollIntoView({ block: "nearest" });
      if (rows[1] && document.activeElement !== this.box) this.box.scrollTop = rows[1].offsetTop - this.box.clientHeight / 2;
      fill(byId("review-detail"), own && this.detail(own),
        this.mode === "solve" && this.statements.length > 0 && actions(button("Edit as an argument", () => this.editMoves(), { class: "small" })));
      const [state, start] = [this.game.picture(), this.game.view.state];
      this.draw(own?.board ?? this.review?.end ?? { ...state, found: start.found });
    }, () => byId("review"));
  }

  detail({ line, text, because, verdict, commentary, frames, easier, solution }) {
    const steps = (own) => own.length > 0 && new Transcript(own, (frame) => this.draw(frame)).element;
    return [
      html("h2", {}, this.badge(verdict), ` ${line}. ${text}`),
      paragraph(because && `“because ${because}” is not judged.`, { class: "quiet" }),
      paragraph(commentary),
      solution && actions(button("Show a solution in which it fails", () => this.draw(solution), { class: "small" })),
      easier.length > 0 && [html("h3", {}, "An easier step was on offer"), steps(easier), frames.length > 0 && html("h3", {}, "What this one takes")],
      steps(frames),
    ];
  }

  draw(frame) {
    this.board.draw(frame);
    this.board.light(frame);
    drawFleet(byId("fleet"), this.board.puzzle.fleet, frame.found);
  }

  press(event) {
    const by = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
    if (event.altKey || event.ctrlKey || event.metaKey || !(by || event.key === "Escape")) return;
    if (!by) this.game.update({ review: null });
    else if (this.statements[this.index + by]) this.choose(this.index + by);
    event.preventDefault();
  }
}
