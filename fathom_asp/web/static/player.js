// Steps as a list, and a player that goes through them one frame at a time.
import { button, fill, html } from "./dom.js";

const DEEPEST_INDENT = 5;

/** A frame's sentence, indented as deep as its supposition. */
export function frameItem(frame, attributes = {}) {
  const name = frame.name && html("b", {}, frame.name + (frame.name.endsWith("?") ? " " : ". "));
  // A word joiner keeps a range such as r1c1-r1c3 on one line.
  const text = frame.text.replace(/(\d)-r/g, "$1-\u2060r");
  const item = html("li", { class: frame.kind, ...attributes },
    frame.label && html("span", { class: "label" }, frame.label), html("span", {}, name, text));
  item.style.setProperty("--depth", Math.min(frame.depth, DEEPEST_INDENT));
  item.classList.toggle("inside", frame.depth > 0);
  return item;
}

export class Player {
  /** `show` draws a frame. With `close`, there is a way back. */
  constructor(element, title, frames, show, close) {
    Object.assign(this, { frames, show, close, index: 0 });
    this.items = frames.map((frame, n) => frameItem(frame, { onclick: () => this.go(n) }));
    this.list = html("ol", { class: "steps transcript" }, this.items);
    this.back = button("← Back", () => this.go(this.index - 1));
    this.next = button("Next →", () => this.go(this.index + 1), { class: "primary" });
    this.skip = button("Skip cases", () => this.skipCases(), { title: "Go to what the cases show" });
    this.slider = html("input", {
      type: "range", min: 0, max: frames.length - 1, "aria-label": "Step",
      oninput: () => this.go(Number(this.slider.value)),
    });
    this.spoken = html("p", { class: "spoken", "aria-live": "polite" });
    fill(element,
      html("div", { class: "heading" }, html("h2", {}, title),
        close && button("Back to the game", close, { class: "small" })),
      html("div", { class: "row wide" }, this.back, this.next,
        frames.some((frame) => frame.depth > 0) && this.skip),
      this.slider, this.list, this.spoken);
    this.go(0);
  }

  go(index) {
    this.items[this.index].removeAttribute("aria-current");
    this.index = Math.max(0, Math.min(index, this.frames.length - 1));
    const [frame, item] = [this.frames[this.index], this.items[this.index]];
    item.setAttribute("aria-current", "step");
    this.slider.value = this.index;
    this.back.disabled = this.index === 0;
    this.next.disabled = this.index === this.frames.length - 1;
    this.skip.disabled = frame.depth === 0 && frame.kind !== "question";
    this.spoken.textContent = frame.text;
    this.list.scrollTop = item.offsetTop - Math.max(0, (this.list.clientHeight - item.offsetHeight) / 3);
    this.show(frame);
  }

  skipCases() {
    this.go(this.frames.findIndex((frame, n) => n > this.index && frame.depth === 0));
  }

  /** Act on a key, if it is one of the player's. */
  press(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const moves = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1, Home: -Infinity, End: Infinity };
    if (event.key in moves) this.go(this.index + moves[event.key]);
    else if (event.key === "Escape") this.close?.();
    else return;
    event.preventDefault();
  }
}
