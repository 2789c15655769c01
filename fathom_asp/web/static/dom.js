// Elements are built from nodes and never from markup, so a user's text stays text.

export const byId = (id) => document.getElementById(id);

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  return fill(element, ...children);
}

/** Replace an element's children. Arrays are flattened, and empty values left out. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
}

export const html = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const button = (text, onclick, attributes = {}) =>
  html("button", { type: "button", onclick, ...attributes }, text);

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const cellName = ([row, col]) => `r${row}c${col}`;

export const berthName = (ends) => [...new Set(ends.map(cellName))].join("-");

export const paragraph = (text, attributes = {}) => text && html("p", attributes, text);

export const actions = (...buttons) => html("div", { class: "row" }, buttons);

/** Of the buttons within an element, press the one that has this value. */
export function showChoice(element, value) {
  for (const choice of element.querySelectorAll("button")) choice.setAttribute("aria-pressed", String(choice.value === value));
}

/** With a capital, unless it starts with the name of a cell or a file. */
export const sentence = (text) => (/^(r\d|\S+\.\w)/.test(text) ? text : text[0].toUpperCase() + text.slice(1));

/** Wrap a drawing function so that it runs only when one of its arguments has changed. */
export function whenChanged(draw) {
  let last = null;
  return (...inputs) => {
    if (last?.every((input, n) => input === inputs[n])) return;
    last = inputs;
    draw(...inputs);
  };
}

/** Redraw. If that takes the focused control away, focus its successor, its card or `lastResort()`. */
export function keepingFocus(redraw, lastResort) {
  const focused = document.activeElement;
  const home = focused.parentElement?.closest("[id]");
  redraw();
  const usable = (element) => element?.isConnected && !element.disabled && element.getClientRects().length > 0;
  if (!home || usable(focused) || ![focused, document.body].includes(document.activeElement)) return;
  const name = (element) => element.title || element.textContent;
  const twin = [...home.querySelectorAll("button")].find((other) => name(other) === name(focused));
  [twin, home.closest(".card"), lastResort()].find(usable)?.focus({ preventScroll: true });
}
