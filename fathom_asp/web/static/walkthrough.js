// Starts the self-contained walkthrough page. The address holds the reader's place.
import { Board } from "./board.js";
import { byId, fill } from "./dom.js";
import { Player } from "./player.js";

const { puzzle, frames } = JSON.parse(byId("data").textContent);
document.body.classList.add("stepping");
byId("mode").hidden = false;
byId("mode").onclick = ({ target }) => {
  target.textContent = document.body.classList.toggle("stepping") ? "Read it all" : "Step through";
};
const board = new Board(byId("board"), puzzle);
fill(byId("zoom"), board.zoom);
fill(byId("key"), board.key);
const place = () => Number.parseInt(location.hash.replace(/\D+/, ""), 10) - 1 || 0;
const player = new Player(byId("player"), board, { title: "Walkthrough", frames, start: place() }, (index) => location.replace(`#${index + 1}`));
window.addEventListener("hashchange", () => place() !== player.transcript.index && player.transcript.go(place()));
document.addEventListener("keydown", (event) => {
  if (document.body.classList.contains("stepping")) player.press(event);
});
