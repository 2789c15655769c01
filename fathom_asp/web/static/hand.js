// Turns clicks, drags and keys on a board into strokes.
import { ERASE, LOOK, WHOLE, cellsBetween } from "./pens.js";

const KEYS = {
  s: "*", "*": "*", w: "~", "~": "~", o: "o", "<": "<", ">": ">", "^": "^", v: "v", "#": "#",
  enter: WHOLE, delete: ERASE, backspace: ERASE, ".": ERASE,
};
const CREEP_MILLISECONDS = 350;
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

function isOver(element, { clientX, clientY }) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return left <= clientX && clientX <= right && top <= clientY && clientY <= bottom;
}

export class Hand {
  /** `owner` has a `pen` (none while it takes no marks) and a `cursor`, and hears `point`, `stroke` and `tally`. */
  constructor(board, owner) {
    Object.assign(this, { board, owner, held: null });
    const { sea, sheet } = board;
    sheet.tabIndex = 0;
    sheet.setAttribute("role", "application");
    sheet.setAttribute("aria-label", "Board. Arrow keys move, S marks a ship, W marks water.");
    sea.oncontextmenu = (event) => event.preventDefault();
    sea.onpointerdown = (event) => this.begin(event);
    sea.onpointermove = (event) => this.held && this.drag(event);
    sea.onpointerup = (event) => this.held && this.end(event);
    sea.onpointercancel = () => this.drop();
    // A browser moves a touch to the nearest thing that can be clicked, so ask where it really fell.
    for (const label of [...board.tallies.rows, ...board.tallies.cols]) {
      label.onclick = () => owner.pen && this.fell && isOver(label.firstChild, this.fell) && owner.tally?.(label.dataset);
    }
    sheet.addEventListener("pointerdown", (event) => { this.fell = event; });
  }

  begin(event) {
    // A second finger is there to scroll or to zoom.
    if (!event.isPrimary) return this.drop();
    if (!this.owner.pen || event.button === 1) return null;
    const cell = this.board.cellAt(event);
    this.held = { pen: event.button === 2 ? "~" : this.owner.pen, from: cell, to: cell };
    this.board.sea.setPointerCapture(event.pointerId);
    clearInterval(this.creeping);
    this.creeping = setInterval(() => this.creep(), CREEP_MILLISECONDS);
    return this.board.select(this.held);
  }

  /** Water and the eraser cover a rectangle. Ships and the Look pen keep to a line. */
  drag(event) {
    const { held, board } = this;
    const [[row, col], [top, left]] = [board.cellAt(event), held.from];
    if (["~", ERASE].includes(held.pen)) held.to = [row, col];
    else if (!["*", WHOLE, LOOK].includes(held.pen)) held.from = held.to = [row, col];
    else held.to = Math.abs(row - top) > Math.abs(col - left) ? [row, left] : [top, col];
    held.pointer = event;
    board.select(held);
  }

  /** A stroke that rests past the edge of a zoomed board moves it, slowly enough to stop on a cell. */
  creep() {
    const { held, board } = this;
    if (!held) clearInterval(this.creeping);
    if (!held?.pointer || !board.scrolls) return;
    const [{ clientX, clientY }, { left, right, top, bottom }] = [held.pointer, board.window];
    const way = [(clientY > bottom) - (clientY < top), (clientX > right) - (clientX < left)];
    const resting = held.way === String(way);
    held.way = String(way);
    if (!resting || !way.some(Boolean)) return;
    board.reveal(held.to.map((place, axis) => place + way[axis]), 0);
    this.drag(held.pointer);
  }

  end(event) {
    const { pen, from, to } = this.held;
    // A finger that runs right off the board meant to scroll.
    if (event.pointerType === "touch" && !isOver(this.board.element, event)) return this.drop();
    this.held = null;
    return this.stroke(pen, { from, to });
  }

  drop() {
    this.held = null;
    this.board.select(this.owner.cursor);
  }

  stroke(pen, { from, to }) {
    this.owner.stroke(pen, cellsBetween(from, to));
    this.owner.point({ from: pen === LOOK ? from : to, to });
  }

  /** Act on a key, and say whether it was one of the board's. */
  press({ key, shiftKey, target }) {
    const { board, owner } = this;
    const { cursor } = owner;
    if (key in ARROWS) {
      const clamp = (place, count) => Math.max(1, Math.min(count, place));
      const [down, across] = ARROWS[key];
      const to = cursor ? [clamp(cursor.to[0] + down, board.height), clamp(cursor.to[1] + across, board.width)] : [1, 1];
      owner.point({ from: shiftKey ? cursor?.from ?? to : to, to });
      board.sheet.focus({ preventScroll: true });
      board.reveal(to);
      return true;
    }
    const pen = key === " " ? owner.pen : KEYS[key.toLowerCase()];
    const pressesControl = [" ", "Enter"].includes(key) && ![board.sheet, document.body].includes(target);
    if (!pen || !cursor || pressesControl) return false;
    this.stroke(pen, cursor);
    return true;
  }
}
