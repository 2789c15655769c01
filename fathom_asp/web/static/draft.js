// A puzzle that is being entered, as plain functions from one draft to the next.

export const MAX_SIDE = 50;
const USUAL_SIDE = 10;

export const sum = (numbers) => numbers.reduce((total, number) => total + (number ?? 0), 0);

/** A saved game's puzzle. */
export const puzzleOf = ({ id, title, author, rows, cols, fleet, grid }) => ({ id, title, author, rows, cols, fleet, grid });

export function resized(puzzle, height, width) {
  const cut = (items, length, filler) => Array.from({ length }, (_, n) => items[n] ?? filler);
  return {
    ...puzzle, rows: cut(puzzle.rows, height, null), cols: cut(puzzle.cols, width, null),
    grid: cut(puzzle.grid, height, "").map((row) => row.padEnd(width, ".").slice(0, width)),
  };
}

export const blankPuzzle = () =>
  resized({ rows: [], cols: [], grid: [], fleet: [4, 3, 3, 2, 2, 2, 1, 1, 1, 1] }, USUAL_SIDE, USUAL_SIDE);

export function withGivens(puzzle, cells, symbol) {
  const grid = puzzle.grid.map((row) => [...row]);
  for (const [row, col] of cells) grid[row - 1][col - 1] = symbol;
  return { ...puzzle, grid: grid.map((row) => row.join("")) };
}

export function withShips(puzzle, length, count) {
  const fleet = [...puzzle.fleet.filter((other) => other !== length), ...Array(count).fill(length)];
  return { ...puzzle, fleet: fleet.sort((a, b) => b - a) };
}

/** Of the places that were read in doubt, those that are still on the board and still as read. */
export function stillInDoubt({ cells, rows, cols }, read, puzzle) {
  return {
    cells: cells.filter(([row, col]) => puzzle.grid[row - 1]?.[col - 1] === read.grid[row - 1][col - 1]),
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
