// Turns clicks, drags and keys on the board into statements.
import { PIECES, isShip, piece } from "./board.js";
import { byId, cellName, fill, html, svg } from "./dom.js";

const [WHOLE, ERASE, LOOK] = ["whole", ".", "look"];
const KEYS = {
  s: "*", "*": "*", w: "~", "~": "~", o: "o", "<": "<", ">": ">", "^": "^", v: "v", "#": "#",
  enter: WHOLE, delete: ERASE, backspace: ERASE, ".": ERASE,
};
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

let pen = "*";

export function drawPens() {
  const icon = (...shapes) => svg("svg", { class: "sample", viewBox: "0 0 100 100" }, shapes);
  const line = (d) => icon(svg("path", { class: "stroke", d }));
  const whole = icon(svg("g", { transform: "translate(0 24) scale(.53)" }, piece("<"), piece(">", { x: 88 })));
  const choice = (value, picture, name, named) => html("button", {
    "aria-pressed": String(value === pen), "aria-label": name, title: name, "data-pen": value,
    class: named ? "named" : "bare",
    onclick() {
      pen = value;
      for (const other of byId("pens").querySelectorAll("button")) {
        other.setAttribute("aria-pressed", String(other.dataset.pen === pen));
      }
    },
  }, picture, named && html("span", {}, name));
  const pieceName = (symbol) => PIECES[symbol] + ("o#".includes(symbol) ? "" : " end");
  fill(byId("pens"),
    html("div", { class: "segments" },
      choice("*", icon(piece("*")), "Ship", true),
      choice("~", icon(piece("~")), "Water", true),
      choice(WHOLE, whole, "Whole ship", true),
      choice(ERASE, line("M28 28L72 72M72 28L28 72"), "Erase", true),
      choice(LOOK, line("M62 62L82 82M68 44a24 24 0 1 1 -48 0a24 24 0 1 1 48 0"), "Look", true)),
    html("div", { class: "segments" },
      [..."o<>^v#"].map((symbol) => choice(symbol, icon(piece(symbol)), pieceName(symbol)))));
}

function between([top, left], [bottom, right]) {
  const span = (a, b) => Array.from({ length: Math.abs(a - b) + 1 }, (_, n) => Math.min(a, b) + n);
  return span(top, bottom).flatMap((row) => span(left, right).map((col) => [row, col]));
}

export class Hand {
  /** `game` gives the `picture()` on show (none during a walkthrough), and hears `say` and `look`. */
  constructor(board, game) {
    Object.assign(this, { board, game, from: null, to: null, stroke: null });
    const { sea, sheet } = board;
    sheet.tabIndex = 0;
    sheet.setAttribute("role", "application");
    sheet.setAttribute("aria-label", "Board. Arrow keys move, S marks a ship, W marks water.");
    sea.oncontextmenu = (event) => event.preventDefault();
    sea.onpointerdown = (event) => this.begin(event);
    sea.onpointermove = (event) => this.stroke && this.drag(board.cellAt(event));
    sea.onpointerup = () => this.end();
    sea.onpointercancel = () => { this.stroke = null; };
    sheet.onclick = ({ target }) => {
      const line = target.closest("[data-line]")?.dataset.line;
      if (line && game.picture()) game.say(`${line} water`);
    };
  }

  move(from, to) {
    [this.from, this.to] = [from, to];
    this.board.select(from, to);
  }

  begin(event) {
    if (!this.game.picture() || !event.isPrimary || event.button === 1) return;
    const cell = this.board.cellAt(event);
    this.stroke = event.button === 2 ? "~" : pen;
    this.board.sea.setPointerCapture(event.pointerId);
    this.move(cell, cell);
  }

  /** Water and the eraser cover a rectangle. Ships keep to a line. */
  drag([row, col]) {
    const [top, left] = this.from;
    if (["~", ERASE].includes(this.stroke)) this.move(this.from, [row, col]);
    else if (!["*", WHOLE].includes(this.stroke)) this.move([row, col], [row, col]);
    else this.move(this.from, Math.abs(row - top) > Math.abs(col - left) ? [row, left] : [top, col]);
  }

  end() {
    const { stroke } = this;
    this.stroke = null;
    if (stroke) this.mark(stroke);
  }

  mark(symbol) {
    const { grid, origins } = this.game.picture();
    const at = (rows, [row, col]) => rows[row - 1][col - 1];
    let cells = between(this.from, this.to);
    const [first] = cells;
    const same = at(grid, first) === symbol || (symbol === "*" && isShip(at(grid, first)));
    if (cells.length > 1 && (symbol === "~" || symbol === "*")) {
      cells = cells.filter((cell) => at(grid, cell) === ".");
    } else if (cells.length === 1 && same) {
      // The same mark again erases the player's own, and only asks about any other.
      symbol = at(origins, first) === "m" ? ERASE : LOOK;
    } else if (cells.length === 1 && at(origins, first) === "g" && at(grid, first) !== "*") {
      symbol = LOOK;
    }
    this.move(this.to, this.to);
    if (symbol !== LOOK && cells.length > 0) {
      this.game.say(`${cells.map(cellName).join(" ")} ${symbol}`, symbol in PIECES && { cells, symbol });
    }
    this.game.look(this.to);
  }

  /** Act on a key, and say whether it was one of the board's. */
  press({ key, shiftKey, target }) {
    if (key in ARROWS) {
      const clamp = (place, count) => Math.max(1, Math.min(count, place));
      const [down, across] = ARROWS[key];
      const to = this.to
        ? [clamp(this.to[0] + down, this.board.height), clamp(this.to[1] + across, this.board.width)]
        : [1, 1];
      this.move(shiftKey ? this.from ?? to : to, to);
      this.board.sheet.focus({ preventScroll: true });
      this.board.reveal(to);
      this.game.look(to);
      return true;
    }
    const symbol = key === " " ? pen : KEYS[key.toLowerCase()];
    const pressesButton = [" ", "Enter"].includes(key) && target.closest("button, summary");
    if (!symbol || !this.to || pressesButton) return false;
    this.mark(symbol);
    return true;
  }
}
