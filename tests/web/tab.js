// What tests/web/tab.py asks of a page. Playwright's own locators would do, at more cost:
// they compile a large script for each page that is loaded, and poll frame by frame.
window.tab = {
  /** The first value of `find` that is not empty, trying until time runs out. */
  async until(find, what) {
    for (const end = Date.now() + 60_000; Date.now() < end;) {
      const found = find();
      if (found) return found;
      await new Promise((resolve) => { setTimeout(resolve, 10); });
    }
    throw new Error(`waited in vain for ${what}`);
  },

  all: (selector) => [...document.querySelectorAll(selector)],
  shown: (selector) => tab.all(selector).find((element) => element.checkVisibility({ visibilityProperty: true })),
  wait: (selector) => tab.until(() => document.querySelector(selector), selector),
  value: (selector) => document.querySelector(selector).value,
  box: (selector) => document.querySelector(selector).getBoundingClientRect().toJSON(),
  text: async (selector) => (await tab.wait(selector)).innerText,

  /** The middle of an element, scrolled into view, if a click there would reach it. */
  reach(element) {
    const middle = () => {
      const { x, y, width, height } = element.getBoundingClientRect();
      const point = [x + width / 2, y + height / 2];
      return element.contains(document.elementFromPoint(...point)) && point;
    };
    if (!element || element.disabled) return null;
    if (!middle()) element.scrollIntoView({ block: "center" });
    return middle();
  },

  element: (selector) => tab.until(() => tab.reach(tab.shown(selector)), selector),

  button(name, within) {
    const scope = () => within ?? (tab.shown("dialog") ? "dialog" : "body");
    const named = (button) => (button.getAttribute("aria-label") ?? button.textContent).toLowerCase().includes(name.toLowerCase());
    const find = () => tab.all(`${scope()} button`).find((button) => named(button) && button.checkVisibility());
    return tab.until(() => tab.reach(find()), `the button ${name}`);
  },

  /** The middle of a cell of the board on show, after the frame that fits the board to its place. */
  async middle(row, col) {
    await new Promise((resolve) => { requestAnimationFrame(() => setTimeout(resolve)); });
    const sea = tab.shown(".sea");
    const { x, y, width } = sea.getBoundingClientRect();
    const side = width / sea.parentElement.querySelectorAll(".band.top span").length;
    return [x + (col - 0.5) * side, y + (row - 0.5) * side];
  },

  async paste(text, bytes) {
    const files = bytes.length > 0 ? [new File([new Uint8Array(bytes)], "a.png", { type: "image/png" })] : [];
    const event = Object.assign(new Event("paste", { bubbles: true }), { clipboardData: { files, getData: () => text } });
    document.activeElement.dispatchEvent(event);
    await new Promise((resolve) => { setTimeout(resolve, 20); });
  },

  cells: (kind) => [...tab.shown(".sea").querySelectorAll(`.square.${kind}`)].map((square) => square.dataset.cell),
  classes: (name) => [...tab.shown(".sea").querySelector(`[data-cell=${name}]`).classList],
};
