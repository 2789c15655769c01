// Puts a player's questions to the aide, one at a time, and works the next hint out meanwhile.
import { tell } from "./notices.js";
import { busyWith, wasStopped } from "./server.js";

const PAUSE_MILLISECONDS = 800;

export class Questions {
  /** The question that the player waits for, and the hint that is being worked out or is ready. */
  asked = null;
  foreseen = null;

  /** `waiting` is told the action that is waited for, or null. */
  constructor(session, waiting) {
    Object.assign(this, { session, waiting });
  }

  start(action, fields, options) {
    const control = new AbortController();
    const question = { name: action + JSON.stringify(fields), control, options: { ...options, signal: control.signal } };
    question.answer = this.session.ask(action, fields, question.options);
    question.answer.then(() => { question.ready = true; }, () => {});
    return question;
  }

  /** Hand the answer to `use`. A question that is asked again is asked once; another takes its place. */
  async ask(action, fields, use) {
    const name = action + JSON.stringify(fields);
    if (this.asked?.name === name) return;
    this.asked?.control.abort();
    const foreseen = this.foreseen?.name === name && !this.foreseen.control.signal.aborted && this.foreseen;
    if (foreseen) foreseen.options.quiet = false;
    else this.makeWay();
    const question = (this.asked = foreseen || this.start(action, fields));
    this.waiting(action);
    try {
      await busyWith(question.answer.then((answer) => this.asked === question && use(answer)));
    } catch (error) {
      if (this.foreseen === question) this.foreseen = null;
      if (!wasStopped(error)) tell(error.message);
    }
    if (this.asked !== question) return;
    this.asked = null;
    this.waiting(null);
    if (!foreseen) this.foresee();
  }

  /** Stop working ahead, since the aide takes one request at a time. */
  makeWay() {
    clearTimeout(this.pause);
    if (this.foreseen?.ready || this.foreseen === this.asked) return;
    this.foreseen?.control.abort();
    this.foreseen = null;
  }

  /** Run a task of the session's without waiting for a hint that nobody has asked for. */
  ahead(task) {
    this.makeWay();
    return task().finally(() => this.foresee());
  }

  /** Once the player pauses, so that it does not hold up a run of marks. */
  foresee() {
    clearTimeout(this.pause);
    this.pause = setTimeout(() => {
      if (this.asked || this.session.closed || this.session.waitingMoves.length > 0) return;
      this.foreseen ??= this.start("hint", {}, { quiet: true, idle: true });
    }, PAUSE_MILLISECONDS);
  }

  /** The position changes, so no answer about it is of use. Says whether one was waited for. */
  forget() {
    const { asked } = this;
    clearTimeout(this.pause);
    for (const question of [asked, this.foreseen]) question?.control.abort();
    this.asked = this.foreseen = null;
    if (asked) this.waiting(null);
    return Boolean(asked);
  }
}
