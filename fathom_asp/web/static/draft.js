// A puzzle that is being entered, as plain functions from one draft to the next.

export const MAX_SIDE = 50;
const USUAL_SIDE = 10;

export const sum = (numbers) => numbers.reduce((total, number) => total + (number ?? 0), 0);

/** A saved game's puzzle. */
export const puzzleOf = ({ id, title, author, rows, cols, fleet, grid }) => ({ id, title, author, rows, cols, fleet, grid });

/** What lies outside the new size stays in `beyond`, and comes back if the board grows again. */
export function resized(puzzle, height, width) {
  const over = (items, old = []) => [...items, ...[...old].slice(items.length)];
  const whole = (name) => over(puzzle[name] ?? puzzle.grid.map((row) => row.replace(/./g, ".")), puzzle.beyond?.[name])
    .map((row, r) => over(row, puzzle.beyond?.[name][r]).join(""));
  const beyond = {
    rows: over(puzzle.rows, puzzle.beyond?.rows), cols: over(puzzle.cols, puzzle.beyond?.cols), grid: whole("grid"), marks: whole("marks"),
  };
  const cut = (items, length, filler) => Array.from({ length }, (_, n) => items[n] ?? filler);
  const cells = (name) => cut(beyond[name], height, "").map((row) => row.padEnd(width, ".").slice(0, width));
  return {
    ...puzzle, beyond, rows: cut(beyond.rows, height, null), cols: cut(beyond.cols, width, null),
    grid: cells("grid"), marks: puzzle.marks && cells("marks"),
  };
}

export const blankPuzzle = () =>
  resized({ rows: [], cols: [], grid: [], fleet: [4, 3, 3, 2, 2, 2, 1, 1, 1, 1] }, USUAL_SIDE, USUAL_SIDE);

/** What a cell shows, and whether that is a player's mark. */
export function cellOf({ grid, marks }, [row, col]) {
  const mark = marks?.[row - 1][col - 1] ?? ".";
  return mark === "." ? { symbol: grid[row - 1][col - 1], marked: false } : { symbol: mark, marked: true };
}

/** Rewrite some cells. `change` gives each one's new state from its old one. */
export function withCells(puzzle, cells, change) {
  const layers = [puzzle.grid, puzzle.marks ?? puzzle.grid.map((row) => row.replace(/./g, "."))].map((rows) => rows.map((row) => [...row]));
  for (const [row, col] of cells) {
    const { symbol, marked } = change(cellOf(puzzle, [row, col]));
    layers.forEach((layer, n) => { layer[row - 1][col - 1] = Number(marked) === n ? symbol : "."; });
  }
  const [grid, marks] = layers.map((rows) => rows.map((row) => row.join("")));
  return { ...puzzle, grid, marks: /[^.]/.test(marks.join("")) ? marks : undefined };
}

/** The givens and the marks together, for a board to draw. */
export function pictureOf(puzzle) {
  const cells = puzzle.grid.map((row, r) => [...row].map((_, c) => cellOf(puzzle, [r + 1, c + 1])));
  return {
    grid: cells.map((row) => row.map(({ symbol }) => symbol)),
    origins: cells.map((row) => row.map(({ symbol, marked }) => (marked ? "m" : symbol === "." ? "." : "g"))),
  };
}

export function withShips(puzzle, length, count) {
  const fleet = [...puzzle.fleet.filter((other) => other !== length), ...Array(count).fill(length)];
  return { ...puzzle, fleet: fleet.sort((a, b) => b - a) };
}

/** Of the places that were read in doubt, those that are still on the board and still as read. */
export function stillInDoubt({ cells, rows, cols }, read, puzzle) {
  return {
    cells: cells.filter((cell) => puzzle.grid[cell[0] - 1]?.[cell[1] - 1] && cellOf(puzzle, cell).symbol === cellOf(read, cell).symbol),
    rows: rows.filter((row) => puzzle.rows[row - 1] === read.rows[row - 1]),
    cols: cols.filter((col) => puzzle.cols[col - 1] === read.cols[col - 1]),
  };
}

/** The most ship cells that a line of this many cells can hold. */
function capacity(fleet, cells) {
  let [held, room] = [0, cells + 1];
  for (const length of fleet) {
    const taken = Math.max(0, Math.min(length, room - 1));
    [held, room] = [held + taken, room - taken - 1];
  }
  return held;
}

export const hasTwoDigitTallies = ({ fleet, rows, cols }) => capacity(fleet, Math.max(rows.length, cols.length)) > 9;

/**
 * Type `text` into the tally at `place`, counted down the rows and then along the columns. Each
 * number that can grow no longer moves on to the next. Returns the puzzle and the place reached.
 */
export function typed(puzzle, place, text) {
  const { rows, cols, fleet } = puzzle;
  const tallies = [...rows, ...cols];
  const cells = () => (place < rows.length ? cols.length : rows.length);
  let digits = "";
  const moveOn = (tally) => {
    if (place < tallies.length) tallies[place++] = tally;
    digits = "";
  };
  if (text === "") tallies[place] = null;
  for (const [token] of text.normalize("NFKC").matchAll(/\d\d?|[^\d]/g)) {
    const pair = token.length === 2 && (token[0] === "0" || Number(token) > cells());
    for (const part of pair ? token : [token]) {
      if (digits) moveOn(Number(digits));
      if (/\d/.test(part)) digits = part;
      else if ("?-_".includes(part)) moveOn(null);
    }
  }
  if (digits && digits !== "0" && Number(digits) * 10 <= capacity(fleet, cells())) tallies[place] = Number(digits);
  else if (digits) moveOn(Number(digits));
  return [{ ...puzzle, rows: tallies.slice(0, rows.length), cols: tallies.slice(rows.length, rows.length + cols.length) }, place];
}
