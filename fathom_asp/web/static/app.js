// Starts the page, and ties its buttons and keys to the game and the editor.
import { Chooser } from "./chooser.js";
import { byId, fill, html } from "./dom.js";
import { Editor } from "./editor.js";
import { EditorScreen } from "./editor-screen.js";
import { Game } from "./game.js";
import * as games from "./games.js";
import { keyEntries } from "./key.js";
import { tell } from "./notices.js";
import { ERASE, LOOK, SHAPES, WHOLE, penButtons } from "./pens.js";
import { Screen } from "./screen.js";
import { attempt, busyWith, request, stopAllWork } from "./server.js";
import { chosenLevel, levelForNewGames, tabDraft, tabGame, tabLevel, tabOpening } from "./storage.js";

const DOWNLOAD_MILLISECONDS = 60_000;

const game = new Game((view) => screen.draw(view));
const screen = new Screen(game);
const editor = new Editor(game, (view) => editorScreen.draw(view));
const editorScreen = new EditorScreen(editor);

async function save() {
  await game.questions.ahead(() => game.session.sendMoves());
  const { record: { saved }, waitingMoves } = game.session;
  // With the server down, marks that it has not seen still belong in the file.
  const unsent = waitingMoves.every(({ action }) => action === "say") ? waitingMoves.map(({ fields }) => fields.text) : [];
  const whole = unsent.length === 0 ? saved
    : { ...saved, turns: [...saved.turns.slice(0, saved.turns.length - saved.undone), ...unsent], undone: 0 };
  if (unsent.length < waitingMoves.length) tell("The file lacks your last moves, which the aide has not answered.");
  const name = game.view.state.puzzle.title.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "");
  const href = URL.createObjectURL(new Blob([JSON.stringify(whole)], { type: "application/json" }));
  html("a", { href, download: `${name.slice(0, 60) || "game"}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MILLISECONDS);
}

function press(event) {
  if (document.querySelector("dialog[open]") || !event.key) return;
  const key = event.key.toLowerCase();
  // AltGr, which some keyboards need for # and ^, reports itself as Ctrl and Alt together.
  const command = (event.ctrlKey && !event.altKey) || event.metaKey || (event.altKey && key.startsWith("arrow"));
  const endTrial = (action) => (game.picture().trials > 0 ? game.move(action) : tell("There is no trial in pencil. T starts one."));
  const shortcuts = {
    h: () => game.hint(), "?": () => game.why(), t: () => game.move("try"), p: () => game.toggleOverlay(),
    a: () => game.check(), k: () => endTrial("keep"), r: () => endTrial("rub-out"),
    escape: () => (game.view.answer ? game.answer(null) : game.closeHint()),
  };
  if (editor.isOpen) {
    if (!editorScreen.press(event, command)) return;
  } else if (!game.session || (key !== "escape" && event.target.closest("input:not([type=range]), textarea"))) return;
  else if (game.view.review) return screen.reviewer.press(event);
  else if (game.view.walk) return screen.walker.press(event);
  else if (key === "z" || key === "y") game.move(key === "y" || event.shiftKey ? "redo" : "undo");
  else if (command) return;
  else if (key in shortcuts) shortcuts[key]();
  else if (!screen.hand.press(event)) return;
  event.preventDefault();
}

function listen(chooser) {
  const again = () => games.add({ ...game.session.record.saved, turns: [], undone: 0, marks: undefined });
  const clicks = {
    open: () => chooser.show(),
    edit: () => editor.open(game.session.record.saved, { gameId: game.session.record.id }),
    "editor-cancel": () => { editor.close(); if (!game.session) chooser.show(); },
    save: () => busyWith(save()),
    help: () => byId("manual").showModal(),
    hint: () => game.hint(),
    check: () => game.check(),
    walk: () => game.walkThrough(),
    "review-solve": () => game.update({ review: "solve" }),
    "review-argument": () => game.update({ review: "argument" }),
    overlay: () => game.toggleOverlay(),
    again: () => chooser.attempt(() => chooser.play(again())),
    shapes: ({ currentTarget }) => currentTarget.setAttribute("aria-expanded", byId("pens").classList.toggle("shapes")),
  };
  for (const action of ["undo", "redo", "try", "keep", "rub-out"]) clicks[action] = () => game.move(action);
  for (const [id, click] of Object.entries(clicks)) byId(id).onclick = click;
  for (const choice of byId("level").children) choice.onclick = () => game.setLevel(choice.value);
  document.addEventListener("another", () => chooser.attempt(() => chooser.make((rules, options) => {
    game.questions.makeWay();
    return game.session.askAside("another", { rules }, options);
  })));
  document.addEventListener("keydown", press);

  const refresh = () => !document.hidden && game.session?.isBehind && game.questions.ahead(() => game.session.refresh()).catch(() => {});
  document.addEventListener("visibilitychange", refresh);
  window.addEventListener("storage", ({ key }) => games.isKeyOf(tabGame.get(), key) && refresh());
  window.addEventListener("pagehide", () => {
    stopAllWork();
    game.session?.release();
  });
}

async function start() {
  fill(byId("pens"), [["*", "~", WHOLE, ERASE, LOOK], SHAPES].map((pens) => penButtons(pens, (pen) => game.update({ pen }))));
  fill(byId("whole-key"), keyEntries());
  const { opening, resumed, level, bundled } = await request("start");
  const chooser = new Chooser(bundled, game, editor);
  listen(chooser);
  games.adoptOldGames();
  // A reload keeps the tab's game, unless the server has since been started on another puzzle.
  const isNew = JSON.stringify([opening, level]) !== JSON.stringify([tabOpening.get(), tabLevel.get()]);
  if (level && isNew) chosenLevel.set(level);
  const opened = () => opening && games.recordFrom(resumed ? opening : { ...opening, level: levelForNewGames() });
  const record = (isNew && opened()) || games.recordOf(tabGame.get()) || opened();
  const draft = !(isNew && opening) && tabDraft.get();
  tabOpening.set(opening);
  tabLevel.set(level);
  try {
    if (record) await game.open(record);
    if (record && opening && isNew && level && level !== record.saved.level) game.move("level", { level });
  } finally {
    if (draft) editor.resume(draft);
    else if (!game.session) chooser.show();
  }
}

attempt(start);
