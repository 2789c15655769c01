// Goes through an argument one frame at a time.
import { button, byId, fill, html, keepingFocus } from "./dom.js";
import { drawFleet } from "./fleet.js";
import { Transcript } from "./transcript.js";

const stepLabels = (frames) => frames.filter(({ depth, label }) => depth === 0 && label).map(({ label }) => label);

export class Player {
  /** Frames are drawn on `board`, and `arrive` is told each one's number. With `close`, there is a way back. */
  constructor(element, board, { title, frames, start = 0 }, arrive, close) {
    Object.assign(this, { board, frames, arrive, close });
    this.transcript = new Transcript(frames, (frame) => keepingFocus(() => this.moved(frame), () => element));
    this.back = button("← Back", () => this.transcript.advance(-1));
    this.next = button("Next →", () => this.transcript.advance(1), { class: "primary" });
    this.skip = button("Skip cases", () => this.skipCases(), { title: "Go to what the cases show" });
    this.slider = html("input", {
      type: "range", min: 0, max: frames.length - 1, "aria-label": "Step",
      oninput: () => this.transcript.go(Number(this.slider.value)),
    });
    this.place = html("small");
    this.spoken = html("p", { class: "spoken", "aria-live": "polite" });
    this.box = html("div", { class: "scroller" }, this.transcript.element);
    fill(element,
      html("div", { class: "heading" }, html("h2", {}, title, " ", this.place),
        close && button("Back to the game", close, { class: "small" })),
      html("div", { class: "controls" },
        html("div", { class: "row wide" }, this.back, this.next, frames.some(({ depth }) => depth > 0) && this.skip),
        this.slider),
      this.box, this.spoken);
    this.transcript.go(start);
  }

  moved(frame) {
    const { index, claim, current } = this.transcript;
    const last = index === this.frames.length - 1 && (claim < 0 || claim === frame.claims.length - 1);
    const labels = stepLabels(this.frames.slice(0, index + 1));
    this.slider.value = index;
    this.place.textContent = labels.length > 0 ? `${labels.at(-1)} of ${stepLabels(this.frames).at(-1)}` : "";
    this.back.disabled = index === 0 && claim < 0;
    this.next.disabled = last;
    this.skip.disabled = frame.depth === 0 && frame.kind !== "question";
    this.spoken.textContent = frame.text;
    const [inner, outer] = [current, this.box].map((element) => element.getBoundingClientRect());
    this.box.scrollTop += inner.top - outer.top - Math.max(0, (outer.height - inner.height - 40) / 3);
    this.board.draw(frame);
    this.board.light(frame);
    drawFleet(byId("fleet"), this.board.puzzle.fleet, frame.found);
    this.arrive(index);
  }

  skipCases() {
    this.transcript.go(this.frames.findIndex(({ depth }, n) => n > this.transcript.index && depth === 0));
  }

  /** Act on a key, if it is one of the player's. */
  press(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const by = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
    if (by) this.transcript.advance(by);
    else if (["Home", "End"].includes(event.key)) this.transcript.go(event.key === "End" ? Infinity : 0);
    else if (event.key === "Escape") this.close?.();
    else return;
    event.preventDefault();
  }
}
