// Steps as a list with one of them current. A step unfolds into its claims, each lit by itself.
import { button, counted, html } from "./dom.js";

const DEEPEST_INDENT = 5;

/** A word joiner keeps a range such as r1c1-r1c3 on one line. */
const unbroken = (text) => text.replace(/(\d)-(?=[r\d])/g, "$1-\u2060");

/** A step's frame as it stands at one of its claims. A supposition lasts while claims are inside it. */
function claimFrame(frame, number) {
  const [grid, origins] = [frame.before.grid, frame.before.origins].map((rows) => rows.map((row) => [...row]));
  const claims = frame.claims.slice(0, number + 1);
  const claim = claims[number];
  const supposed = claim.inside || claim.suppose ? claims.findLastIndex(({ suppose }) => suppose) : Infinity;
  claims.forEach(({ ship = [], water = [], inside, suppose }, n) => {
    if ((inside || suppose) && n < supposed) return;
    for (const [symbol, cells] of [["*", ship], ["~", water]]) {
      const isSupposed = suppose && (symbol === "*" || ship.length === 0);
      for (const [r, c] of cells.map(([row, col]) => [row - 1, col - 1])) {
        const pencil = inside || suppose || frame.depth > 0 || (frame.trial && frame.origins[r][c] !== "d");
        if (grid[r][c] === ".") [grid[r][c], origins[r][c]] = [symbol, isSupposed ? "s" : pencil ? "p" : "d"];
      }
    }
  });
  const kind = claim.impossible ? "contradiction" : frame.kind.replace("contradiction", "step");
  return { ...frame, ship: [], water: [], struck: [], ...claim, kind, grid, origins, found: frame.before.found };
}

export class Transcript {
  /** `show` hears of each frame that becomes current. */
  constructor(frames, show) {
    Object.assign(this, { frames, show, index: -1, claim: -1 });
    this.items = frames.map((frame, n) => this.item(frame, n));
    this.element = html("ol", { class: "steps" }, this.items);
  }

  item(frame, index) {
    const name = frame.name && html("b", {}, frame.name + (/[?.:]$/.test(frame.name) ? " " : ". "));
    const toggle = () => (this.index === index && this.claim >= 0 ? this.go(index) : this.go(index, 0));
    const item = html("li", { class: frame.kind, tabindex: 0, ...this.choosing(index, -1) },
      frame.label && html("span", { class: "label" }, frame.label),
      html("div", {}, name, unbroken(frame.text), " ", frame.claims?.length > 0
        && button(counted(frame.claims.length, "claim"), toggle, { class: "unfold", "aria-expanded": "false" }),
      frame.outline?.length > 0 && this.outline(frame.outline),
      frame.key && html("p", { class: "quiet" }, frame.key)));
    item.style.setProperty("--depth", Math.min(frame.depth, DEEPEST_INDENT));
    item.classList.toggle("inside", frame.depth > 0);
    return item;
  }

  outline(lines) {
    const goTo = (step) => () => this.go(this.frames.findIndex(({ depth, label }) => depth === 0 && label === step));
    return html("div", { class: "outline" }, html("h3", {}, "In outline"), lines.map(({ text, steps }) => html("p", {},
      button(steps.length > 1 ? `Steps ${steps[0]}–${steps.at(-1)}` : `Step ${steps[0]}`, goTo(steps[0])), " ", unbroken(text))));
  }

  choosing(index, claim) {
    const choose = ({ target, currentTarget, key = "Enter" }) => {
      if (key === "Enter" && target.closest("li, button") === currentTarget) this.go(index, claim);
    };
    return { onclick: choose, onkeydown: choose };
  }

  claimList(index) {
    const { claims } = this.frames[index];
    const turn = (by) => () => this.go(index, (this.claim + by + claims.length) % claims.length);
    return html("div", { class: "claims" },
      claims.length > 1 && html("div", { class: "row" },
        button("‹", turn(-1), { class: "small", "aria-label": "Previous claim" }),
        button("Next claim ›", turn(1), { class: "small" })),
      html("ol", {}, claims.map(({ text, inside }, n) =>
        html("li", { class: inside && "inside", tabindex: 0, "data-place": `${n + 1}/${claims.length}`, ...this.choosing(index, n) },
          unbroken(text)))));
  }

  /** Make a step current, or with `claim` one of its claims. Only that step stays unfolded. */
  mark(index, claim = -1) {
    if (index !== this.index || claim < 0) {
      this.items[this.index]?.querySelector(".claims")?.remove();
      this.items[this.index]?.querySelector(".unfold")?.setAttribute("aria-expanded", "false");
    }
    for (const old of this.element.querySelectorAll("[aria-current]")) old.removeAttribute("aria-current");
    Object.assign(this, { index, claim });
    const [frame, item] = [this.frames[index], this.items[index]];
    item.setAttribute("aria-current", "step");
    this.current = item;
    if (claim < 0) return frame;
    if (!item.querySelector(".claims")) item.lastChild.append(this.claimList(index));
    item.querySelector(".unfold").setAttribute("aria-expanded", "true");
    this.current = item.querySelectorAll(".claims li")[claim];
    this.current.setAttribute("aria-current", "true");
    return claimFrame(frame, claim);
  }

  go(index, claim = -1) {
    this.show(this.mark(Math.max(0, Math.min(index, this.frames.length - 1)), claim));
    if (claim >= 0) this.current.scrollIntoView({ block: "nearest" });
  }

  /** One forward or back, through the claims of a step that is unfolded. */
  advance(by) {
    const claim = this.claim + by;
    if (this.claim >= 0 && claim < this.frames[this.index].claims.length) this.go(this.index, claim);
    else this.go(this.index + by);
  }
}
