// Starts the self-contained walkthrough page.
import { Board, drawKey } from "./board.js";
import { byId, byline } from "./dom.js";
import { drawFleet } from "./fleet.js";
import { Player } from "./player.js";

const { puzzle, frames } = JSON.parse(byId("data").textContent);
const board = new Board(byId("board"), puzzle, 190);
byId("byline").textContent = byline(puzzle);
drawKey(byId("key"), "gdp");
const player = new Player(byId("player"), "Walkthrough", frames, (frame) => {
  board.draw(frame);
  board.light(frame);
  drawFleet(byId("fleet"), puzzle.fleet, frame.found);
});
document.addEventListener("keydown", (event) => player.press(event));
