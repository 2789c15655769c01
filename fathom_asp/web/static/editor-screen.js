// Draws the editor's view, and hands what is typed there to the editor.
import { Board } from "./board.js";
import { VERDICTS, advice, faultLights, isFaulty } from "./diagnosis.js";
import { actions, button, byId, counted, fill, html, keepingFocus, paragraph, sentence, showChoice, whenChanged } from "./dom.js";
import { MAX_SIDE, hasTwoDigitTallies, pictureOf, resized, stillInDoubt, sum, typed, withCells, withShips } from "./draft.js";
import { blankTallies } from "./editor.js";
import { shipName, shipPicture } from "./fleet.js";
import { cluesOf } from "./games.js";
import { Hand } from "./hand.js";
import { ERASE, SHAPES, SWAP, cellsBetween, penButtons } from "./pens.js";

export class EditorScreen {
  constructor(editor) {
    this.editor = editor;
    for (const part of ["table", "fleet", "verdict", "scan", "welcome"]) this[part] = whenChanged(this[part].bind(this));
    fill(byId("editor-pens"), [SHAPES, ["*", "~", ERASE, SWAP]].map((pens) => penButtons(pens, (pen) => editor.update({ pen }))));
    const side = (id) => Math.max(1, Math.min(MAX_SIDE, Math.round(byId(id).value)));
    const resize = (height, width) => editor.change(resized(editor.view.puzzle, height, width), { cursor: undefined });
    byId("height").onchange = byId("width").onchange = () => resize(side("height"), side("width"));
    for (const choice of byId("sizes").children) {
      choice.onclick = () => {
        resize(Number(choice.value), Number(choice.value));
        this.focusBlankTally();
      };
    }
    byId("name").oninput = ({ target }) => editor.change({ ...editor.view.puzzle, title: target.value || undefined }, { run: "title" });
    byId("editor-play").onclick = () => editor.play(false);
    byId("editor-hint").onclick = () => editor.play(true);
    byId("editor-undo").onclick = () => editor.travel("past", "future");
    byId("editor-redo").onclick = () => editor.travel("future", "past");
    byId("copy-text").onclick = () => editor.copy("text");
    byId("copy-link").onclick = () => editor.copy("puzzlink");
  }

  draw(view) {
    keepingFocus(() => {
      document.body.classList.toggle("editing", Boolean(view));
      byId("editor").hidden = !view;
      if (view) this.drawOpen(view);
    }, () => (view ? byId("editor-play") : byId("board").firstChild));
  }

  drawOpen({ puzzle, usual, diagnosis, cursor, pen, copied, opened, saved, scan, past, future, repaired }) {
    const { rows, cols } = puzzle;
    this.table(rows.length, cols.length);
    this.board.draw(pictureOf(puzzle), puzzle);
    const doubts = scan && stillInDoubt(scan.doubts, scan.read, puzzle);
    this.board.light({ ...isFaulty(diagnosis) && faultLights(diagnosis), doubts });
    const clues = (own) => cluesOf(own) + String(own.marks);
    this.scan(scan, Object.values(doubts ?? {}).flat().length, scan && clues(scan.read) === clues(puzzle), Boolean(puzzle.marks));
    byId("editor").classList.toggle("scanned", Boolean(scan || puzzle.marks));
    byId("editor-undo").disabled = past.length === 0;
    byId("editor-redo").disabled = future.length === 0;
    this.board.select(cursor);
    const values = [[byId("height"), rows.length], [byId("width"), cols.length], [byId("name"), puzzle.title],
      ...[...rows, ...cols].map((tally, n) => [this.inputs[n], tally])];
    for (const [input, value] of values) {
      // A size that is half typed is left alone.
      const typing = input.type === "number" && input === document.activeElement;
      if (!typing && input.value !== String(value ?? "")) input.value = value ?? "";
    }
    showChoice(byId("sizes"), rows.length === cols.length && String(rows.length));
    showChoice(byId("editor-pens"), pen);
    byId("two-digits").hidden = !hasTwoDigitTallies(puzzle);
    Object.assign(byId("copied"), { hidden: !copied, value: copied ?? "", rows: copied?.split("\n").length ?? 1 });
    this.sums(puzzle);
    this.fleet(String(puzzle.fleet), String(usual), Math.max(rows.length, cols.length));
    this.verdict(diagnosis, blankTallies(puzzle), repaired);
    this.welcome(opened, Boolean(saved || scan));
  }

  /** The reader's notes hold only while the board is `asRead`. */
  scan(scan, doubts, asRead, hasMarks) {
    const { editor } = this;
    const allGiven = () => {
      const { puzzle } = editor.view;
      editor.change(withCells(puzzle, cellsBetween([1, 1], [puzzle.rows.length, puzzle.cols.length]), ({ symbol }) => ({ symbol, marked: false })));
    };
    const whose = !hasMarks ? "All on the board is taken as given."
      : scan?.guessed && asRead ? "The picture does not say which marks are yours. Are they those with a blue corner?" : "Cells with a blue corner are your own marks.";
    byId("scan").hidden = !scan;
    fill(byId("scan"), scan && [
      button(html("img", { src: scan.picture, alt: "The picture that was read" }), () => byId("scan").classList.toggle("large"), { title: "Larger or smaller" }),
      html("div", {},
        doubts > 0 && paragraph(`Check the ${counted(doubts, "place")} ringed in orange against the picture.`),
        paragraph(`${whose} The pen ⇄ changes that for a cell.`),
        hasMarks && actions(button("They are all givens", allGiven, { class: "small" }))),
      asRead && scan.notes.length > 0 && html("details", { open: doubts > 0 && "" }, html("summary", {}, "How it was read"),
        scan.notes.map((note) => paragraph(`${sentence(note).replace(/\.$/, "")}.`, { class: "quiet" }))),
    ]);
  }

  focusBlankTally() {
    (this.inputs.find(({ value }) => value === "") ?? this.board.sheet).focus({ preventScroll: true });
  }

  /** Act on a key, and say whether it was one of the editor's. */
  press(event, command) {
    const key = event.key.toLowerCase();
    const typing = event.target.closest("input, textarea");
    if ((key === "z" || key === "y") && (command || !typing)) {
      if (event.target.type === "number") event.target.blur();
      const back = key === "z" && !event.shiftKey;
      this.editor.travel(...back ? ["past", "future"] : ["future", "past"]);
      return true;
    }
    if (command || typing) return false;
    if (key === "backspace" && !this.editor.cursor) this.inputs.at(-1).focus();
    // The digit then falls into the box that has just been given the focus.
    if (/^\d$/.test(key)) this.focusBlankTally();
    return this.hand.press(event);
  }

  welcome(_opened, existing) {
    if (existing) this.board.sheet.focus({ preventScroll: true });
    else this.focusBlankTally();
    byId("editor").scrollTop = 0;
  }

  table() {
    this.inputs = [];
    this.board = new Board(byId("editor-board"), this.editor.view.puzzle, (_, line) => this.tallyInput(line));
    this.hand = new Hand(this.board, this.editor);
    fill(byId("editor-zoom"), this.board.zoom);
  }

  tallyInput(line) {
    const place = this.inputs.length;
    const focus = (other) => this.inputs[Math.max(0, other)]?.focus();
    const input = html("input", {
      inputmode: "numeric", autocomplete: "off", placeholder: "?", "aria-label": `Number for ${line}`,
      onfocus: () => input.select(),
      // WebKit would put a caret in the number after the click, and the next digit would join it.
      onmousedown: (event) => {
        event.preventDefault();
        this.movedOn = false;
        input.focus();
        input.select();
      },
      oninput: () => {
        const [puzzle, reached] = typed(this.editor.view.puzzle, place, input.value);
        const skipped = !/\d/.test(input.value);
        this.editor.change(puzzle);
        if (reached === this.inputs.length) this.board.sheet.focus({ preventScroll: true });
        else if (reached !== place) focus(reached);
        else if (skipped) input.select();
        this.movedOn = reached !== place;
      },
      onkeydown: (event) => {
        // A number that is complete has moved on by itself, so the key that would do so must not.
        const spent = this.movedOn && !event.shiftKey && ["Tab", "Enter", "ArrowDown", "ArrowRight"].includes(event.key);
        this.movedOn = false;
        if (spent) return event.preventDefault();
        const by = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1, Enter: 1, Backspace: input.value ? 0 : -1 }[event.key];
        if (by) event.preventDefault();
        return by && focus(place + by);
      },
    });
    this.inputs.push(input);
    return input;
  }

  sums({ rows, cols, fleet }) {
    const total = sum(fleet);
    const chip = (name, tallies) => {
      const [shown, open] = [sum(tallies), tallies.includes(null)];
      const state = shown > total || (!open && shown < total) ? "wrong" : open ? "open" : "right";
      return html("span", { "data-sum": state }, `${name} ${shown}${{ right: " ✓", wrong: " ✗", open: " so far" }[state]}`);
    };
    fill(byId("sums"), chip("Rows", rows), chip("Columns", cols), html("span", {}, `Fleet ${total}`));
  }

  fleet(_fleet, _usual, side) {
    const { editor } = this;
    const { puzzle: { fleet }, usual } = editor.view;
    const longest = Math.min(side, Math.max(3, ...fleet) + 1);
    const lengths = [...new Set([...fleet, ...Array.from({ length: longest }, (_, n) => n + 1)])].sort((a, b) => b - a);
    fill(byId("editor-fleet"),
      lengths.map((length) => {
        const [count, name] = [fleet.filter((other) => other === length).length, shipName(length)];
        const step = (text, by, title) => button(text,
          () => editor.change(withShips(editor.view.puzzle, length, count + by), { ownFleet: true }),
          { class: "small", title, "aria-label": title, disabled: count + by < 0 && "" });
        return html("div", { class: count > 0 ? "stepper" : "stepper none" },
          html("span", { class: "ships", title: name }, shipPicture(length, false)),
          step("−", -1, `One ${name} fewer`), html("b", {}, String(count)), step("+", 1, `One ${name} more`));
      }),
      usual && (String(usual) === String(fleet) ? paragraph("This is the usual fleet.", { class: "quiet" })
        : button(`Use the usual fleet of ${counted(sum(usual), "cell")}`,
          () => editor.change({ ...editor.view.puzzle, fleet: usual }, { ownFleet: false }), { class: "small" })));
  }

  verdict(diagnosis, blanks, repaired) {
    const { editor } = this;
    const { status, error, searching, repairs } = diagnosis ?? {};
    const unfinished = status === "multiple" && !searching && !repairs;
    byId("verdict").dataset.kind = status === "unique" ? "success" : isFaulty(diagnosis) && !unfinished ? "alarm" : "plain";
    fill(byId("verdict"),
      html("h2", {}, error ? sentence(error) : unfinished ? "Several solutions so far" : VERDICTS[status] ?? "How many solutions?"),
      repaired && html("div", { class: "heading" }, paragraph(`Done: ${repaired}`),
        button("Undo", () => editor.travel("past", "future"), { class: "small", "aria-label": "Undo the repair" })),
      !diagnosis && paragraph("They are counted as you go.", { class: "quiet" }),
      unfinished && (blanks > 0 ? paragraph(`${counted(blanks, "number")} left blank, which is read as hidden.`, { class: "quiet" })
        : paragraph("Now put in the given pieces.", { class: "quiet" })),
      unfinished && actions(button("That is all: suggest a given", () => editor.show({ wantsGivens: true }), { class: "small" })),
      isFaulty(diagnosis) && !unfinished && advice(diagnosis, (puzzle, text) => editor.repair(puzzle, text)));
  }
}
